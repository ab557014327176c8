"""Random play for the one-seat environments, done in place because a view would cost more than the move."""

from hearts_agents.kernels import kernel
from hearts_env.kernels import dealing, moves
from hearts_env.kernels import layout as at
from hearts_env.kernels.bits import count, holds, nth
from hearts_env.kernels.chance import draw, under
from hearts_env.kernels.compiler import inlined
from hearts_env.kernels.layout import Flags, Floats, Ints, Row, Rows
from hearts_env.kernels.rewarding import add_rewards

LEARNER = 0

_RANDOM_PLAY = -100  # a position in a table's stream that dealing does not use


@inlined
def _random_card(table: Row) -> int:
    """Draw from the table's own seed, so that a table plays alike in any batch."""
    move = 64 * table[at.HAND_NUMBER] + table[at.PASS_COUNT] + table[at.PLAY_COUNT]
    bits = draw(draw(table[at.SEED], _RANDOM_PLAY), move)
    return nth(table[at.LEGAL], under(bits, count(table[at.LEGAL])))


@kernel
def replace_illegal(tables: Rows, chosen: Ints, cards: Ints, replaced: Flags) -> None:
    """Swap each card that may not be played for a random one that may. What is no card at all stays."""
    for position, index in enumerate(chosen):
        card = cards[position]
        if 0 <= card < 52 and not holds(tables[index, at.LEGAL], card):
            cards[position], replaced[index] = _random_card(tables[index]), True


@kernel
def play_random_seats(
    tables: Rows,
    chosen: Ints,
    random_seats: int,
    terms: tuple[bool, int, bool],
    paid: Ints,
    rewards: Floats,
    waiting: Ints,
) -> int:
    """Play for the seats in the bit set `random_seats`, adding to `rewards` (tables, 4).

    List in `waiting` the tables where another bot is then to act, and return how many they are.
    """
    lone_hands, reward_kind, dense = terms
    listed = 0
    for index in chosen:
        table = tables[index]
        while table[at.LEGAL] and holds(random_seats, table[at.TURN]):
            moves.move(table, _random_card(table))
            if table[at.TRICK] == 0:
                add_rewards(table, reward_kind, dense, paid[index], rewards[index])
            if table[at.PHASE] == at.HAND_OVER and not lone_hands:
                dealing.next_hand(table)
        if table[at.LEGAL] and table[at.TURN] != LEARNER:
            waiting[listed] = index
            listed += 1
    return listed
