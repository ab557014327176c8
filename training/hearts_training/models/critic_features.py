"""The critic's extra inputs: where the hidden cards really are. Policies never see these."""

from hearts_agents.networks.feature_writer import close_up, put_bits, put_counts, put_flags
from hearts_agents.networks.suits_v1 import write_table
from hearts_agents.seat_facts import live_jack
from hearts_env.engine import above, below, count, deck, giver, helper, highest, lowest, suit_cards, suit_of
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Bytes, Row, Rows
from hearts_training.compiler import kernel

CRITIC_FEATURES = 96


@kernel
def encode_critic_features(rows: Rows, suits: Bytes) -> None:
    for index in range(len(rows)):
        for suit in range(4):
            write_suit(rows[index], suit, suits[index, suit])


@kernel
def encode_tables(rows: Rows, tables: Bytes) -> None:
    """Write the public facts, for a critic that shares no trunk."""
    for index in range(len(rows)):
        write_table(rows[index], tables[index])


@helper
def write_suit(row: Row, suit: int, out: Bytes) -> int:
    live, best = deck(row) & suit_cards(suit) & ~row[at.GONE], row[at.BEST_CARD]
    special = at.QUEEN_BIT | live_jack(row)
    led = row[at.TRICK] != 0 and suit_of(best) == suit
    cursor = 0
    for place in range(4):
        seat = row[at.TURN] + place & 3
        on_their_way = row[at.PASSED + giver(row, seat)] if row[at.PHASE] == at.PASSING else 0
        held = (row[at.HAND + seat] | on_their_way) & live
        tops = count(held >> highest(live ^ held)) if live ^ held else count(held)
        floor = count(live & ~held & below(lowest(held))) if held else 0
        cursor = put_bits(out, cursor, close_up(held, live), 13)
        cursor = put_counts(out, cursor, 5, (count(held), tops, floor))
        cursor = put_flags(out, cursor, (held == 0, count(held) == 1, count(held) == 2, held & special != 0))
        waits = led and place < 4 - (row[at.PLAY_COUNT] & 3)
        can_duck, can_top = waits and held & below(best) != 0, waits and held & above(best) != 0
        cursor = put_flags(out, cursor, (waits and held == 0, can_duck, can_top, can_top and not can_duck))
    return cursor
