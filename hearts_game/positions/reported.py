"""Turns what a player knows of a game elsewhere into a view, or says which card makes it impossible.

The report names no seat by number, so the view numbers them from the player's.
"""

import contextlib
import re
from dataclasses import dataclass
from typing import Any

from hearts_env import HeartsError, InvalidCardError, Rules, View
from hearts_env.cards import CLUBS, SUIT_NAMES, Card, card_name
from hearts_env.checks import one_of, short_repr
from hearts_env.options import PASS_CYCLES
from hearts_env.position.holders import possible_cards
from hearts_env.position.legality import why_illegal
from hearts_game.positions.hands import PASS_SIZE, SEATS, reaches_target
from hearts_game.positions.knowledge import deck
from hearts_game.positions.notation import typed_cards

YOU = 0
_HAND_NUMBERS = {"left": 0, "right": 1, "across": 2, "none": 3, "hold": 3}  # the first with each pass
_OFFSETS = (1, 3, 2, 0)  # by hand number
_SEAT_WORDS = ("you", "left", "across", "right", "south", "west", "north", "east", "me")


class FieldError(HeartsError):
    """A fault in one field of a report. A face that has no options puts its own word before `fault`."""

    def __init__(self, field: str, fault: str) -> None:
        super().__init__(f"--{field} {fault}")
        self.field, self.fault = field, fault


@dataclass(frozen=True)
class Report:
    """The options of `hearts analyse`, as they were typed."""

    hand: str
    direction: str | None = None
    passed: str = ""
    received: str = ""
    plays: str = ""
    scores: str | None = None
    leader: str | None = None


def reported_view(report: Report, rules: Rules) -> tuple[View, tuple[Card, ...]]:
    """Return the player's view at their turn and, if that is the pass, the pass that they have in mind."""
    hand, passed, received, plays = (
        _cards(name, getattr(report, name), rules) for name in ("hand", "passed", "received", "plays")
    )
    number = _hand_number(report.direction, rules, begun=bool(plays) and not (passed or received))
    offset = 0 if rules.passing == "none" else _OFFSETS[number]
    _check_pass(hand, passed, received, rules, offset=offset, begun=bool(plays))
    held = [card for card in (*hand, *received) if card not in passed]
    leader = _leader(report.leader, held, plays)
    fields = {"rules": rules, "hand_number": number, "dealer": (leader - 1) % 4, "seat": YOU}
    fields |= {"scores": _scores(report.scores, rules), "hand": held, "passed": passed, "received": received}
    if offset and not received:
        if len(passed) == PASS_SIZE:
            return View.from_dict(fields | {"hand": hand, "passed": []}), tuple(sorted(passed))
        return View.from_dict(fields), ()
    if len(plays) == len(deck(rules)):
        raise FieldError(
            "plays", "goes on until the hand is over; end it before the card that you want advice on"
        )
    views = [_opening(fields, leader, plays, rules)]
    for card in plays:
        try:
            views.append(_after(views, card, fields))
        except HeartsError as error:
            raise HeartsError(
                f"{_cannot_have_played(views[-1].turn, card, len(views) - 1)}: {error}"
            ) from None
    if (turn := views[-1].turn) != YOU:
        whose = f"{SEATS[turn]}'s turn after {card_name(plays[-1])}" if plays else "not your lead"
        raise FieldError("plays", f"must go up to your own turn, but it is {whose}")
    return views[-1], ()


def directions(rules: Rules) -> list[str]:
    """Return the ways in which a hand can be passed."""
    return list(_HAND_NUMBERS)[: PASS_CYCLES[rules.passing]] or ["none"]


def _cards(option: str, text: str, rules: Rules) -> list[Card]:
    try:
        cards = typed_cards(text)
    except InvalidCardError as error:
        raise FieldError(option, f"cannot be read: {error}") from None
    for card in cards:
        if cards.count(card) > 1:
            raise FieldError(option, f"has {card_name(card)} twice")
        if card not in deck(rules):
            raise FieldError(option, f"has {card_name(card)}, which is not in the small deck")
    return cards


def _hand_number(direction: str | None, rules: Rules, *, begun: bool) -> int:
    cycle = PASS_CYCLES[rules.passing]
    if direction is None:
        return 3 if cycle == 0 or (begun and cycle == 4) else 0
    number = _HAND_NUMBERS[one_of("--pass", direction, _HAND_NUMBERS)]
    if number not in (range(cycle) if cycle else [3]):
        raise FieldError("pass", f"cannot be {direction.strip()} with the rule passing={rules.passing}")
    return number


