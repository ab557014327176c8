"""Says in words why a card cannot be chosen."""

from hearts_env.cards import SUIT_NAMES, Card, card_name
from hearts_env.engine import layout as at
from hearts_env.errors import IllegalMoveError
from hearts_env.position.view import View


def why_illegal(view: View, card: Card) -> str | None:
    """Name the rule that forbids `card` to the viewer, or return None for a legal card."""
    if card in view.legal:
        return None
    if view.hand_over:
        return "the game is over" if view.game_over else "the hand is over"
    if view.turn != view.seat:
        return "it is not your turn"
    if card not in view.hand:
        return _why_absent(view, card)
    if view.trick:
        led = view.trick[0].card // 13
        if card // 13 != led and any(held // 13 == led for held in view.hand):
            return f"you must follow {SUIT_NAMES[led]}"
    elif view.plays:
        return "you cannot lead a heart until hearts are broken"
    elif view.rules.first_lead == "lowest_club":
        return f"you must lead {card_name(view.legal[0])}"
    elif view.rules.first_lead == "any_club":
        return "you must lead a club to the first trick"
    elif card // 13 == at.HEARTS:
        return "you cannot lead a heart to the first trick"
    return "you cannot play a heart or Q♠ to the first trick"


def batch_refusal(index: int, view: View, card: int) -> IllegalMoveError:
    """Return the error for a card that one table of a batch cannot take."""
    if not 0 <= card < 52:
        return IllegalMoveError(f"table {index}: action {card} is out of range; cards are 0 to 51")
    reason = why_illegal(view, card)
    return IllegalMoveError(f"table {index}: seat {view.seat} cannot choose {card_name(card)}: {reason}")


def _why_absent(view: View, card: Card) -> str:
    name = card_name(card)
    if view.rules.deck == "small" and not at.SMALL_CARDS >> card & 1:
        return f"{name} is not in the small deck"
    if any(play.card == card for play in view.plays):
        return f"{name} has already been played"
    if card in view.passed:
        return f"you have already passed {name}"
    return f"you do not hold {name}"
