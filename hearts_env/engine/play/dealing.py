"""Deals, and the start of hands and games. A seed's deals are part of the file formats."""

from hearts_env.engine import layout as at
from hearts_env.engine.compiler import helper, inlined
from hearts_env.engine.layout import Row
from hearts_env.engine.play.facts import deck, hand_size
from hearts_env.engine.play.moves import start_play
from hearts_env.engine.primitives.splitmix import LOW_32, draw, under

# Positions in a seed's stream. Hand number n is dealt from position n.
_FIRST_DEALER, _LONE_HAND_NUMBER, _NEXT_SEED = -2, -3, -4
_EVERY_CYCLE = 12  # a multiple of the length of every passing cycle
_EACH_LANE = 1 | 1 << 16 | 1 << 32


@inlined
def lone_hand_number(seed: int) -> int:
    return under(draw(seed, _LONE_HAND_NUMBER), _EVERY_CYCLE)


@inlined
def next_seed(seed: int) -> int:
    return draw(seed, _NEXT_SEED)


@helper
def start_game(table: Row, seed: int, hand_number: int) -> None:
    """Start from totals of 0, under the rules that the table already holds."""
    table[at.SEED] = seed
    table[at.HAND_NUMBER] = hand_number
    table[at.DEALER] = under(draw(seed, _FIRST_DEALER), 4) + hand_number & 3
    for seat in range(4):
        table[at.TOTAL + seat] = 0
    _deal(table)
    open_hand(table)


@helper
def restart(table: Row, lone_hands: bool) -> None:
    """Start a new episode from the seed that follows the table's last."""
    seed = next_seed(table[at.SEED])
    start_game(table, seed, lone_hand_number(seed) if lone_hands else 0)


@helper
def next_hand(table: Row) -> None:
    table[at.HAND_NUMBER] += 1
    table[at.DEALER] = table[at.DEALER] + 1 & 3
    _deal(table)
    open_hand(table)


@helper
def open_hand(table: Row) -> None:
    """Begin the pass or the play with the cards in HAND, forgetting the rest of the last hand."""
    for field in range(at.PASSED, at.HAND_FIELDS):
        table[field] = 0
    table[at.SHOOTER] = at.NOBODY
    cycle = table[at.PASS_CYCLE]
    table[at.PASS_OFFSET] = (1, 3, 2, 0)[table[at.HAND_NUMBER] % cycle] if cycle else 0
    if table[at.PASS_OFFSET]:
        table[at.PHASE], table[at.TURN], table[at.LEGAL] = at.PASSING, 0, table[at.HAND]
    else:
        start_play(table)


@helper
def _deal(table: Row) -> None:
    """Give each card a random free place, where the places of seat 0 come first, then seat 1's, and so on.

    Three 16-bit lanes of one word are worked at once: lane n stands for the seats from 0 to n.
    """
    key, size = draw(table[at.SEED], table[at.HAND_NUMBER]), hand_size(table)
    free, left = size * (1 | 2 << 16 | 3 << 32), 4 * size
    cards_to_0 = cards_to_1 = cards_to_2 = bits = 0
    for suit in range(4):
        ranks = 0
        for rank in range(13 - size, 13):
            # Two choices from 32 bits keep the bias under one in a million.
            bits = ((bits if left & 1 else draw(key, left)) & LOW_32) * left
            gets_card = free + (63 - (bits >> 32)) * _EACH_LANE >> 6 & _EACH_LANE  # place < free
            free, ranks, left = free - gets_card, ranks | gets_card << rank, left - 1
        cards_to_0 |= (ranks & at.ONE_SUIT) << 13 * suit
        cards_to_1 |= (ranks >> 16 & at.ONE_SUIT) << 13 * suit
        cards_to_2 |= ranks >> 32 << 13 * suit
    table[at.HAND + 0] = cards_to_0
    table[at.HAND + 1] = cards_to_1 ^ cards_to_0
    table[at.HAND + 2] = cards_to_2 ^ cards_to_1
    table[at.HAND + 3] = deck(table) ^ cards_to_2
