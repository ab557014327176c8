"""What the ways in which a hand may go would mean for the game, to the seat to act.

Totals here are in seat order from that seat.
"""

import math

from hearts_agents.networks.feature_writer import put_amount, put_flags
from hearts_agents.seat_facts import can_shoot
from hearts_agents.value.game_value import Totals, adding, totals_of
from hearts_agents.value.payoff import is_lone_hand
from hearts_agents.value.standings import (
    LAST_HAND,
    SPREAD,
    after_moon,
    after_trick,
    ends_game,
    lead,
    points_left,
    softmax_chance,
    standings,
)
from hearts_env.engine import ending_total, hand_size, helper, holds, inlined, option
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Bytes, Row

GAME_FEATURES, TRICK_FEATURES = 57, 4


@inlined
def in_game(row: Row) -> bool:
    return not is_lone_hand(row, totals_of(row))


@inlined
def _spread(row: Row, totals: Totals, left: int) -> float:
    queen, room = hand_size(row), ending_total(row) - max(totals)
    to_come = LAST_HAND * left / (2 * queen) + (room / queen + LAST_HAND if room > 0 else 0.0)
    return SPREAD * queen * math.sqrt(to_come + 0.002)


@helper
def _win_chance(row: Row, totals: Totals, left: int) -> float:
    return softmax_chance(totals, 0, _spread(row, totals, left))


@inlined
def _put_change(out: Bytes, cursor: int, before: float, after: float) -> int:
    """Write a change in the chance of winning on a scale that suits a leader and a straggler alike."""
    return put_amount(out, cursor, (after - before) / (2 * before * (1 - before) + 0.02))


@helper
def put_game(row: Row, out: Bytes, cursor: int) -> int:
    now, left, queen = standings(row), points_left(row), hand_size(row)
    chance, spread = _win_chance(row, now, left), _spread(row, now, left)
    nearness = 2 / (2 + max(ending_total(row) - max(now), 0) / queen)
    cursor = put_flags(out, cursor, (True, option(row, at.TIES_SHARE) and nearness > 0.5))
    cursor = put_flags(out, cursor, (lead(now) > 0, lead(now) > left, lead(now) < -left))
    cursor = put_amount(out, cursor, nearness * left / queen)
    cursor = put_amount(out, cursor, 2 * nearness)
    cursor = put_amount(out, cursor, 4 * (chance - 0.25))
    cursor = put_amount(out, cursor, min(max(lead(now) / spread / 3, -2.0), 2.0))
    cursor = put_amount(out, cursor, nearness * min(max(lead(now) / 3, -1.5), 1.5))
    cursor = put_amount(out, cursor, nearness * min(max(lead(now) / queen, -2.0), 2.0))
    threats, best_rival = 0.0, lead(now) + now[0]
    for place in range(1, 4):
        threats += math.exp((best_rival - now[place]) / spread)
    for place in range(1, 4):
        cursor = put_amount(out, cursor, 3 * math.exp((best_rival - now[place]) / spread) / threats - 1)
        cursor = put_amount(out, cursor, min(max((now[place] - now[0]) / (2 * queen), -1.0), 1.0))
    for place in range(4):
        cursor = _put_prospects(row, place, chance, out, cursor)
    return cursor


@helper
def _put_prospects(row: Row, place: int, chance: float, out: Bytes, cursor: int) -> int:
    """Write what it would mean if a seat took the queen, the hearts that are left, or the moon."""
    now, left = standings(row), points_left(row)
    queen = 0 if holds(row[at.GONE] ^ row[at.TRICK], at.QUEEN) else hand_size(row)
    room = ending_total(row) - now[place]
    cursor = put_amount(out, cursor, min(max(1.5 - room / 4, 0.0), 1.5))
    cursor = put_flags(out, cursor, (room <= left,))
    for points in (queen, left - queen):
        after = adding(now, place, points)
        cursor = _put_change(out, cursor, chance, _win_chance(row, after, left - points))
        cursor = put_flags(out, cursor, (points > 0 and room <= points,))
    if can_shoot(row, row[at.TURN] + place & 3):
        after = after_moon(row, place)
        _put_change(out, cursor, chance, _win_chance(row, after, 0))
        ends = ends_game(row, after)
        put_flags(
            out, cursor + 1, (ends and lead(after) > 0, ends and lead(after) == 0, ends and lead(after) < 0)
        )
    return cursor + 4


@helper
def put_trick_in_game(row: Row, card: int, tops: bool, out: Bytes, cursor: int) -> int:
    after, left = after_trick(row, card, tops)
    if after != standings(row):
        chance = _win_chance(row, standings(row), points_left(row))
        _put_change(out, cursor, chance, _win_chance(row, after, left))
    ends = ends_game(row, after)
    return put_flags(out, cursor + 1, (ends, ends and lead(after) < -left, ends and lead(after) > left))
