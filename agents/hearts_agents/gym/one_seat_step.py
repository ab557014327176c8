"""The step of the one-seat environments. Random seats play in place: a view would cost more than the move.

`random_seats` is a bit set. Each table has a cell of `ended` and `last_hands`, a row of `paid` and `rewards`.
"""

from hearts_agents.compiler import kernel
from hearts_env.engine import count, draw, holds, inlined, nth, step, under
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
def first_refused(tables: Rows, ended: Flags, cards: Ints, replaces_illegal: bool) -> int:
    """Return the first live table whose card cannot be taken, or ALL_TAKEN."""
    for index, card in enumerate(cards):
        taken = 0 <= card < 52 and (replaces_illegal or holds(tables[index, at.LEGAL], card))
        if not (taken or ended[index]):
            return index
    return ALL_TAKEN


@kernel
def play_learner(
    tables: Rows,
    ended: Flags,
    cards: Ints,
    spec: tuple[bool, int, bool],
    last_hands: Ints,
    paid: Ints,
    rewards: Floats,
    replaced: Flags,
) -> None:
    """At each live table play the card or, if it is illegal, a random one."""
    for index, card in enumerate(cards):
        table = tables[index]
        if not ended[index]:
            replaced[index] = not holds(table[at.LEGAL], card)
            played = _random_card(table) if replaced[index] else card
            step(table, played, spec, last_hands[index], paid[index], rewards[index])


@kernel
def play_bots(
    tables: Rows,
    chosen: Ints,
    cards: Ints,
    spec: tuple[bool, int, bool],
    last_hands: Ints,
    paid: Ints,
    rewards: Floats,
) -> None:
    for position, index in enumerate(chosen):
        step(tables[index], cards[position], spec, last_hands[index], paid[index], rewards[index])


@kernel
def play_random_seats(
    tables: Rows,
    chosen: Ints,
    random_seats: int,
    spec: tuple[bool, int, bool],
    last_hands: Ints,
    paid: Ints,
    rewards: Floats,
    waiting: Ints,
) -> int:
    """List in `waiting` the tables where another bot is then to act, and return how many they are."""
    listed = 0
    for index in chosen:
        table = tables[index]
        while table[at.LEGAL] and holds(random_seats, table[at.TURN]):
            step(table, _random_card(table), spec, last_hands[index], paid[index], rewards[index])
        if table[at.LEGAL] and table[at.TURN] != LEARNER:
            waiting[listed] = index
            listed += 1
    return listed
