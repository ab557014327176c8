"""The few hands that did most to a seat's standing in a game."""

from hearts_env import Table
from hearts_env.options import CARD_VALUES
from hearts_game.positions.hands import as_dealt, clockwise, place
from hearts_game.table.history import History

_MOST = 3


def turning_points(game: History) -> list[Table]:
    hands = sorted(game.tables, key=lambda hand: -_swing(hand, game.seat))[:_MOST]
    return sorted((hand for hand in hands if _swing(hand, game.seat)), key=lambda hand: hand.hand_number)


def lead(table: Table, seat: int) -> int:
    own, *others = clockwise(table.scores, seat)
    return min(others) - own


def _swing(hand: Table, seat: int) -> float:
    """Weigh the change in the seat's lead, and more so if its place changed, above all the first."""
    before = as_dealt(hand)
    places = (place(before, seat), place(hand, seat)) if hand.hand_number else (0, 0)
    moved = abs(places[0] - places[1]) / 2 + (1 if places.count(1) == 1 else 0)
    return abs(lead(hand, seat) - lead(before, seat)) + CARD_VALUES[hand.rules.deck].queen * moved
