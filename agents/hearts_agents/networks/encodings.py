"""Turns positions into the inputs of our networks."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hearts_agents.networks import card_identity, suits_v1, suits_v2
from hearts_env.engine import layout as at


class Encoded(NamedTuple):
    tables: at.Bytes  # (positions, features)
    suits: at.Bytes  # (positions, 4, features)
    cards: at.Bytes  # (legal cards, features), position by position in order of id
    owners: at.Ints  # (legal cards,): 4 * position + suit


def forgetting(rows: at.Rows) -> at.Rows:
    """Return positions with the past forgotten, but for who has taken a trick, Q♠ or J♦."""
    scoring = at.QUEEN_BIT | at.JACK_BIT
    vague, taken = rows.copy(), rows[:, at.TAKEN : at.TAKEN + 4]
    vague[:, at.PLAYED : at.PLAYED + 4] = 0
    vague[:, at.TAKEN : at.TAKEN + 4] = taken & scoring | (taken != 0)
    vague[:, [at.LEADS, at.DISCARDS, at.DUCKS, at.VOIDS]] = 0
    vague[:, at.GONE] &= rows[:, at.TRICK] | scoring
    vague[rows[:, at.PHASE] != at.PASSING, at.PASSED : at.PASSED + 4] = 0
    return vague


class Widths(NamedTuple):
    table: int
    suit: int
    card: int


class Encoding(NamedTuple):
    """A released encoding never changes: new features get a new name."""

    name: str
    write: Callable[[at.Rows, at.Bytes, at.Bytes, at.Bytes, at.Ints], None]
    widths: Widths
    option_bits: int  # the rule options that it knows of

    def encode(self, rows: at.Rows, *, padded: bool = False) -> Encoded:
        """Encode positions for the seats to act."""
        encoded = blank(rows[:, at.LEGAL], self.widths, padded)
        self.write(rows, *encoded)
        return encoded

    def with_card_identity(self) -> "Encoding":
        """The new columns come last, so a network with zeros for their weights plays as it did."""

        def write(rows: at.Rows, tables: at.Bytes, suits: at.Bytes, cards: at.Bytes, owners: at.Ints) -> None:
            self.write(rows, tables, suits, cards, owners)
            card_identity.encode(rows, tables, cards)

        table, suit, card = self.widths
        widths = Widths(table + card_identity.TABLE_FEATURES, suit, card + card_identity.CARD_FEATURES)
        return Encoding(f"{self.name}-cards", write, widths, self.option_bits)


SUITS_V1 = Encoding(
    "suits-v1",
    suits_v1.encode,
    Widths(suits_v1.TABLE_FEATURES, suits_v1.SUIT_FEATURES, suits_v1.CARD_FEATURES),
    suits_v1.OPTION_BITS,
)
SUITS_V1_FORGETFUL = SUITS_V1._replace(
    name="suits-v1-forgetful", write=lambda rows, *arrays: suits_v1.encode(forgetting(rows), *arrays)
)
SUITS_V2 = Encoding(
    "suits-v2",
    suits_v2.encode,
    Widths(suits_v2.TABLE_FEATURES, suits_v2.SUIT_FEATURES, suits_v2.CARD_FEATURES),
    suits_v1.OPTION_BITS,
)
ENCODINGS = {
    encoding.name: encoding
    for plain in (SUITS_V1, SUITS_V1_FORGETFUL, SUITS_V2)
    for encoding in (plain, plain.with_card_identity())
}


def blank(card_sets: at.Ints, widths: Widths, padded: bool) -> Encoded:
    """Return zeroed arrays for positions with these cards to score.

    Padding rounds the sizes up, since torch compiles and keeps a kernel for each size that it meets.
    The padding cards belong to an extra position after the real ones.
    """
    positions, cards = len(card_sets), int(np.bitwise_count(card_sets).sum())
    if padded:
        positions, cards = padded_size(positions + 1), padded_size(cards)
    return Encoded(
        np.zeros((positions, widths.table), np.int8),
        np.zeros((positions, 4, widths.suit), np.int8),
        np.zeros((cards, widths.card), np.int8),
        np.full(cards, 4 * len(card_sets), np.int64),
    )


def padded_size(size: int) -> int:
    step = max(64, 1 << max(size.bit_length() - 4, 0))
    return -(-size // step) * step
