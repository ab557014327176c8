"""Proves what a card makes sure of, on every deal that fits the seat's view and against any play.

No deal is ever drawn. In a line of play each rival's HAND holds all the cards that it may have, and it may
play any of them that some deal allows. So the seat goes on from only what it sees, as it will have to.
"""

from hearts_agents.seat_facts import can_shoot, followers, own_hand, unseen
from hearts_agents.value.standings import points_left
from hearts_env.engine import (
    above,
    copy_row,
    count,
    hand_size,
    hearts_broken,
    helper,
    highest,
    holds,
    inlined,
    legal_plays,
    lowest,
    move,
    suit_cards,
    suit_of,
    write_possible,
)
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Ints, Row, Rows

MOON, EXIT = range(2)  # the goals: to take every point, or to lose the open trick
LONGEST_LINE = 53  # positions

_FAILS, _HOLDS, _OPEN = range(3)
_MOST_STEPS = 20_000  # about a millisecond. Proofs take hundreds, so a longer search is taken to fail


@helper
def sure_cards(goal: int, row: Row, cards: int, line: Rows, untried: Ints) -> int:
    """Return those of some legal cards that make sure of the goal.

    Each is searched depth first. The seat needs one card that holds, and a rival one that fails.
    """
    me, view, sure = row[at.TURN], line[1], 0
    copy_row(row, view)
    view[at.VIEWER] = me
    copy_row(view, line[0])
    write_possible(view, line[2], line[0, at.HAND : at.HAND + 4])  # by the plays so far, and the seat's pass
    line[0, at.HAND + me] = own_hand(row)
    while cards:
        first, depth = cards & -cards, 0
        cards ^= first
        untried[0] = first
        for _ in range(_MOST_STEPS):
            if untried[depth]:
                card, after = _most_testing(line[depth], untried[depth]), line[depth + 1]
                untried[depth] &= ~_run_from(line[depth], card)
                verdict = _try(goal, line[depth], card, after)
                if verdict == _OPEN:
                    depth += 1
                    untried[depth] = after[at.LEGAL] if after[at.TURN] == me else own_hand(after)
                    continue
            else:
                verdict = _FAILS if line[depth, at.TURN] == me else _HOLDS
                depth -= 1
            while depth >= 0 and (line[depth, at.TURN] == me) == (verdict == _HOLDS):
                depth -= 1  # whoever plays here has found its card
            if depth < 0:
                sure |= first * (verdict == _HOLDS)
                break
    return sure


@inlined
def _try(goal: int, row: Row, card: int, after: Row) -> int:
    me = row[at.VIEWER]
    if goal == MOON and row[at.TURN] == me and cashes_a_moon(row, card):
        return _HOLDS
    _play(row, card, after)
    if not _can_be_dealt(after):
        return _HOLDS  # the rival cannot play that card
    if goal == EXIT:
        return _HOLDS if after[at.BEST_SEAT] != me else _OPEN if after[at.TRICK] else _FAILS
    return _FAILS if not can_shoot(after, me) else _OPEN if points_left(after) else _HOLDS


@inlined
def _play(row: Row, card: int, after: Row) -> None:
    """Play the card, and take from its seat those with which it would not have been legal."""
    copy_row(row, after)
    suspects = own_hand(row) * (row[at.TURN] != row[at.VIEWER])
    while suspects:
        other = suspects & -suspects
        suspects ^= other
        if not holds(legal_plays(row, other | 1 << card), card):
            after[at.HAND + row[at.TURN]] ^= other
    move(after, card)
    for seat in range(4):
        after[at.HAND + seat] &= ~(1 << card)


@inlined
def _can_be_dealt(row: Row) -> bool:
    """Say whether every group of rivals may hold enough cards to fill its hands (Hall's condition)."""
    for group in range(1, 8):
        cards = places = 0
        for rival in range(3):
            if holds(group, rival):
                seat = row[at.VIEWER] + 1 + rival & 3
                cards |= row[at.HAND + seat]
                places += hand_size(row) - count(row[at.PLAYED + seat])
        if count(cards) < places:
            return False
    return True


@inlined
def _most_testing(row: Row, cards: int) -> int:
    """Choose what a rival tries first: to take the trick, to put a point on another's, or to play low."""
    if row[at.TRICK]:
        is_ours = row[at.BEST_SEAT] == row[at.VIEWER]
        cards = cards & (above(row[at.BEST_CARD]) if is_ours else at.PENALTY_CARDS) or cards
    rank = at.ALL_TWOS
    while not cards & rank:
        rank <<= 1
    return lowest(cards & rank)


@inlined
def _run_from(row: Row, card: int) -> int:
    """Return the card, with the next higher ones for which the same search would do."""
    if row[at.TURN] != row[at.VIEWER] and (not row[at.TRICK] or holds(above(row[at.BEST_CARD]), card)):
        return 1 << card  # its rank decides which rival takes the trick
    alike, live = above(card) * (card != at.QUEEN) & ~at.QUEEN_BIT, row[at.TRICK]
    for seat in range(4):
        hand = row[at.HAND + seat]
        alike &= hand if holds(hand, card) else ~hand
        live |= hand
    walls = live & above(card) & ~alike
    return int(1 << card | alike & (walls & -walls) - 1)


@inlined
def wins_the_trick(row: Row, card: int) -> bool:
    if row[at.TRICK] and not holds(above(row[at.BEST_CARD]), card):
        return False
    return unseen(row) & above(card) == 0 or followers(row, suit_of(card)) == 0


@helper
def cashes_a_moon(row: Row, card: int) -> bool:
    """Say, with no search, whether the seat wins this trick and has plain winners until no point is left."""
    if not wins_the_trick(row, card):
        return False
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
