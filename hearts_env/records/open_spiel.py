"""OpenSpiel's `hearts`: its card numbers, its parameters and its trajectories. Nothing here imports it.

A trajectory is one line of actions: the pass offset, 52 cards dealt in turn from seat 0, passes and plays.
"""

import contextlib
import dataclasses
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

from hearts_env.cards import Card
from hearts_env.checks import short_repr
from hearts_env.errors import HeartsError
from hearts_env.options import PASS_CYCLES
from hearts_env.records.hands import HandRecord
from hearts_env.records.lines import at_line, numbered_lines
from hearts_env.render.text import PASS_NAMES
from hearts_env.rules import PRESETS, Rules
from hearts_env.table import Table, play_actions

DEFAULT_RULES = PRESETS["open_spiel"]
HAND_NUMBERS = (3, 0, 2, 1)  # the first hand with each pass offset
DEALER = 3  # seat 0 gets the first card
PLAYERS = ("player_0", "player_1", "player_2", "player_3")

_DEAL_LENGTH = 1 + 52
_SEPARATORS = re.compile(r'[\s,;"\[\]()]+')  # also of a printed list, or a spreadsheet's row
_START = re.compile(r'[\s"\[(]*\d+(?:[\s,;"]+\d+){2}')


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


def is_start(line: str) -> bool:
    return bool(_START.match(line))


def read_hands(path: Path, rules: Rules | None) -> Iterator[HandRecord]:
    for number, line in _trajectories(path):
        with at_line(path, number):
            record = _record(_actions(line), rules or DEFAULT_RULES)
        yield record


def read_positions(path: Path, rules: Rules | None) -> Iterator[Table]:
    for number, line in _trajectories(path):
        with at_line(path, number):
            table = _position(_actions(line), rules or DEFAULT_RULES)
        yield table


def has_play(path: Path) -> bool:
    """Say whether the first trajectory goes on after its deal."""
    return any(len(_words(line)) > _DEAL_LENGTH for _, line in islice(_trajectories(path), 1))


def hand_lines(records: Iterable[HandRecord]) -> Iterator[str]:
    """Refuse a hand that OpenSpiel would score otherwise, and a mix that no one game could replay."""
    first = None
    for record in records:
        parameters = game_parameters(record.rules)
        if parameters != (first := first or parameters):
            raise HeartsError("its rules differ from the first hand's, and a trajectory cannot name its own")
        table = record.replay()
        if record.rules.moon != "add":
            added = dataclasses.replace(record, rules=dataclasses.replace(record.rules, moon="add"))
            if added.replay(len(record.actions)).points != record.points:
                raise HeartsError(f"OpenSpiel would add its moon, against moon={record.rules.moon!r}")
        yield _line(history(table.pass_offset, record.hands, record.actions))


def deal_lines(tables: Iterable[Table]) -> Iterator[str]:
    for table in tables:
        if table.rules.deck != "classic":
            raise HeartsError("OpenSpiel's hearts has no small deck")
        yield _line(history(table.pass_offset, table.deal))


def _line(actions: list[int]) -> str:
    return " ".join(map(str, actions)) + "\n"


def _trajectories(path: Path) -> Iterator[tuple[int, str]]:
    return (pair for pair in numbered_lines(path) if _words(pair[1]))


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


def _start(actions: list[int], rules: Rules) -> Table:
    number = HAND_NUMBERS[actions[0]] if PASS_CYCLES[rules.passing] else 0
    return Table.from_dict({"rules": rules, "hand_number": number, "dealer": DEALER, "hands": _deal(actions)})


def _record(actions: list[int], rules: Rules) -> HandRecord:
    table, cards = _start(actions, rules), tuple(map(to_card, actions[_DEAL_LENGTH:]))
    if table.pass_offset != actions[0]:
        raise HeartsError(f"passing={rules.passing!r} has no {PASS_NAMES[actions[0]]}")
    if not cards:
        raise HeartsError("this is a deal without its play")
    if len(cards) != (length := 52 + 12 * table.passing):
        fault = "truncated" if len(cards) < length else "too long"
        raise HeartsError(
            f"the trajectory is {fault}: it has {len(actions)} actions, not {_DEAL_LENGTH + length}"
        )
    try:
        play_actions(table, cards, first_number=_DEAL_LENGTH + 1)
    except HeartsError as error:
        raise HeartsError(f"{error} (a trajectory names no rules, and these are: {rules})") from None
    return dataclasses.replace(HandRecord.of(table, PLAYERS), hands=_deal(actions), actions=cards)


def _position(actions: list[int], rules: Rules) -> Table:
    """Any play must be sound, under these rules or under OpenSpiel's own."""
    if len(actions) > _DEAL_LENGTH:
        with contextlib.suppress(HeartsError):
            return _record(actions, rules).replay(0)
        _record(actions, DEFAULT_RULES)
    return _start(actions, rules)
