"""What the totals are worth: each seat's chance of winning the game, and its expected place.

A network of one hidden layer sees the sorted totals and the rules. It says what each gap between two
neighbouring totals costs the seats behind it, so equal totals get equal values and a lower total never
gets a worse one. `hearts_training.search_models.game_value` fits it to games of self-play.
"""

import json
import math
from typing import TypeAlias

import numpy as np

from hearts_agents.compiler import GAME_VALUE_WEIGHTS, kernel
from hearts_env.engine import ending_total, hand_size, helper, inlined, option
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Floats, Row, Rows

Totals: TypeAlias = tuple[int, int, int, int]
BySeat: TypeAlias = tuple[float, float, float, float]

INPUTS, HIDDEN, OUTPUTS = 16, 16, 6  # the outputs price three gaps for winning, then three for the place

_WEIGHTS = json.loads(GAME_VALUE_WEIGHTS.read_bytes())
_HIDDEN_WEIGHTS, _HIDDEN_BIASES, _OUTPUT_WEIGHTS, _OUTPUT_BIASES = (
    np.array(_WEIGHTS[name]) for name in ("hidden.weight", "hidden.bias", "output.weight", "output.bias")
)


@inlined
def adding(totals: Totals, place: int, points: int) -> Totals:
    a, b, c, d = totals
    return (
        a + points * (place == 0),
        b + points * (place == 1),
        c + points * (place == 2),
        d + points * (place == 3),
    )


@helper
def game_value(table: Row, totals: Totals) -> tuple[BySeat, BySeat]:
    """Return the chances of winning and the expected places, if a hand ended with these totals.

    Only the table's rules are read, and the answers are in the order of `totals`. They are exact if the
    totals end the game: winners split the win, and seats that tie split their places, from 1 to 4.
    """
    ranked = _sorted(totals)
    if ranked[3] < ending_total(table) or (ranked[0] == ranked[1] and not option(table, at.TIES_SHARE)):
        return estimate(table, totals)
    a, b, c, d = totals
    best = ranked[0]
    share = 1 / (int(a == best) + int(b == best) + int(c == best) + int(d == best))
    return (
        (share * (a == best), share * (b == best), share * (c == best), share * (d == best)),
        (_place(a, totals), _place(b, totals), _place(c, totals), _place(d, totals)),
    )


@helper
def estimate(table: Row, totals: Totals) -> tuple[BySeat, BySeat]:
    """Return what `game_value` does, given that another hand is played whatever the totals are."""
    ranked = _sorted(totals)
    gaps, inputs = _gaps(table, ranked), _inputs(table, ranked)
    win_1, win_2, win_3 = _OUTPUT_BIASES[0], _OUTPUT_BIASES[1], _OUTPUT_BIASES[2]
    place_1, place_2, place_3 = _OUTPUT_BIASES[3], _OUTPUT_BIASES[4], _OUTPUT_BIASES[5]
    for unit in range(HIDDEN):
        level = _HIDDEN_BIASES[unit]
        for index in range(INPUTS):
            level += _HIDDEN_WEIGHTS[unit, index] * inputs[index]
        level = max(level, 0.0)
        win_1 += _OUTPUT_WEIGHTS[0, unit] * level
        win_2 += _OUTPUT_WEIGHTS[1, unit] * level
        win_3 += _OUTPUT_WEIGHTS[2, unit] * level
        place_1 += _OUTPUT_WEIGHTS[3, unit] * level
        place_2 += _OUTPUT_WEIGHTS[4, unit] * level
        place_3 += _OUTPUT_WEIGHTS[5, unit] * level
    second, third, fourth = _odds(gaps[0], win_1), _odds(gaps[1], win_2), _odds(gaps[2], win_3)
    first = 1 / (1 + second * (1 + third * (1 + fourth)))
    chances = (first, first * second, first * second * third, first * second * third * fourth)
    places = _expected_places(_odds(gaps[0], place_1), _odds(gaps[1], place_2), _odds(gaps[2], place_3))
    return _unsorted(chances, ranked, totals), _unsorted(places, ranked, totals)


