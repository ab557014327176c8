"""Finds runs: a seat's cards of one suit and worth, with no other live card between them."""

from hearts_agents.compiler import kernel
from hearts_agents.seat_facts import live_jack, unseen
from hearts_env.engine import above, holds, inlined, is_over, is_settled, lowest, move
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Ints, Row, Rows


@inlined
def lowest_run(row: Row, cards: int) -> int:
    """Return the lowest of some cards of the seat to play, with those of them that are in its run."""
    first, scoring = lowest(cards), at.QUEEN_BIT | live_jack(row)
    if holds(scoring, first):
        return 1 << first
    walls = (unseen(row) | row[at.TRICK]) & above(first)
    return int(1 << first | cards & ~scoring & above(first) & (walls & -walls) - 1)


@kernel
def run_around(row: Row, card: int) -> int:
    """Return the run of one of the legal cards."""
    cards = row[at.LEGAL] | 1 << card
    while not holds(lowest_run(row, cards), card):
        cards ^= lowest_run(row, cards)
    return lowest_run(row, cards)


@inlined
def _is_one_run(row: Row) -> bool:
    return bool(row[at.PHASE] == at.PLAYING and lowest_run(row, row[at.LEGAL]) == row[at.LEGAL])


@kernel
def skip_equivalent_cards(rows: Rows, chosen: Ints) -> int:
    """Do as `skip_to_decisions`, and play the lowest card too wherever the legal cards are one run."""
    waiting = 0
    for index in chosen:
        row = rows[index]
        while not is_over(row) and (_is_one_run(row) or is_settled(row)):
            move(row, lowest(row[at.LEGAL]))
        if not is_over(row):
            chosen[waiting] = index
            waiting += 1
    return waiting
