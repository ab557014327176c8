"""The observation and the global state of `hearts-v0`. Their layout is fixed for that version."""

from itertools import accumulate

from hearts_env.kernels import layout as at
from hearts_env.kernels.bits import count, holds, lowest, suit_of
from hearts_env.kernels.compiler import helper, inlined
from hearts_env.kernels.facts import hearts_broken, is_over, play_at, received
from hearts_env.kernels.layout import Bytes, Floats, Row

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
    "options": at.OPTION_BITS,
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


@helper
def write_observation(table: Row, seat: int, out: Floats) -> None:
    for index in range(OBSERVATION_SIZE):
        out[index] = 0
    _mark(out, HAND, table[at.HAND + seat])
    _mark(out, PASSED, table[at.PASSED + seat])
    _mark(out, RECEIVED, received(table, seat))
    _write_plays(table, seat, out)
    _write_seats(table, seat, out)
    _write_rules(table, out)
    out[DEALER + (table[at.DEALER] - seat & 3)] = 1
    out[TURN + (table[at.TURN] - seat & 3)] = not is_over(table)
    out[PASSING] = table[at.PHASE] == at.PASSING
    out[HEARTS_BROKEN] = hearts_broken(table)


@inlined
def write_mask(table: Row, seat: int, out: Bytes) -> None:
    legal = table[at.LEGAL] if table[at.TURN] == seat else 0
    for card in range(52):
        out[card] = legal >> card & 1


@helper
def write_state(table: Row, out: Floats) -> None:
    write_observation(table, 0, out)
    for seat in range(4):
        for card in range(52):
            out[ALL_HANDS + 52 * seat + card] = holds(table[at.HAND + seat], card)
            out[ALL_PASSES + 52 * seat + card] = holds(table[at.PASSED + seat], card)


@inlined
def _mark(out: Floats, start: int, bits: int) -> None:
    while bits:
        out[start + lowest(bits)] = 1
        bits &= bits - 1


@inlined
def _write_plays(table: Row, seat: int, out: Floats) -> None:
    for index in range(table[at.PLAY_COUNT]):
        player, card = play_at(table, index)
        out[PLAYED_BY + 52 * (player - seat & 3) + card] = 1
        out[PLAY_ORDER + card] = (index + 1) * (1 / 52)
    if table[at.TRICK]:
        _mark(out, TRICK, table[at.TRICK])
        out[SUIT_LED + suit_of(table[at.BEST_CARD])] = 1
        out[TRICK_LEADER + (table[at.TURN] - table[at.PLAY_COUNT] - seat & 3)] = 1
        out[TRICK_WINNER + (table[at.BEST_SEAT] - seat & 3)] = 1


@inlined
def _write_seats(table: Row, seat: int, out: Floats) -> None:
    for place in range(4):
        other = seat + place & 3
        taken = table[at.TAKEN + other]
        for suit in range(4):
            out[VOIDS + 4 * place + suit] = holds(table[at.VOIDS], 4 * other + suit)
        out[POINTS + place] = table[at.POINTS + other] * (1 / 26)
        out[HEARTS_TAKEN + place] = count(taken & at.ALL_HEARTS) * (1 / 13)
        out[QUEEN_TAKEN + place] = holds(taken, at.QUEEN)
        out[JACK_TAKEN + place] = holds(taken, at.JACK)
        out[TRICKS_TAKEN + place] = count(taken) * (1 / 52)
        out[TOTALS + place] = min(max(table[at.TOTAL + other], -TOTAL_LIMIT), TOTAL_LIMIT) * (1 / 100)


@inlined
def _write_rules(table: Row, out: Floats) -> None:
    cycle = table[at.PASS_CYCLE]
    out[PASS_OFFSET + table[at.PASS_OFFSET]] = 1
    if cycle:
        out[CYCLE_PLACE + (3, 0, 2, 1)[table[at.PASS_OFFSET]]] = 1
        out[CYCLE_LENGTH + max(cycle - 2, 0)] = 1
    _mark(out, OPTIONS, table[at.OPTIONS])
    out[TARGET] = table[at.TARGET] * (1 / 100)
