"""The totals in the middle of a hand, and a quick formula for the chance of winning from them.

The formula is a softmax over the totals, whose spread grows as the root of the distance to the end. Released
encodings and the `blend` payoff use it, so its numbers are fixed. Anything else asks `game_value`, which is
more accurate, but too slow to ask a dozen times a position.
"""

import math

from hearts_agents.seat_facts import all_penalty_taken
from hearts_agents.value.game_value import Totals, adding
from hearts_env.engine import ending_total, hand_size, inlined, is_over, jack_bonus, option, penalty
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Row

SPREAD, LAST_HAND = 0.55, 0.73  # a maximum-likelihood fit to 1,500 games of self-play


@inlined
def softmax_chance(totals: Totals, place: int, spread: float) -> float:
    odds = 0.0
    for other in totals:
        odds += math.exp(min((totals[place] - other) / spread, 30.0))
    return 1 / odds


@inlined
def standing(table: Row, seat: int) -> int:
    """Return the seat's total with this hand's points so far."""
    return int(table[at.TOTAL + seat] + (not is_over(table)) * table[at.POINTS + seat])


@inlined
def standings(row: Row) -> Totals:
    """Return every `standing`, in seat order from the seat to act."""
    me = row[at.TURN]
    return standing(row, me), standing(row, me + 1 & 3), standing(row, me + 2 & 3), standing(row, me + 3 & 3)


@inlined
def points_left(row: Row) -> int:
    return 2 * hand_size(row) - all_penalty_taken(row)


@inlined
def ends_game(row: Row, totals: Totals) -> bool:
    return max(totals) >= ending_total(row)


@inlined
def lead(totals: Totals) -> int:
    """Return by how much the seat to act is ahead of its best rival."""
    return min(totals[1], totals[2], totals[3]) - totals[0]


@inlined
def after_trick(row: Row, card: int, tops: bool) -> tuple[Totals, int]:
    """Return the totals and the points left, if the trick went to whoever is winning it after `card`."""
    trick, winner = row[at.TRICK] | 1 << card, 0 if tops else row[at.BEST_SEAT] - row[at.TURN] & 3
    points = penalty(row, trick)
    return adding(standings(row), winner, points + jack_bonus(row, trick)), points_left(row) - points


@inlined
def after_moon(row: Row, shooter: int) -> Totals:
    """Return the totals after a moon by the seat at this place from the seat to act."""
    me, moon = row[at.TURN], 2 * hand_size(row)
    a, b, c, d = adding(standings(row), shooter, -penalty(row, row[at.TAKEN + (me + shooter & 3)]) - moon)
    added = a + moon, b + moon, c + moon, d + moon
    backfires = ends_game(row, added) and added[shooter] > min(added)
    subtracts = option(row, at.MOON_SUBTRACTS) or (option(row, at.MOON_CONDITIONAL) and backfires)
    return (a, b, c, d) if subtracts else added
