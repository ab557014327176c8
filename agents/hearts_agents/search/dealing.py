"""Deals the hidden cards at given odds. Dynamic programming makes the draw exact, with no dead end.

Here the other seats are numbered 0 to 2, from the viewer's left.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearts_agents.compiler import kernel
from hearts_env.engine import (
    count,
    draw,
    fraction,
    hand_size,
    helper,
    hidden_cards,
    highest,
    inlined,
    lowest,
    suit_cards,
)
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Row, Rows

Weights = NDArray[np.float64]

LENGTH_ODDS = (4, 14, 6)  # by suit and length: for each seat, and then for each if it holds the key card


class Ways(NamedTuple):
    """Sums of the odds of all ways to deal some cards, with `a` of them at seat 0 and `b` at seat 1."""

    in_suit: Weights  # [suit, n, a, b]: the suit's `n` lowest, leaving out its key card
    of_suit: Weights  # [suit, a, b]: the whole suit
    of_suits: Weights  # [n, a, b]: the first `n` suits


def blank_ways() -> Ways:
    return Ways(np.empty((4, 13, 14, 14)), np.empty((4, 14, 14)), np.empty((5, 14, 14)))


def blank_ways_by_card() -> Weights:
    """Make room for 0 to 39 hidden cards, and for counts that run one past a full hand."""
    return np.empty((40, 15, 15))


@kernel
def deal_by_card(view: Row, odds: Weights, seed: int, ways: Weights, hands: Rows) -> None:
    """Write deals of the right hand sizes, each as likely as the product of its `odds[seat, card]`."""
    _count_ways(hidden_cards(view), odds, ways)
    for sample in range(len(hands)):
        _start_deal(view, hands[sample])
        a, b = _cards_left(view, 0), _cards_left(view, 1)
        _deal(view, hidden_cards(view), a, b, odds, ways, seed, 64 * sample, hands[sample])


@kernel
def deal_by_suit(views: Rows, odds: Weights, lengths: Weights, seed: int, ways: Ways, hands: Rows) -> None:
    """Write deals for each view, weighed by each card and also by each seat's length in each suit.

    Odds for single cards cannot say that a seat has probably either none of a suit or many.
    """
    for index in range(len(views)):
        view = views[index]
        for suit in range(4):
            _weigh_suit(hidden_cards(view), suit, odds[index], lengths[index, suit], ways)
            _add_suit(view, suit, ways)
        for sample in range(hands.shape[1]):
            stream = draw(seed, index * hands.shape[1] + sample)
            _deal_suits(view, odds[index], lengths[index], ways, stream, hands[index, sample])


@inlined
def key_card(cards: int) -> int:
    """Return the card of a suit whose holder's length is weighed apart: Q♠, or else the highest."""
    return at.QUEEN if cards & at.QUEEN_BIT else highest(cards)


@inlined
def _seat(view: Row, other: int) -> int:
    return int(view[at.VIEWER] + 1 + other & 3)


@inlined
def _cards_left(view: Row, other: int) -> int:
    return hand_size(view) - count(view[at.PLAYED + _seat(view, other)])


@inlined
def _start_deal(view: Row, hands: Row) -> None:
    for seat in range(4):
        hands[seat] = view[at.HAND + seat]


@helper
def _count_ways(cards: int, odds: Weights, ways: Weights) -> None:
    """Sum in `ways[n, a, b]` the odds of dealing the `n` lowest cards, `a` to seat 0 and `b` to seat 1."""
    ways[: count(cards) + 1] = 0
    ways[0, 0, 0] = 1
    for n in range(count(cards)):
        card = lowest(cards)
        cards &= cards - 1
        for a in range(min(n, 13) + 1):
            for b in range(min(n - a, 13) + 1):
                ways[n + 1, a + 1, b] += ways[n, a, b] * odds[0, card]
                ways[n + 1, a, b + 1] += ways[n, a, b] * odds[1, card]
                ways[n + 1, a, b] += ways[n, a, b] * odds[2, card]


