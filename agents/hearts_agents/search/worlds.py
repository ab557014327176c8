"""Deals the hidden cards in ways that fit a view. A world is a whole table built from such a deal."""

import numpy as np
from numpy.typing import NDArray

from hearts_agents.compiler import kernel
from hearts_env.engine import (
    copy_row,
    count,
    deck,
    draw,
    fraction,
    giver,
    hand_size,
    helper,
    highest,
    holds,
    inlined,
    legal_plays,
    lowest,
    lowest_club,
    move,
    open_hand,
    option,
    play_at,
    receiver,
    start_play,
)
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Ints, Row, Rows

Counts = NDArray[np.float64]

# How readily people pass each card, for guessing the passes that the viewer did not see.
_BY_RANK = np.array([1.0, 1, 1, 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7])
_PASS_ODDS = np.concatenate([_BY_RANK, _BY_RANK, _BY_RANK, [0.2] * 10, [25, 15, 15]])


@inlined
def _hidden(view: Row) -> int:
    me = view[at.VIEWER]
    in_transit = view[at.PASSED + me] * (view[at.PHASE] == at.PASSING)
    return int(deck(view) & ~(view[at.HAND + me] | view[at.GONE] | in_transit))


@helper
def rewind(view: Row, table: Row) -> None:
    """Write the view with every play taken back, to just after the pass."""
    copy_row(view, table)
    opener = play_at(table, 0)[0] if table[at.PLAY_COUNT] else table[at.TURN]
    for seat in range(4):
        table[at.HAND + seat] |= table[at.PLAYED + seat]
    for field in range(at.PLAYED, at.HAND_FIELDS):
        table[field] = 0
    start_play(table)
    table[at.TURN] = opener


@kernel
def possible_cards(view: Row, scratch: Row, possible: Ints) -> None:
    write_possible(view, scratch, possible)


@helper
def write_possible(view: Row, scratch: Row, possible: Ints) -> None:
    """Write which hidden cards each seat may hold, given every restriction that its plays obeyed."""
    me, hidden = view[at.VIEWER], _hidden(view)
    for seat in range(4):
        possible[seat] = hidden * (seat != me)
    if view[at.PHASE] == at.PASSING:
        return
    rewind(view, scratch)
    _pin(possible, receiver(view, me), view[at.PASSED + me])
    if not option(view, at.LEFT_OF_DEALER_OPENS):
        _pin(possible, scratch[at.TURN], 1 << lowest_club(view))
    for index in range(view[at.PLAY_COUNT]):
        seat, card = play_at(view, index)
        suspects = possible[seat]
        while suspects:
            other = suspects & -suspects
            suspects ^= other
            if not holds(legal_plays(scratch, other | 1 << card), card):
                possible[seat] ^= other
        move(scratch, card)


@inlined
def _pin(possible: Ints, holder: int, cards: int) -> None:
    for seat in range(4):
        if seat != holder:
            possible[seat] &= ~cards


@kernel
def sample_hands(view: Row, odds: Counts, seed: int, ways: Counts, hands: Rows) -> None:
    """Write deals of the right hand sizes, each as likely as the product of its `odds[seat, card]`.

    `ways[n, a, b]`, zeroed by the caller, sums the odds of the ways to place the `n` lowest hidden cards
    with `a` at the first other seat and `b` at the second. Drawing by those sums never hits a dead end.
    """
    me, hidden = view[at.VIEWER], _hidden(view)
    first, second, third = me + 1 & 3, me + 2 & 3, me + 3 & 3
    size_a, size_b = (
        hand_size(view) - count(view[at.PLAYED + first]),
        hand_size(view) - count(view[at.PLAYED + second]),
    )
    ways[0, 0, 0], rest = 1.0, hidden
    for n in range(count(hidden)):
        card = lowest(rest)
        rest &= rest - 1
        for a in range(size_a + 1):
            for b in range(size_b + 1):
                ways[n + 1, a + 1, b] += ways[n, a, b] * odds[first, card]
                ways[n + 1, a, b + 1] += ways[n, a, b] * odds[second, card]
                ways[n + 1, a, b] += ways[n, a, b] * odds[third, card]
    for sample in range(len(hands)):
        a, b, rest = size_a, size_b, hidden
        for seat in range(4):
            hands[sample, seat] = view[at.HAND + seat]
        for n in range(count(hidden) - 1, -1, -1):
            card = highest(rest)
            rest ^= 1 << card
            to_first = ways[n, a - 1, b] * odds[first, card] if a else 0.0
            to_second = ways[n, a, b - 1] * odds[second, card] if b else 0.0
            point = fraction(draw(seed, 64 * sample + n)) * ways[n + 1, a, b]
            holder = first if point < to_first else second if point < to_first + to_second else third
            hands[sample, holder] |= 1 << card
            a, b = a - (holder == first), b - (holder == second)