@inlined
def _gaps(table: Row, ranked: Totals) -> tuple[float, float, float]:
    """Return the gaps between the totals, against how far luck can still move them."""
    spread = hand_size(table) * math.sqrt(1 + _room(table, ranked[3]))
    return (
        (ranked[1] - ranked[0]) / spread,
        (ranked[2] - ranked[1]) / spread,
        (ranked[3] - ranked[2]) / spread,
    )


@inlined
def _room(table: Row, total: int) -> float:
    """Return the way from a total to the end in queens, so that one model serves both decks."""
    return max(ending_total(table) - total, 0) / hand_size(table)


@inlined
def _inputs(table: Row, ranked: Totals) -> tuple[float, ...]:
    gaps, room = _gaps(table, ranked), _room(table, ranked[3])
    return (
        1 / (1 + gaps[0]),
        1 / (1 + gaps[1]),
        1 / (1 + gaps[2]),
        1 / (1 + _room(table, ranked[0])),
        1 / (1 + _room(table, ranked[1])),
        1 / (1 + _room(table, ranked[2])),
        1 / (1 + room),
        4 / (4 + room),
        4 / max(ranked[1] - ranked[0], 1) / (1 + room),  # late on, a lead of one point is worth a lot
        1.0 * option(table, at.SMALL_DECK),
        1.0 * option(table, at.JACK_COUNTS),
        1.0 * option(table, at.NO_TRICK_BONUS),
        1.0 * option(table, at.MOON_SUBTRACTS),
        1.0 * option(table, at.MOON_CONDITIONAL),
        1.0 * option(table, at.NO_MOON),
        1.0 * option(table, at.TIES_SHARE),
    )


@inlined
def _odds(gap: float, output: float) -> float:
    """Return the odds of the seat behind a gap against the seat before it."""
    return math.exp(-gap * (output + math.sqrt(output * output + 1)))


@inlined
def _expected_places(second: float, third: float, fourth: float) -> BySeat:
    """Add up, for each rank, the chances that the other three finish ahead of it."""
    a_b, b_c, c_d = 1 / (1 + second), 1 / (1 + third), 1 / (1 + fourth)
    a_c, b_d, a_d = 1 / (1 + second * third), 1 / (1 + third * fourth), 1 / (1 + second * third * fourth)
    return 4 - a_b - a_c - a_d, 3 + a_b - b_c - b_d, 2 + a_c + b_c - c_d, 1 + a_d + b_d + c_d


@inlined
def _place(total: int, totals: Totals) -> float:
    place = 0.5
    for other in totals:
        place += (other < total) + 0.5 * (other == total)
    return place


@inlined
def _sorted(totals: Totals) -> Totals:
    a, b, c, d = totals
    a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
    a, c, b, d = min(a, c), max(a, c), min(b, d), max(b, d)
    return a, min(b, c), max(b, c), d


@inlined
def _unsorted(values: BySeat, ranked: Totals, totals: Totals) -> BySeat:
    a, b, c, d = totals
    return (
        values[_rank(a, ranked)],
        values[_rank(b, ranked)],
        values[_rank(c, ranked)],
        values[_rank(d, ranked)],
    )


@inlined
def _rank(total: int, ranked: Totals) -> int:
    return int(total > ranked[0]) + int(total > ranked[1]) + int(total > ranked[2])


@inlined
def totals_of(table: Row) -> Totals:
    return table[at.TOTAL], table[at.TOTAL + 1], table[at.TOTAL + 2], table[at.TOTAL + 3]


@kernel
def game_values(rows: Rows, chances: Floats, places: Floats) -> None:
    """Write what each table's totals are worth, as (table, seat). A hand in play does not count yet."""
    for index in range(len(rows)):
        by_seat = game_value(rows[index], totals_of(rows[index]))
        for seat in range(4):
            chances[index, seat], places[index, seat] = by_seat[0][seat], by_seat[1][seat]


@kernel
def write_inputs(rows: Rows, inputs: Floats, gaps: Floats) -> None:
    """Write what the network is shown of each table's totals, for fitting it."""
    for index in range(len(rows)):
        ranked = _sorted(totals_of(rows[index]))
        for column, value in enumerate(_inputs(rows[index], ranked)):
            inputs[index, column] = value
        for column, value in enumerate(_gaps(rows[index], ranked)):
            gaps[index, column] = value
