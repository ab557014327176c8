"""Two plays whose result is certain, and that look silly to anybody who has watched the cards.

A small policy meets them too seldom to learn them. Only here does `normal` count what is still out.
"""

import numpy as np

from hearts_agents.bots.certainty import EXIT, LONGEST_LINE, MOON, cashes_a_moon, sure_cards, wins_the_trick
from hearts_agents.compiler import kernel
from hearts_agents.seat_facts import all_penalty_taken, can_shoot, live_jack, own_hand, unseen
from hearts_agents.value.standings import after_moon, ends_game, lead, points_left
from hearts_env.engine import above, below, count, hand_size, helper, holds, lowest, suit_cards, suit_of
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Floats, Ints, Row, Rows

_MOON, _NEEDLESS_WIN = 160.0, 40.0  # more than scores differ by; a moon outranks the other safeguards too
_SHORT = 8  # cards in hand. With more, a search costs much and finds only the moons that plain winners make


def mark_sure_things(rows: Rows, scores: Floats) -> None:
    _mark(rows, scores, np.empty((LONGEST_LINE, at.ROW_SIZE), np.int64), np.empty(LONGEST_LINE, np.int64))


@kernel
def _mark(rows: Rows, scores: Floats, line: Rows, untried: Ints) -> None:
    filled = 0
    for index in range(len(rows)):
        row, legal = rows[index], rows[index, at.LEGAL]
        moons = needless = 0
        if row[at.PHASE] == at.PLAYING and points_left(row) > 0:
            if _wants_the_moon(row):
                is_short = count(own_hand(row)) <= _SHORT
                moons = sure_cards(MOON, row, legal, line, untried) if is_short else _plain_moons(row)
            winners, leads = _idle_winners(row), legal & ~live_jack(row)
            if winners and (_has_a_plain_exit(row, leads) or sure_cards(EXIT, row, leads, line, untried)):
                needless = winners
        while legal:
            if holds(moons, lowest(legal)):
                scores[filled] += _MOON
            elif holds(needless, lowest(legal)):
                scores[filled] -= _NEEDLESS_WIN
            filled += 1
            legal &= legal - 1


@helper
def _wants_the_moon(row: Row) -> bool:
    after = after_moon(row, 0)
    return can_shoot(row, row[at.TURN]) and not (ends_game(row, after) and lead(after) < 0)


@helper
def _plain_moons(row: Row) -> int:
    moons, legal = 0, row[at.LEGAL]
    while legal:
        moons |= cashes_a_moon(row, lowest(legal)) << lowest(legal)
        legal &= legal - 1
    return moons


@helper
def _idle_winners(row: Row) -> int:
    """Return the sure winners that the seat could lead, with no moon to stop and no J♦ to catch."""
    if row[at.TRICK]:
        return 0
    if 2 * all_penalty_taken(row) > hand_size(row):
        for place in range(1, 4):
            if can_shoot(row, row[at.TURN] + place & 3):
                return 0
    winners, legal = 0, row[at.LEGAL]
    while legal:
        card = lowest(legal)
        if wins_the_trick(row, card) and not live_jack(row) & suit_cards(suit_of(card)):
            winners |= 1 << card
        legal &= legal - 1
    return winners


@helper
def _has_a_plain_exit(row: Row, leads: int) -> bool:
    while leads:
        if unseen(row) & above(lowest(leads)) and not unseen(row) & below(lowest(leads)):
            return True
        leads &= leads - 1
    return False
