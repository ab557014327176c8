"""What a hand is worth to a seat that plays to win the game, in points.

The seat wants the win, then a good place, then few points. That aim is divided by how much it swings over
some typical hands, and multiplied by how much points do. So a hand matters about as much to a runaway
leader, or to a seat with no hope, as to anybody, and a search or a trainer needs one set of thresholds.
"""

import math

from hearts_agents.compiler import kernel
from hearts_agents.value.game_value import BySeat, Totals, adding, estimate, game_value, totals_of
from hearts_agents.value.payoff import is_lone_hand, points_lead
from hearts_env.engine import hand_size, helper, inlined, is_over, jack_bonus, option
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Floats, Ints, Row, Rows

_PLACE, _QUEEN = 0.008, 0.001  # what one place and a queen's worth of points count, in wins
_USUAL, _RARE = 0.8, 0.1  # the weights of the typical hands: Q♠ with a few hearts, and the two extremes


@inlined
def _points(table: Row) -> Totals:
    return table[at.POINTS], table[at.POINTS + 1], table[at.POINTS + 2], table[at.POINTS + 3]


@helper
def _gains_so_far(table: Row, before: Totals) -> BySeat:
    after, start = _plus(before, _points(table), 1), estimate(table, before)
    end = game_value(table, after) if is_over(table) else estimate(table, after)
    return _gains(table, start, end, _points(table))


@helper
def points_per_win(table: Row, before: Totals) -> BySeat:
    """Return each seat's positive factor from its aim to points, given the totals before the hand."""
    start, queen = estimate(table, before), hand_size(table)
    few = queen // 4
    luck = jack_bonus(table, at.JACK_BIT) - 5 * option(table, at.NO_TRICK_BONUS)
    # The extremes are there so that no real hand can be worth many times what the typical ones are.
    hands = ((2 * queen - 3 * few, few, _USUAL), (2 * queen, 0, _RARE), (luck, 2 * queen, _RARE))
    a = b = c = d = in_points = 0.0
    for own, others, weight in hands:
        in_points += weight * 0.75 * (own - others) ** 2
        for seat in range(4):
            points = adding((others, others, others, others), seat, own - others)
            gains = _gains(table, start, game_value(table, _plus(before, points, 1)), points)
            a, b = a + weight * gains[0] ** 2, b + weight * gains[1] ** 2
            c, d = c + weight * gains[2] ** 2, d + weight * gains[3] ** 2
    return (
        math.sqrt(in_points / a),
        math.sqrt(in_points / b),
        math.sqrt(in_points / c),
        math.sqrt(in_points / d),
    )


@inlined
def _gains(table: Row, start: tuple[BySeat, BySeat], end: tuple[BySeat, BySeat], points: Totals) -> BySeat:
    mean, per_point = (points[0] + points[1] + points[2] + points[3]) / 4, _QUEEN / hand_size(table)
    return (
        _gain(start, end, 0) + per_point * (mean - points[0]),
        _gain(start, end, 1) + per_point * (mean - points[1]),
        _gain(start, end, 2) + per_point * (mean - points[2]),
        _gain(start, end, 3) + per_point * (mean - points[3]),
    )


@inlined
def _gain(start: tuple[BySeat, BySeat], end: tuple[BySeat, BySeat], seat: int) -> float:
    return end[0][seat] - start[0][seat] - _PLACE * (end[1][seat] - start[1][seat])


@inlined
def _plus(totals: Totals, points: Totals, times: int) -> Totals:
    a, b, c, d = totals
    return a + times * points[0], b + times * points[1], c + times * points[2], d + times * points[3]


@kernel
def game_payoffs(rows: Rows, seats: Ints, out: Floats) -> None:
    """Write each hand's worth so far, in seat order from `seats`. It is 0 until a point is taken."""
    scales, scaled_for = (0.0, 0.0, 0.0, 0.0), ((0, 0, 0, 0), 0, 0)
    for index in range(len(rows)):
        table = rows[index]
        before = _plus(totals_of(table), _points(table), -int(is_over(table)))
        if is_lone_hand(table, before):
            for place in range(4):
                out[index, place] = points_lead(table, seats[index] + place & 3)
            continue
        if (before, table[at.OPTIONS], table[at.TARGET]) != scaled_for:  # the scales are most of the work
            scales, scaled_for = points_per_win(table, before), (before, table[at.OPTIONS], table[at.TARGET])
        gains = _gains_so_far(table, before)
        for place in range(4):
            out[index, place] = gains[seats[index] + place & 3] * scales[seats[index] + place & 3]
