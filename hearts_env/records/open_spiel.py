"""OpenSpiel's `hearts`: its card numbers, its parameters and its trajectories. Nothing here imports it.

A trajectory is one line of actions: the pass offset, 52 cards dealt in turn from seat 0, passes and plays.
"""

import dataclasses
import functools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from hearts_env.cards import Card
from hearts_env.checks import short_repr
from hearts_env.errors import HeartsError
from hearts_env.options import PASS_CYCLES
from hearts_env.position.render.text import PASS_NAMES
from hearts_env.position.table import Table, play_actions
from hearts_env.records.entries import Entry, Hand
from hearts_env.records.hands import UNNAMED, HandRecord, check_pass_is_given
from hearts_env.records.lines import numbered_lines
from hearts_env.rules import PRESETS, Rules, parse_rules

DEFAULT_RULES = PRESETS["open_spiel"]
# OpenSpiel's default game replays these hands with the same points, so their lines need no comment.
BARE_RULES = (DEFAULT_RULES, PRESETS["standard"])
HAND_NUMBERS = (3, 0, 2, 1)  # the first hand with each pass offset
DEALER = 3  # seat 0 gets the first card

_DEAL_LENGTH = 1 + 52
_SEPARATORS = re.compile(r'[\s,;"\[\]()]+')  # also of a printed list, or a spreadsheet's row
_OPENING = re.compile(r'^[ \t"\[(]*\d+(?:[ \t,;"]+\d+){2}', re.MULTILINE)
_STATED_RULES = re.compile(r"#\s*hearts[-_ ]env\s+rules\s*:([^#]*)", re.IGNORECASE)


def to_action(card: Card) -> int:
    """Return OpenSpiel's number for a card.

    >>> to_action(49), to_card(43)
    (43, 49)
    """
    return 4 * (card % 13) + card // 13


def to_card(action: int) -> Card:
    return 13 * (action % 4) + action // 4


def game_parameters(rules: Rules) -> dict[str, bool]:
    """Return the parameters of the game that has the same legal cards. Its moon always adds."""
    if rules.deck != "classic" or rules.first_lead == "left_of_dealer":
        option = "deck" if rules.deck != "classic" else "first_lead"
        raise HeartsError(f"OpenSpiel's hearts has no counterpart of {option}={getattr(rules, option)!r}")
    return {
        "pass_cards": rules.passing != "none",
        "no_pts_on_first_trick": not rules.first_trick_points,
        "can_lead_any_club": rules.first_lead == "any_club",
        "jd_bonus": rules.jack_of_diamonds,
        "avoid_all_tricks_bonus": rules.no_trick_bonus,
        "must_break_hearts": rules.breaking != "none",
        "qs_breaks_hearts": rules.breaking != "hearts",
        "can_lead_hearts_instead_of_qs": not rules.queen_forced,
    }


def game_rules(parameters: Mapping[str, object]) -> Rules:
    """Return the rules of the game with these parameters."""
    on = {name for name, value in {**game_parameters(DEFAULT_RULES), **parameters}.items() if value}
    breakers = "hearts_or_queen" if "qs_breaks_hearts" in on else "hearts"
    return Rules.of(
        {
            "passing": "left_right_across_hold" if "pass_cards" in on else "none",
            "first_trick_points": "no_pts_on_first_trick" not in on,
            "first_lead": "any_club" if "can_lead_any_club" in on else "lowest_club",
            "jack_of_diamonds": "jd_bonus" in on,
            "no_trick_bonus": "avoid_all_tricks_bonus" in on,
            "breaking": breakers if "must_break_hearts" in on else "none",
            "queen_forced": "can_lead_hearts_instead_of_qs" not in on,
        }
    )


def history(pass_offset: int, deal: Sequence[Sequence[Card]], actions: Iterable[Card] = ()) -> list[int]:
    """Return the actions that lead from OpenSpiel's initial state to this position."""
    dealt = (card for cards in zip(*deal, strict=True) for card in cards)
    return [pass_offset, *map(to_action, (*dealt, *actions))]


