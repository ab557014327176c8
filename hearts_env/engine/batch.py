"""Entry points for many tables. `chosen` lists the indices of the tables to work on."""

from hearts_env.engine import hiding, observing
from hearts_env.engine import layout as at
from hearts_env.engine.compiler import kernel
from hearts_env.engine.layout import Bytes, Flags, Floats, Ints, Rows
from hearts_env.engine.play import dealing, moves, stepping
from hearts_env.engine.play.facts import is_over
from hearts_env.engine.primitives.bits import count, holds, nth
from hearts_env.engine.primitives.prefetch import prefetch
from hearts_env.engine.primitives.splitmix import draw, under

ALL_LEGAL = -1

_TABLES_AHEAD = 16


@kernel
def spread_seed(seed: int, first: int, seeds: Ints) -> None:
    """Fill `seeds` with independent seeds, numbered from `first`."""
    key = dealing.next_seed(seed)
    for index in range(len(seeds)):
        seeds[index] = draw(key, first + index)


@kernel
def start(tables: Rows, seeds: Ints, hand_numbers: Ints) -> None:
    """Start a game at every table; a negative hand number is drawn from the seed."""
    for index in range(len(tables)):
        seed, number = seeds[index], hand_numbers[index]
        dealing.start_game(tables[index], seed, number if number >= 0 else dealing.lone_hand_number(seed))


@kernel
def restart(tables: Rows, chosen: Ints, lone_hands: bool) -> None:
    for index in chosen:
        dealing.restart(tables[index], lone_hands)


@kernel
def next_hands(tables: Rows, chosen: Ints) -> None:
    for index in chosen:
        dealing.next_hand(tables[index])


@kernel
def first_illegal(tables: Rows, chosen: Ints, cards: Ints) -> int:
    """Return the position in `cards` of the first that cannot be played, or ALL_LEGAL."""
    for position, index in enumerate(chosen):
        card = cards[position]
        if not (0 <= card < 52 and holds(tables[index, at.LEGAL], card)):
            return position
    return ALL_LEGAL


@kernel
def move(tables: Rows, chosen: Ints, cards: Ints) -> None:
    for position, index in enumerate(chosen):
        moves.move(tables[index], cards[position])


@kernel
def step(
    tables: Rows,
    chosen: Ints,
    cards: Ints,
    spec: tuple[bool, int, bool],
    last_hands: Ints,
    paid: Ints,
    rewards: Floats,
    ended: Flags,
) -> None:
    """Move, pay, and deal on within a game. `rewards` and `ended` have a row for each of `chosen`."""
    for position, index in enumerate(chosen):
        prefetch(tables[chosen[min(position + _TABLES_AHEAD, len(chosen) - 1)]])
        table = tables[index]
        stepping.step(table, cards[position], spec, last_hands[index], paid[index], rewards[position])
        ended[position] = is_over(table)


@kernel
def views(tables: Rows, chosen: Ints, seats: Ints, out: Rows) -> None:
    for position, index in enumerate(chosen):
        hiding.write_view(tables[index], seats[position], out[position])


@kernel
def observe(tables: Rows, seats: Ints, observations: Floats, masks: Bytes) -> None:
    for index in range(len(tables)):
        observing.write_observation(tables[index], seats[index], observations[index])
        observing.write_mask(tables[index], seats[index], masks[index])


@kernel
def masks(tables: Rows, seats: Ints, out: Bytes) -> None:
    for index in range(len(tables)):
        observing.write_mask(tables[index], seats[index], out[index])


@kernel
def states(tables: Rows, out: Floats) -> None:
    for index in range(len(tables)):
        observing.write_state(tables[index], out[index])


@kernel
def random_cards(tables: Rows, seed: int, cards: Ints) -> None:
    for index in range(len(tables)):
        legal = tables[index, at.LEGAL]
        cards[index] = nth(legal, under(draw(seed, index), count(legal)))


@kernel
def play_out_randomly(tables: Rows, seed: int) -> None:
    """Finish every table's hand with uniform legal cards.

    A few tables advance in turn, so that the CPU overlaps their moves while they stay in its cache.
    """
    for first in range(0, len(tables), 16):
        for turn in range(64):
            for index in range(first, min(first + 16, len(tables))):
                table = tables[index]
                legal = table[at.LEGAL]
                if legal:
                    bits = draw(seed, (table[at.HAND_NUMBER] << 32) + 64 * index + turn)
                    moves.move(table, nth(legal, under(bits, count(legal))))