@helper
def _deal(
    view: Row, cards: int, a: int, b: int, odds: Weights, ways: Weights, seed: int, position: int, hands: Row
) -> None:
    for n in range(count(cards) - 1, -1, -1):
        card = highest(cards)
        cards ^= 1 << card
        to_first = ways[n, a - 1, b] * odds[0, card] if a else 0.0
        to_second = ways[n, a, b - 1] * odds[1, card] if b else 0.0
        holder = _holder(fraction(draw(seed, position + n)) * ways[n + 1, a, b], to_first, to_second)
        hands[_seat(view, holder)] |= 1 << card
        a, b = a - (holder == 0), b - (holder == 1)


@inlined
def _holder(point: float, to_first: float, to_second: float) -> int:
    return 0 if point < to_first else 1 if point < to_first + to_second else 2


@helper
def _weigh_suit(hidden: int, suit: int, odds: Weights, lengths: Weights, ways: Ways) -> None:
    cards, of_suit = hidden & suit_cards(suit), ways.of_suit[suit]
    of_suit[:] = 0
    if cards == 0:
        of_suit[0, 0] = 1
        return
    _count_ways(cards ^ 1 << key_card(cards), odds, ways.in_suit[suit])
    for a in range(count(cards) + 1):
        for b in range(count(cards) - a + 1):
            first, second, third = _key_holders(cards, a, b, odds, lengths, ways.in_suit[suit])
            of_suit[a, b] = (first + second + third) * lengths[a, 0] * lengths[b, 1]
            of_suit[a, b] *= lengths[count(cards) - a - b, 2]


@inlined
def _key_holders(
    cards: int, a: int, b: int, odds: Weights, lengths: Weights, ways: Weights
) -> tuple[float, float, float]:
    """Return each seat's odds of the key card, when its suit splits as `a`, `b` and the rest."""
    key, n, c = key_card(cards), count(cards) - 1, count(cards) - a - b
    return (
        ways[n, a - 1, b] * odds[0, key] * lengths[a, 3] if a else 0.0,
        ways[n, a, b - 1] * odds[1, key] * lengths[b, 4] if b else 0.0,
        ways[n, a, b] * odds[2, key] * lengths[c, 5] if c else 0.0,
    )


@helper
def _add_suit(view: Row, suit: int, ways: Ways) -> None:
    before, after = ways.of_suits[suit], ways.of_suits[suit + 1]
    size = count(hidden_cards(view) & suit_cards(suit))
    if suit == 0:
        before[:] = 0
        before[0, 0] = 1
    after[:] = 0
    for a in range(size + 1):
        for b in range(size - a + 1):
            weight = ways.of_suit[suit, a, b]
            if weight:
                for first in range(_cards_left(view, 0) - a + 1):
                    for second in range(_cards_left(view, 1) - b + 1):
                        after[first + a, second + b] += before[first, second] * weight


@helper
def _deal_suits(view: Row, odds: Weights, lengths: Weights, ways: Ways, seed: int, hands: Row) -> None:
    _start_deal(view, hands)
    room_a, room_b = _cards_left(view, 0), _cards_left(view, 1)
    for suit in range(3, -1, -1):
        cards = hidden_cards(view) & suit_cards(suit)
        if cards:
            a, b = _draw_split(suit, count(cards), room_a, room_b, ways, fraction(draw(seed, 16 * suit + 15)))
            room_a, room_b = room_a - a, room_b - b
            first, second, third = _key_holders(cards, a, b, odds, lengths[suit], ways.in_suit[suit])
            holder = _holder(fraction(draw(seed, 16 * suit + 14)) * (first + second + third), first, second)
            hands[_seat(view, holder)] |= 1 << key_card(cards)
            rest, a, b = cards ^ 1 << key_card(cards), a - (holder == 0), b - (holder == 1)
            _deal(view, rest, a, b, odds, ways.in_suit[suit], seed, 16 * suit, hands)


@inlined
def _draw_split(suit: int, size: int, room_a: int, room_b: int, ways: Ways, share: float) -> tuple[int, int]:
    """Return how many of the suit go to seats 0 and 1, which have this room for it and the lower suits."""
    point = share * ways.of_suits[suit + 1, room_a, room_b]
    for a in range(min(size, room_a) + 1):
        for b in range(min(size - a, room_b) + 1):
            point -= ways.of_suit[suit, a, b] * ways.of_suits[suit, room_a - a, room_b - b]
            if point < 0:
                return a, b
    return 0, 0
