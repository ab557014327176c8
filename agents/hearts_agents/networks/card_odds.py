"""Where the hidden cards probably are, by counting alone, and what that means for a trick.

The other seats are numbered 0 to 2 from the left of the seat to act. A card is *open* if that seat neither
sees it nor passed it. The odds treat the seats as independent, which is rough but takes no sampling.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearts_agents.seat_facts import given, own_hand, unseen
from hearts_env.engine import (
    above,
    below,
    count,
    hand_size,
    helper,
    holds,
    inlined,
    is_void,
    lowest,
    suit_cards,
    suit_of,
)
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Row

_ROUNDS = 6  # of iterative proportional fitting
_TINY = 1e-6


class Odds(NamedTuple):
    holds_one: NDArray[np.float64]  # (other seat, suit): that it holds a given open card
    holds_none: NDArray[np.float64]  # (other seat, suit, n): that it holds none of n given open cards
    if_led: NDArray[np.float64]  # (card, 4): the `trick_odds` of leading each of the seat's own cards


def blank_odds() -> Odds:
    return Odds(np.empty((3, 4)), np.empty((3, 4, 14)), np.empty((52, 4)))


@inlined
def _passed_to(row: Row, other: int) -> int:
    return given(row) * int(other + 1 == row[at.PASS_OFFSET])


@inlined
def _open_in_suit(row: Row, suit: int) -> int:
    return count(unseen(row) & ~given(row) & suit_cards(suit))


@inlined
def _open_in_hand(row: Row, other: int) -> int:
    played = count(row[at.PLAYED + (row[at.TURN] + other + 1 & 3)])
    return hand_size(row) - played - count(_passed_to(row, other))


@helper
def write_odds(row: Row, odds: Odds) -> None:
    """Fit the shares to the suits' and the hands' sizes, and draw from them without replacement."""
    shares = odds.holds_one
    for other in range(3):
        for suit in range(4):
            shares[other, suit] = not is_void(row, row[at.TURN] + other + 1 & 3, suit)
    for _ in range(_ROUNDS if row[at.VOIDS] else 1):
        for other in range(3):
            expected = _TINY
            for suit in range(4):
                expected += shares[other, suit] * _open_in_suit(row, suit)
            scale = _open_in_hand(row, other) / expected
            for suit in range(4):
                shares[other, suit] *= scale
        for suit in range(4):
            scale = 1 / (shares[0, suit] + shares[1, suit] + shares[2, suit] + _TINY)
            for other in range(3):
                shares[other, suit] *= scale
    for other in range(3):
        places = _open_in_hand(row, other)
        for suit in range(4):
            pool = places / (shares[other, suit] + _TINY)
            odds.holds_none[other, suit, 0] = none = 1.0
            for drawn in range(_open_in_suit(row, suit)):
                none *= max(1 - places / max(pool - drawn, _TINY), 0.0)
                odds.holds_none[other, suit, drawn + 1] = none
    rest = own_hand(row)
    while rest:
        for column, amount in enumerate(trick_odds(row, odds, lowest(rest), 3)):
            odds.if_led[lowest(rest), column] = amount
        rest &= rest - 1


@inlined
def lead_odds(odds: Odds, card: int) -> tuple[float, float, float, float]:
    return odds.if_led[card, 0], odds.if_led[card, 1], odds.if_led[card, 2], odds.if_led[card, 3]


@inlined
def chance_of_none(row: Row, odds: Odds, other: int, suit: int, cards: int) -> float:
    """Return the chance that a seat holds none of `cards`, which are unseen and of one suit."""
    if cards & _passed_to(row, other):
        return 0.0
    return float(odds.holds_none[other, suit, count(cards & ~given(row))])


@inlined
def expected_cards(row: Row, odds: Odds, other: int, suit: int, cards: int) -> float:
    """Return how many of `cards`, which are unseen and of one suit, a seat holds on average."""
    known = count(cards & _passed_to(row, other))
    return float(known + odds.holds_one[other, suit] * count(cards & ~given(row)))


@inlined
def trick_odds(row: Row, odds: Odds, card: int, waiting: int) -> tuple[float, float, float, float]:
    """Say what becomes of a card that tops a trick to which `waiting` seats have still to play.

    Returns the chance that it wins if all duck, the chance that it wins if all try to beat it, and, where
    all duck, the discards and the chance of Q♠ that it catches.
    """
    suit = suit_of(card)
    theirs = unseen(row) & suit_cards(suit)
    stuck, unbeaten, discards, queen = 1.0, 1.0, 0.0, 0.0
    for other in range(waiting):
        void = chance_of_none(row, odds, other, suit, theirs)
        stays_under = 1 + void - chance_of_none(row, odds, other, suit, theirs & below(card))
        stuck *= stays_under
        unbeaten *= chance_of_none(row, odds, other, suit, theirs & above(card))
        sheds = void / max(stays_under, 1e-3)
        discards += sheds
        has_queen = expected_cards(row, odds, other, at.SPADES, unseen(row) & at.QUEEN_BIT)
        queen += has_queen * (1.0 * holds(above(at.QUEEN), card) if suit == at.SPADES else sheds)
    if waiting == 3 and theirs & above(card):  # somebody holds that card, whatever independence says
        unbeaten, stuck = 0.0, stuck * (theirs & below(card) != 0)
    return stuck, unbeaten, stuck * discards, stuck * queen
