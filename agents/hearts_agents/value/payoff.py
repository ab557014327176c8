"""What a hand is worth to each seat: points early in a game, and the chance of winning near its end."""

import math

from hearts_agents.compiler import kernel
from hearts_agents.value.standings import LAST_HAND, SPREAD, softmax_chance, standing
from hearts_env.engine import ending_total, hand_size, helper, inlined, is_over
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Floats, Ints, Row, Rows

# Distances are in queens (13 points, or 7 in the small deck), so that one model serves both decks.
ENDGAME_QUEENS = 4.0  # the totals start to matter when the highest is this near the end
_MOST_URGENCY = 0.75  # points always count a little, so that a lost game is still played properly
_WIN_IN_QUEENS = 5.0


@inlined
def urgency(table: Row) -> float:
    """Return the weight of winning against points, from the totals before this hand."""
    most = -(1 << 62)
    for seat in range(4):
        most = max(most, table[at.TOTAL + seat] - is_over(table) * table[at.POINTS + seat])
    distance = (ending_total(table) - most) / hand_size(table)
    return _MOST_URGENCY * min(max(2 - 2 * distance / ENDGAME_QUEENS, 0.0), 1.0)


@inlined
def is_lone_hand(table: Row, before: tuple[int, int, int, int]) -> bool:
    """Say whether a hand is played for its points alone, given the totals before it."""
    return before == (0, 0, 0, 0) and urgency(table) == 0


@helper
def win_chance(table: Row, seat: int) -> float:
    """Estimate the seat's chance of winning the game from the standings."""
    totals = standing(table, 0), standing(table, 1), standing(table, 2), standing(table, 3)
    distance = (ending_total(table) - max(totals)) / hand_size(table)
    spread = SPREAD * hand_size(table) * math.sqrt(distance + LAST_HAND) if distance > 0 else 0.1
    return softmax_chance(totals, seat, spread)


@inlined
def points_lead(table: Row, seat: int) -> float:
    """Return the table's mean points in this hand minus the seat's."""
    total = table[at.POINTS] + table[at.POINTS + 1] + table[at.POINTS + 2] + table[at.POINTS + 3]
    return float(total / 4 - table[at.POINTS + seat])


@helper
def payoff(table: Row, seat: int) -> float:
    """Return the worth, in points, of the hand so far. It sums to 0 over the seats."""
    weight = urgency(table)
    if weight == 0:
        return points_lead(table, seat)
    winning = _WIN_IN_QUEENS * hand_size(table) * (win_chance(table, seat) - 0.25)
    return (1 - weight) * points_lead(table, seat) + weight * winning


@kernel
def payoffs(rows: Rows, seats: Ints, out: Floats) -> None:
    """Write each table's payoffs so far, in seat order from `seats`."""
    for index in range(len(rows)):
        for place in range(4):
            out[index, place] = payoff(rows[index], seats[index] + place & 3)
