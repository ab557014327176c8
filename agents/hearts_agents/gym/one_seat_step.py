"""The step of the one-seat environments. Random seats play in place: a view would cost more than the move.

`random_seats` is a bit set, and `paid` and `rewards` have a row of four for each table.
"""

from hearts_agents.compiler import kernel
from hearts_env.engine import count, draw, holds, inlined, is_over, nth, restart, step, under
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Flags, Floats, Ints, Row, Rows

LEARNER = 0
ALL_TAKEN = -1

_RANDOM_PLAY = -100  # a position in a table's stream that dealing does not use


@inlined
def _random_card(table: Row) -> int:
    """Draw from the table's own seed, so that a table plays alike in any batch."""
    move = 64 * table[at.HAND_NUMBER] + table[at.PASS_COUNT] + table[at.PLAY_COUNT]
    bits = draw(draw(table[at.SEED], _RANDOM_PLAY), move)
    return nth(table[at.LEGAL], under(bits, count(table[at.LEGAL])))


@kernel
def first_refused(tables: Rows, cards: Ints, replaces_illegal: bool) -> int:
    """Return the first live table whose card cannot be taken, or ALL_TAKEN."""
    for index, card in enumerate(cards):
        taken = 0 <= card < 52 and (replaces_illegal or holds(tables[index, at.LEGAL], card))
        if not (taken or is_over(tables[index])):
            return index
    return ALL_TAKEN


@kernel
def play_learner(
    tables: Rows, cards: Ints, spec: tuple[bool, int, bool], paid: Ints, rewards: Floats, replaced: Flags
) -> None:
    """Restart each finished table. At the others play the card or, if it is illegal, a random one."""
    for index, card in enumerate(cards):
        table = tables[index]
        if is_over(table):
            restart(table, spec[0])
            continue
        replaced[index] = not holds(table[at.LEGAL], card)
        step(table, _random_card(table) if replaced[index] else card, spec, paid[index], rewards[index])


@kernel
def play_bots(
    tables: Rows, chosen: Ints, cards: Ints, spec: tuple[bool, int, bool], paid: Ints, rewards: Floats
) -> None:
    for position, index in enumerate(chosen):
        step(tables[index], cards[position], spec, paid[index], rewards[index])


@kernel
def play_random_seats(
    tables: Rows,
    chosen: Ints,
    random_seats: int,
    spec: tuple[bool, int, bool],
    paid: Ints,
    rewards: Floats,
    waiting: Ints,
) -> int:
    """List in `waiting` the tables where another bot is then to act, and return how many they are."""
    listed = 0
    for index in chosen:
        table = tables[index]
        while table[at.LEGAL] and holds(random_seats, table[at.TURN]):
            step(table, _random_card(table), spec, paid[index], rewards[index])
        if table[at.LEGAL] and table[at.TURN] != LEARNER:
            waiting[listed] = index
            listed += 1
    return listed
