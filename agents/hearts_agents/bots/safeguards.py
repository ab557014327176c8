"""Two things that any club player sees on the table, and that a small policy meets too seldom to learn.

Both read only the totals, the points taken and the open trick, so they count no cards.
"""

from hearts_agents.compiler import kernel
from hearts_agents.seat_facts import all_penalty_taken, can_shoot
from hearts_agents.value.standings import after_trick, ends_game, lead, standings
from hearts_env.engine import above, hand_size, holds, inlined, lowest, penalty
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Floats, Row, Rows

_FAULT = 40.0  # more than a policy's scores differ by, so that the policy only chooses among the sound cards


@kernel
def mark_down_faults(rows: Rows, scores: Floats) -> None:
    filled = 0
    for index in range(len(rows)):
        row, legal = rows[index], rows[index, at.LEGAL]
        while legal:
            if row[at.TRICK]:
                card = lowest(legal)
                scores[filled] -= _FAULT * (2 * _throws_the_game(row, card) + _leaves_a_moon_open(row, card))
            filled += 1
            legal &= legal - 1


@inlined
def _is_last(row: Row) -> bool:
    return bool(row[at.PLAY_COUNT] & 3 == 3)


@inlined
def _throws_the_game(row: Row, card: int) -> bool:
    """Say whether the trick would end the game, with the seat too far behind to hope to catch up."""
    tops = holds(above(row[at.BEST_CARD]), card)
    if (tops and not _is_last(row)) or ends_game(row, standings(row)):
        return False
    totals, points_left = after_trick(row, card, tops)
    return ends_game(row, totals) and -2 * lead(totals) > points_left


@inlined
def _leaves_a_moon_open(row: Row, card: int) -> bool:
    """Say whether a rival that has the queen, two hearts and all other points so far would still have all."""
    if not _is_last(row) or all_penalty_taken(row) < hand_size(row) + 2:
        return False
    winner = row[at.TURN] if holds(above(row[at.BEST_CARD]), card) else row[at.BEST_SEAT]
    for place in range(1, 4):
        seat = row[at.TURN] + place & 3
        if can_shoot(row, seat):
            return bool(winner == seat or penalty(row, row[at.TRICK] | 1 << card) == 0)
    return False
