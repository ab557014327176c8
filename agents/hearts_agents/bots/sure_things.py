"""Two plays whose result is certain, and that look silly to anybody who has watched the cards.

A small policy meets them too seldom to learn them. Only here does `normal` count what is still out.
"""

from hearts_agents.compiler import kernel
from hearts_agents.seat_facts import all_penalty_taken, can_shoot, followers, live_jack, own_hand, unseen
from hearts_agents.value.standings import after_moon, ends_game, lead, points_left
from hearts_env.engine import (
    above,
    below,
    hand_size,
    hearts_broken,
    helper,
    highest,
    holds,
    inlined,
    lowest,
    suit_cards,
    suit_of,
)
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Floats, Row, Rows

_MOON, _NEEDLESS_WIN = 160.0, 40.0  # more than scores differ by; a moon outranks the other safeguards too


@kernel
def mark_sure_things(rows: Rows, scores: Floats) -> None:
    filled = 0
    for index in range(len(rows)):
        row, legal = rows[index], rows[index, at.LEGAL]
        matters = row[at.PHASE] == at.PLAYING and points_left(row) > 0
        while legal:
            if matters and _wins_the_trick(row, lowest(legal)):
                if _wants_the_moon(row) and _keeps_a_certain_moon(row, lowest(legal)):
                    scores[filled] += _MOON
                elif _is_a_needless_win(row, lowest(legal)):
                    scores[filled] -= _NEEDLESS_WIN
            filled += 1
            legal &= legal - 1


@inlined
def _wins_the_trick(row: Row, card: int) -> bool:
    if row[at.TRICK] and not holds(above(row[at.BEST_CARD]), card):
        return False
    return unseen(row) & above(card) == 0 or followers(row, suit_of(card)) == 0


@helper
def _wants_the_moon(row: Row) -> bool:
    after = after_moon(row, 0)
    return can_shoot(row, row[at.TURN]) and not (ends_game(row, after) and lead(after) < 0)


@helper
def _keeps_a_certain_moon(row: Row, card: int) -> bool:
    """After winning this trick, say whether the seat can win every trick until no point is left."""
    mine, theirs = own_hand(row) & ~(1 << card), unseen(row)
    if not row[at.TRICK]:  # somebody must follow, at worst with the lowest card
        suit = theirs & suit_cards(suit_of(card))
        theirs ^= suit & -suit
    left = 0
    for suit in range(4):
        left |= _left_after_cashing(mine & suit_cards(suit), theirs & suit_cards(suit))
    may_lead_hearts = hearts_broken(row) or holds(at.ALL_HEARTS, card)
    return left & mine == 0 or (left & at.PENALTY_CARDS == 0 and may_lead_hearts)


@inlined
def _left_after_cashing(mine: int, theirs: int) -> int:
    """Lead one suit's winners, against a rival who holds all the rest and plays low. Return what is left."""
    while mine and (not theirs or highest(mine) > highest(theirs)):
        mine ^= 1 << highest(mine)
        theirs &= theirs - 1
    return mine | theirs


@helper
def _is_a_needless_win(row: Row, card: int) -> bool:
    """Say whether the seat leads this sure winner with a sure exit in hand, and nothing to win it for."""
    if row[at.TRICK] or live_jack(row) & suit_cards(suit_of(card)):
        return False
    if 2 * all_penalty_taken(row) > hand_size(row):
        for place in range(1, 4):
            if can_shoot(row, row[at.TURN] + place & 3):
                return False
    leads = row[at.LEGAL] & ~live_jack(row)
    while leads:
        if unseen(row) & above(lowest(leads)) and not unseen(row) & below(lowest(leads)):
            return True
        leads &= leads - 1
    return False