def _check_pass(
    hand: list[Card], passed: list[Card], received: list[Card], rules: Rules, *, offset: int, begun: bool
) -> None:
    if len(hand) != (size := len(deck(rules)) // 4):
        raise FieldError("hand", f"has {len(hand)} cards; give all {size} as dealt, with those since played")
    if not offset and (passed or received):
        raise HeartsError(f"{card_name([*passed, *received][0])} cannot change hands when there is no pass")
    for card in passed:
        if card not in hand:
            raise FieldError("passed", f"has {card_name(card)}, which is not among your cards as dealt")
    for card in received:
        if card in hand:
            raise FieldError("received", f"has {card_name(card)}, which you were dealt")
    for option, cards in (("passed", passed), ("received", received)):
        if len(cards) > PASS_SIZE or (offset and (received or begun) and len(cards) < PASS_SIZE):
            raise FieldError(option, f"must have {PASS_SIZE} cards, not {len(cards)}")


def _leader(named: str | None, held: list[Card], plays: list[Card]) -> int:
    """Return who opened: the seat that makes the player's first card, or else the next, the player's."""
    if named is not None:
        return _SEAT_WORDS.index(one_of("--leader", named, _SEAT_WORDS)) % 4
    place = next((place for place, card in enumerate(plays[:4]) if card in held), len(plays))
    if place >= 4:
        first = " ".join(map(card_name, plays[:4]))
        raise HeartsError(f"none of the first trick's cards, {first}, is one of yours")
    return -place % 4


def _opening(fields: dict[str, Any], leader: int, plays: list[Card], rules: Rules) -> View:
    club = deck(rules)[0]
    if plays and rules.first_lead != "left_of_dealer":
        opening = card_name(club) if rules.first_lead == "lowest_club" else "a club"
        if plays[0] // 13 != CLUBS or (rules.first_lead == "lowest_club" and plays[0] != club):
            raise FieldError("plays", f"begins with {card_name(plays[0])}, but a hand opens with {opening}")
    with contextlib.suppress(HeartsError):
        return View.from_dict(fields | {"turn": leader})
    if not plays:
        raise FieldError("plays", f"must go up to your own turn: whoever holds {card_name(club)} opens")
    raise HeartsError(f"{_cannot_have_played(leader, plays[0], 0)}: whoever holds {card_name(club)} opens")


def _after(views: list[View], card: Card, fields: dict[str, Any]) -> View:
    """Return the view after the next card, given those before it, or say why it is impossible."""
    view, seat = views[-1], views[-1].turn
    if (card in view.hand) != (seat == YOU):
        raise HeartsError("it is your card" if card in view.hand else "you do not hold it")
    if seat == YOU and (reason := why_illegal(view, card)):
        raise HeartsError(reason)
    if card not in possible_cards(view)[seat]:
        raise HeartsError(
            _why_not_held(next(v for v in views if card not in possible_cards(v)[seat]), seat, card)
        )
    try:
        hand = [other for other in view.hand if other != card]
        return View.from_dict(fields | {"hand": hand, "plays": [*view.plays, (seat, card)]})
    except HeartsError:
        raise HeartsError("then no deal of the hidden cards fits the play") from None


def _why_not_held(view: View, seat: int, card: Card) -> str:
    """Name what ruled the card out, which is the last thing that happened in `view`."""
    if not view.plays:
        opener = f"{SEATS[view.turn]} opened, and so was holding it"
        return f"you passed it to {SEATS[view.pass_offset]}" if card in view.passed else opener
    trick = view.trick or view.plays[-4:]
    when = f"{SEATS[trick[-1].seat]} played {card_name(trick[-1].card)} to trick {(len(view.plays) + 3) // 4}"
    if trick[-1].seat == seat and trick[0].card // 13 == card // 13 != trick[-1].card // 13:
        return f"{when}, and so had no {SUIT_NAMES[card // 13]} left"
    return f"{when}, which showed that it lay elsewhere"


def _cannot_have_played(seat: int, card: Card, index: int) -> str:
    who = "you" if seat == YOU else SEATS[seat]
    return f"{who} cannot have played {card_name(card)} to trick {index // 4 + 1}"


def _scores(text: str | None, rules: Rules) -> list[int]:
    parts = re.split(r"[\s,;/]+", (text or "0 0 0 0").replace("−", "-").strip("[]() \t\r\n"))
    if len(parts) != 4 or not all(re.fullmatch(r"[+-]?\d{1,4}", part) for part in parts):
        raise FieldError(
            "scores", f"must be four totals, yours first and then clockwise, not {short_repr(text)}"
        )
    scores = [int(part) for part in parts]
    tied = rules.ties == "play_on" and scores.count(min(scores)) > 1
    if reaches_target(scores, rules) and not tied:
        raise FieldError("scores", f"has {max(scores)}, so a game to {rules.target} is already over")
    return scores