@kernel
def worlds_in_play(view: Row, hands: Rows, seed: int, worlds: Rows) -> None:
    """Write the view's table with `hands` in it, and a guess at the passes that the viewer did not see."""
    me = view[at.VIEWER]
    for sample in range(len(worlds)):
        world = worlds[sample]
        copy_row(view, world)
        for seat in range(4):
            world[at.HAND + seat] = hands[sample, seat]
        for seat in range(4):
            if view[at.PASS_OFFSET] and seat != me and seat != giver(view, me):
                taker = receiver(view, seat)
                after_pass = world[at.HAND + taker] | world[at.PLAYED + taker]
                world[at.PASSED + seat] = _guess_pass(after_pass, 3, draw(seed, 4 * sample + seat))
        _make_table(world, draw(seed, -1 - sample))


@kernel
def worlds_in_pass(view: Row, hands: Rows, seed: int, worlds: Rows) -> None:
    """Write the view's table with `hands` dealt, and a guess at what the others have chosen so far."""
    for sample in range(len(worlds)):
        world = worlds[sample]
        copy_row(view, world)
        for seat in range(4):
            if seat != view[at.VIEWER]:
                chosen, dealt = min(view[at.PASS_COUNT] - 3 * seat, 3), hands[sample, seat]
                world[at.PASSED + seat] = _guess_pass(dealt, chosen, draw(seed, 4 * sample + seat))
                world[at.HAND + seat] = dealt ^ world[at.PASSED + seat]
        _make_table(world, draw(seed, -1 - sample))


@inlined
def _make_table(world: Row, seed: int) -> None:
    """Fill in what a view blanks besides the cards: the seed of later deals, and another seat's choices."""
    hand = world[at.HAND + world[at.TURN]]
    world[at.LEGAL] = hand if world[at.PHASE] == at.PASSING else legal_plays(world, hand)
    world[at.SEED], world[at.VIEWER] = seed, 0


@helper
def _guess_pass(cards: int, size: int, seed: int) -> int:
    passed = 0
    for pick in range(size):
        rest, total, chosen = cards ^ passed, 0.0, 0
        while rest:
            total += _PASS_ODDS[lowest(rest)]
            if fraction(draw(seed, 64 * pick + lowest(rest))) * total < _PASS_ODDS[lowest(rest)]:
                chosen = rest & -rest
            rest &= rest - 1
        passed |= chosen
    return passed


@kernel
def worlds_before_pass(view: Row, hands: Rows, place: int, worlds: Rows) -> None:
    """Write freshly dealt tables, turned so that the viewer is the seat `place`."""
    me = view[at.VIEWER]
    turn = me - place
    for sample in range(len(worlds)):
        world = worlds[sample]
        copy_row(view, world)
        for seat in range(4):
            world[at.HAND + seat] = hands[sample, seat + turn & 3]
            world[at.TOTAL + seat] = view[at.TOTAL + (seat + turn & 3)]
        world[at.HAND + place] |= view[at.PASSED + me]
        world[at.DEALER], world[at.VIEWER] = view[at.DEALER] - turn & 3, 0
        open_hand(world)
