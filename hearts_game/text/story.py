"""How a past game went: its result, its turning points and its hands to review."""

import re
from typing import NamedTuple

from hearts_env import Table
from hearts_env.cards import QUEEN
from hearts_env.options import CARD_VALUES
from hearts_game.positions.hands import YOU, as_dealt, place
from hearts_game.storage.bot_names import level_title
from hearts_game.storage.verdicts import JudgedHand
from hearts_game.table.history import History
from hearts_game.text import words
from hearts_game.text.words import PLACE_NAMES, SEATS

_TURNING_POINTS = 3


class Label(NamedTuple):
    date: str
    level: str
    result: str


def label(game: History) -> Label:
    began = re.match(r"(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)", game.game_id)
    date = "{} {}:{}".format(*began.groups()) if began else game.game_id
    if not game.hands:
        return Label(date, level_title(game.opponents), "just begun")
    last = game.hands[-1].table
    result = f"{PLACE_NAMES[place(last, YOU) - 1]}, {last.scores[YOU]}" if game.over else "unfinished"
    return Label(date, level_title(game.opponents), result)


def caption(game: History) -> str:
    rules = [f"{words.rules_title(hand.table.rules)} rules" for hand in game.hands[:1]]
    return ", ".join([*rules, words.counted(len(game.hands), "hand"), *["not counted"] * (not game.counts)])


def turning_points(game: History) -> list[str]:
    """Describe the few hands that did most to the player's standing, in order."""
    hands = sorted(game.tables, key=_swing, reverse=True)[:_TURNING_POINTS]
    return [_describe(hand) for hand in sorted(hands, key=lambda hand: hand.hand_number) if _swing(hand)]


def hand_summary(hand: JudgedHand) -> str:
    if not hand.complete:
        return "not yet judged"
    mistakes = sum(note.is_mistake for note in hand.notes)
    return f"{words.counted(mistakes, 'mistake') if mistakes else 'no mistake'}, {hand.loss:.1f} lost"


def _lead(table: Table) -> int:
    return min(table.scores[1:]) - table.scores[YOU]


def _swing(hand: Table) -> float:
    """Weigh the change in the player's lead, and more so if the lead or their place changed hands."""
    before, queen = as_dealt(hand), CARD_VALUES[hand.rules.deck].queen
    places = (place(before, YOU), place(hand, YOU)) if hand.hand_number else (0, 0)
    return abs(_lead(hand) - _lead(before)) + queen * (
        abs(places[0] - places[1]) / 2 + (places.count(1) == 1)
    )


def _describe(hand: Table) -> str:
    taker = next(seat for seat, cards in enumerate(hand.taken) if QUEEN in cards)
    names = ("you", *SEATS[1:])
    deed = f"{names[taker]} {'took Q♠' if hand.shooter is None else 'shot the moon'}"
    before, after = place(as_dealt(hand), YOU), place(hand, YOU)
    if before == after or not hand.hand_number:
        lead = _lead(hand)
        change = f"you {'led' if lead > 0 else 'trailed'} by {abs(lead)}" if lead else "you were level"
    else:
        change = f"you {'rose' if after < before else 'fell'} to {PLACE_NAMES[after - 1]}"
    joined = f"{deed} and {change.removeprefix('you ')}" if taker == YOU else f"{deed}, and {change}"
    return f"Hand {hand.hand_number + 1}: {joined}."
