"""Inputs that name each card, for payoffs that tell apart cards which the rules treat alike."""

from hearts_agents.compiler import kernel
from hearts_agents.networks.feature_writer import put_bits, put_choice
from hearts_env.engine import layout as at
from hearts_env.engine import lowest
from hearts_env.engine.layout import Bytes, Rows

TABLE_FEATURES, CARD_FEATURES = 6 * 52, 52


@kernel
def encode(rows: Rows, tables: Bytes, cards: Bytes) -> None:
    """Fill the last columns: the hand, the trick and what each seat has taken; and each legal card's id."""
    filled = 0
    for index in range(len(rows)):
        row, out = rows[index], tables[index]
        cursor = put_bits(out, len(out) - TABLE_FEATURES, row[at.HAND + row[at.TURN]], 52)
        cursor = put_bits(out, cursor, row[at.TRICK], 52)
        for place in range(4):
            cursor = put_bits(out, cursor, row[at.TAKEN + (row[at.TURN] + place & 3)], 52)
        legal = row[at.LEGAL]
        while legal:
            put_choice(cards[filled], cards.shape[1] - CARD_FEATURES, lowest(legal), 52)
            filled += 1
            legal &= legal - 1
