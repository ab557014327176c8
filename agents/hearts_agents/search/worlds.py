"""Builds worlds: whole tables, from a deal that fits a view."""

import numpy as np

from hearts_agents.compiler import kernel
from hearts_env.engine import (
    copy_row,
    draw,
    fraction,
    giver,
    helper,
    inlined,
    legal_plays,
    lowest,
    open_hand,
    receiver,
)
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Row, Rows

# How readily people pass each card, for guessing the passes that the viewer did not see.
_BY_RANK = np.array([1.0, 1, 1, 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7])
_PASS_ODDS = np.concatenate([_BY_RANK, _BY_RANK, _BY_RANK, [0.2] * 10, [25, 15, 15]])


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
def worlds_before_pass(view: Row, hands: Rows, worlds: Rows) -> None:
    """Write freshly dealt tables, at which the viewer has back any cards that it has chosen to pass."""
    me = view[at.VIEWER]
    for sample in range(len(worlds)):
        world = worlds[sample]
        copy_row(view, world)
        for seat in range(4):
            world[at.HAND + seat] = hands[sample, seat]
        world[at.HAND + me] |= view[at.PASSED + me]
        world[at.VIEWER] = 0
        open_hand(world)
