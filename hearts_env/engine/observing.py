"""The observation and the global state of `hearts-v0`. Their layout is fixed for that version."""

from itertools import accumulate

import numpy as np

from hearts_env.engine import layout as at
from hearts_env.engine.compiler import helper, inlined
from hearts_env.engine.layout import Bytes, Floats, Row
from hearts_env.engine.play.facts import hearts_broken, is_over, play_at, received
from hearts_env.engine.primitives.bits import count, suit_of
from hearts_env.engine.primitives.unpack_bits import unpack_bits

SIZES = {
    "hand": 52,
    "passed": 52,
    "received": 52,
    "played_by": 4 * 52,
    "play_order": 52,
    "trick": 52,
    "suit_led": 4,
    "trick_leader": 4,
    "trick_winner": 4,
    "voids": 4 * 4,
    "points": 4,
    "hearts_taken": 4,
    "queen_taken": 4,
    "jack_taken": 4,
    "tricks_taken": 4,
    "totals": 4,
    "dealer": 4,
    "turn": 4,
    "passing": 1,
    "hearts_broken": 1,
    "pass_offset": 4,
    "cycle_place": 4,
    "cycle_length": 3,
    "options": 14,  # the bits that existed when this version was released; later ones are not shown
    "target": 1,
}
(
    HAND,
    PASSED,
    RECEIVED,
    PLAYED_BY,
    PLAY_ORDER,
    TRICK,
    SUIT_LED,
    TRICK_LEADER,
    TRICK_WINNER,
    VOIDS,
    POINTS,
    HEARTS_TAKEN,
    QUEEN_TAKEN,
    JACK_TAKEN,
    TRICKS_TAKEN,
    TOTALS,
    DEALER,
    TURN,
    PASSING,
    HEARTS_BROKEN,
    PASS_OFFSET,
    CYCLE_PLACE,
    CYCLE_LENGTH,
    OPTIONS,
    TARGET,
    OBSERVATION_SIZE,
) = accumulate(SIZES.values(), initial=0)

# The state is seat 0's observation, followed by every seat's hand and every seat's pass.
ALL_HANDS = OBSERVATION_SIZE
ALL_PASSES = ALL_HANDS + 4 * 52
STATE_SIZE = ALL_PASSES + 4 * 52

TOTAL_LIMIT = 10_000
SHOWN_OPTIONS = (1 << SIZES["options"]) - 1

# Runs of parts that hold only flags. Each is gathered in one word and written at once.
_TRICK_FLAGS, _TAKEN_FLAGS, _TABLE_FLAGS = POINTS - SUIT_LED, TRICKS_TAKEN - QUEEN_TAKEN, TARGET - DEALER

_CYCLE_PLACES = np.array([3, 0, 2, 1])  # by pass offset: the cycle is left, right, across, hold
_OUT_OF_52 = (np.arange(53) / 52).astype(np.float32)  # quicker than converting and dividing


@inlined
def write_observation(table: Row, seat: int, out: Floats) -> None:
    """Fill every cell of `out`, which need not be cleared first."""
    unpack_bits(out, HAND, table[at.HAND + seat], 52)
    unpack_bits(out, PASSED, table[at.PASSED + seat], 52)
    unpack_bits(out, RECEIVED, received(table, seat), 52)
    _write_seats(table, seat, out)
    _write_play_order(table, out)
    unpack_bits(out, TRICK, table[at.TRICK], 52)
    unpack_bits(out, SUIT_LED, _trick_flags(table, seat), _TRICK_FLAGS)
    unpack_bits(out, DEALER, _table_flags(table, seat), _TABLE_FLAGS)
    out[TARGET] = table[at.TARGET] * (1 / 100)


@inlined
def write_mask(table: Row, seat: int, out: Bytes) -> None:
    unpack_bits(out, 0, table[at.LEGAL] * (table[at.TURN] == seat), 52)


@helper
def write_state(table: Row, out: Floats) -> None:
    write_observation(table, 0, out)
    for seat in range(4):
        unpack_bits(out, ALL_HANDS + 52 * seat, table[at.HAND + seat], 52)
        unpack_bits(out, ALL_PASSES + 52 * seat, table[at.PASSED + seat], 52)


@inlined
def _place(other: int, seat: int) -> int:
    """Count clockwise from `seat` to `other`."""
    return other - seat & 3


@inlined
def _write_seats(table: Row, seat: int, out: Floats) -> None:
    flags = 0
    for place in range(4):
        other = seat + place & 3
        unpack_bits(out, PLAYED_BY + 52 * place, table[at.PLAYED + other], 52)
        taken = table[at.TAKEN + other]
        flags |= (taken >> at.QUEEN & 1 | (taken >> at.JACK & 1) << JACK_TAKEN - QUEEN_TAKEN) << place
        out[POINTS + place] = table[at.POINTS + other] * (1 / 26)
        out[HEARTS_TAKEN + place] = _OUT_OF_52[4 * count(taken & at.ALL_HEARTS)]
        out[TRICKS_TAKEN + place] = _OUT_OF_52[count(taken)]
        out[TOTALS + place] = min(max(table[at.TOTAL + other], -TOTAL_LIMIT), TOTAL_LIMIT) * (1 / 100)
    unpack_bits(out, QUEEN_TAKEN, flags, _TAKEN_FLAGS)


@inlined
def _write_play_order(table: Row, out: Floats) -> None:
    unpack_bits(out, PLAY_ORDER, 0, 52)
    played = table[at.PLAY_COUNT] & 63
    for trick in range(played >> 2):  # whole tricks unroll, with no shift to work out for each card
        for index in (4 * trick, 4 * trick + 1, 4 * trick + 2, 4 * trick + 3):
            out[PLAY_ORDER + play_at(table, index)[1]] = _OUT_OF_52[index + 1]
    for index in range(played & ~3, played):
        out[PLAY_ORDER + play_at(table, index)[1]] = _OUT_OF_52[index + 1]


@inlined
def _trick_flags(table: Row, seat: int) -> int:
    """Return the parts from SUIT_LED to VOIDS."""
    flags = 1 << suit_of(table[at.BEST_CARD])
    flags |= 1 << TRICK_LEADER - SUIT_LED + _place(table[at.TURN] - table[at.PLAY_COUNT], seat)
    flags |= 1 << TRICK_WINNER - SUIT_LED + _place(table[at.BEST_SEAT], seat)
    voids = (table[at.VOIDS] << 16 | table[at.VOIDS]) >> 4 * seat
    return int(flags * (table[at.TRICK] != 0) | voids << VOIDS - SUIT_LED)


@inlined
def _table_flags(table: Row, seat: int) -> int:
    """Return the parts from DEALER to OPTIONS."""
    cycle, offset = table[at.PASS_CYCLE], table[at.PASS_OFFSET] & 3
    flags = 1 << _place(table[at.DEALER], seat)
    flags |= (not is_over(table)) << TURN - DEALER + _place(table[at.TURN], seat)
    flags |= (table[at.PHASE] == at.PASSING) << PASSING - DEALER
    flags |= hearts_broken(table) << HEARTS_BROKEN - DEALER
    flags |= 1 << PASS_OFFSET - DEALER + offset
    if cycle:
        flags |= 1 << CYCLE_PLACE - DEALER + _CYCLE_PLACES[offset]
        flags |= 1 << CYCLE_LENGTH - DEALER + max(cycle - 2, 0)
    return int(flags | (table[at.OPTIONS] & SHOWN_OPTIONS) << OPTIONS - DEALER)