def opens(text: str) -> bool:
    return bool(_OPENING.search(text))


def entries(path: Path) -> Iterator[Entry]:
    for number, line in numbered_lines(path):
        if not _SEPARATORS.fullmatch(line.partition("#")[0] + " "):
            yield Entry(number, functools.partial(_hand, line))


def spelled(hand: Hand) -> str:
    """Refuse what OpenSpiel could not replay, or would score otherwise."""
    game_parameters(hand.rules)
    if isinstance(hand, HandRecord):
        _check_moon(hand)
        actions = history(hand.replay(0).pass_offset, hand.hands, hand.actions)
    elif hand.actions:
        raise HeartsError("it stops in the middle of the hand, and a trajectory holds a deal or a whole hand")
    else:
        actions = history(hand.pass_offset, hand.deal)
    comment = "" if hand.rules in BARE_RULES else f" # hearts-env rules: {hand.rules}"
    return " ".join(map(str, actions)) + comment + "\n"


def _check_moon(record: HandRecord) -> None:
    if record.rules.moon == "add":
        return
    added = dataclasses.replace(record, rules=dataclasses.replace(record.rules, moon="add"))
    if added.replay(len(record.actions)).points != record.points:
        raise HeartsError(f"OpenSpiel would add its moon, against moon={record.rules.moon!r}")


def _words(line: str) -> list[str]:
    return _SEPARATORS.sub(" ", line.partition("#")[0]).split()


def _actions(line: str) -> list[int]:
    words = _words(line)
    for word in words:
        if not (word.isdecimal() and len(word) < 3 and int(word) < 52):
            raise HeartsError(f"{short_repr(word)} is not one of OpenSpiel's actions, which are 0 to 51")
    actions = list(map(int, words))
    if actions[0] > 3:
        raise HeartsError(f"a trajectory starts with the pass offset, 0 to 3, not {actions[0]}")
    if len(actions) < _DEAL_LENGTH:
        raise HeartsError(f"the trajectory is truncated: it deals {len(actions) - 1} cards, not 52")
    return actions


def _deal(actions: list[int]) -> tuple[tuple[Card, ...], ...]:
    """Keep the order of dealing, so that a trajectory can be written back unchanged."""
    return tuple(tuple(map(to_card, actions[1 + seat : _DEAL_LENGTH : 4])) for seat in range(4))


def _hand(line: str, assumed: Rules | None) -> Hand:
    stated = _STATED_RULES.search(line)
    rules = parse_rules(stated[1]) if stated else assumed or DEFAULT_RULES
    actions = _actions(line)
    offset, deal, cards = actions[0], _deal(actions), tuple(map(to_card, actions[_DEAL_LENGTH:]))
    number = HAND_NUMBERS[offset] if PASS_CYCLES[rules.passing] else 0
    table = Table.from_dict({"rules": rules, "hand_number": number, "dealer": DEALER, "hands": deal})
    if not cards:
        return table
    if table.pass_offset != offset:
        raise HeartsError(f"passing={rules.passing!r} has no {PASS_NAMES[offset]}")
    check_pass_is_given(table, cards, "start the line with a pass offset of 0")
    if len(cards) != (length := 12 + 52 if table.passing else 52):
        fault = "truncated" if len(cards) < length else "too long"
        raise HeartsError(
            f"the trajectory is {fault}: it has {len(actions)} actions, not {_DEAL_LENGTH + length}"
        )
    try:
        play_actions(table, cards, first_number=_DEAL_LENGTH + 1)
    except HeartsError as error:
        source = "its rules are" if stated else "a trajectory names no rules, and these are"
        raise HeartsError(f"{error} ({source}: {rules})") from None
    return dataclasses.replace(HandRecord.of(table, UNNAMED), hands=deal, actions=cards)
