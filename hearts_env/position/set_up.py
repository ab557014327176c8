"""Checks the description of a hand's start, and makes the row for it."""

import difflib
from collections.abc import Collection, Iterable, Mapping, Set
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from hearts_env.cards import Card, card_name, parse_card, to_bitboard
from hearts_env.checks import check_version, one_of, seed_word, short_repr, whole_number
from hearts_env.engine import layout as at
from hearts_env.engine import single
from hearts_env.engine.observing import TOTAL_LIMIT
from hearts_env.engine.rows import blank_rows
from hearts_env.errors import HeartsError
from hearts_env.rules import PRESETS, Rules

MAX_HAND_NUMBER = 1_000_000
DICT_VERSION = 1


class Limits(NamedTuple):
    hand_number: int
    score: int


SET_UP_LIMITS = Limits(MAX_HAND_NUMBER, TOTAL_LIMIT)
STORED_LIMITS = Limits(10**9, 10**9)  # play can carry a game past what may be set up


def first_row(
    rules: Rules, seed: Any, hand_number: Any, hands: Any, dealer: Any, scores: Any, limits: Limits
) -> at.Row:
    """Return a table at the start of a hand. Whatever is None comes from the seed, and scores are then 0."""
    number = -1 if hand_number is None else whole_number("hand_number", hand_number, 0, limits.hand_number)
    row: at.Row = blank_rows(rules, 1)[0]
    single.start(row, seed_word(seed), number)
    if scores is not None:
        row[at.TOTAL : at.TOTAL + 4] = [
            whole_number("a score", score, -limits.score, limits.score) for score in four("scores", scores)
        ]
    if dealer is not None:
        row[at.DEALER] = whole_number("dealer", dealer, 0, 3)
    if hands is not None:
        row[at.HAND : at.HAND + 4] = _checked_deal(hands, rules)
    if dealer is not None or hands is not None:
        single.reopen(row)
    return row


def four(name: str, values: Any) -> list[Any]:
    if not in_order(values) or len(by_seat := list(islice(values, 5))) != 4:
        raise HeartsError(f"{name} must be a list of four, one for each seat, not {short_repr(values)}")
    return by_seat


def in_order(values: Any) -> bool:
    return np.iterable(values) and not isinstance(values, str | Mapping | Set)


def card_list(name: str, cards: Any) -> list[Card]:
    """Parse a list of cards, or one string of them with spaces or commas between."""
    if isinstance(cards, str):
        cards = cards.replace(",", " ").split()
    if not np.iterable(cards):
        raise HeartsError(f"{name} must be a list of cards, not {short_repr(cards)}")
    return [parse_card(card) for card in cards]


def deck_of(rules: Rules) -> int:
    return at.SMALL_CARDS if rules.deck == "small" else at.CLASSIC_CARDS


def stored_rules(rules: Any) -> Rules:
    """Take text as a preset's name only: stored data must not be able to name a file."""
    return Rules.of(rules if isinstance(rules, Rules | Mapping) else one_of("rules", rules, PRESETS))


def stored_seed(seed: Any) -> Any:
    """Take decimal text too, since many JSON tools would round a number of 64 bits."""
    return int(seed) if isinstance(seed, str) and seed.strip().isdecimal() and len(seed) < 30 else seed


def stored_fields(kind: str, fields: Any, keys: Collection[str]) -> dict[str, Any]:
    """Return the keys that a dict sets. It may have others of its own, but not a near miss."""
    if not isinstance(fields, Mapping):
        raise HeartsError(f"a {kind} must be given as a dict, not {short_repr(fields)}")
    check_version(f"a {kind}", fields.get("version", DICT_VERSION), DICT_VERSION)
    for key in fields.keys() - keys:
        if near := nearest_key(key, [known for known in keys if known not in fields]):
            raise HeartsError(f"a {kind} has no key {short_repr(key)}; did you mean {near!r}?")
    return {key: fields[key] for key in keys if fields.get(key) is not None}


def nearest_key(key: object, keys: Iterable[str]) -> str | None:
    """Return the key of which `key` is probably a typo."""
    return next(iter(difflib.get_close_matches(str(key).lower(), list(keys), n=1, cutoff=0.8)), None)


def _checked_deal(hands: Any, rules: Rules) -> list[int]:
    deck = deck_of(rules)
    deal = [card_list("a hand", hand) for hand in four("hands", hands)]
    seen = set()
    for seat, hand in enumerate(deal):
        for card in hand:
            if card in seen:
                raise HeartsError(f"hands has a duplicate card: {card_name(card)} is dealt twice")
            if not deck >> card & 1:
                raise HeartsError(f"hands has {card_name(card)}, which is not in the small deck")
            seen.add(card)
        if len(hand) != deck.bit_count() // 4:
            raise HeartsError(f"hands gives seat {seat} {len(hand)} cards, not {deck.bit_count() // 4}")
    return [to_bitboard(hand) for hand in deal]
