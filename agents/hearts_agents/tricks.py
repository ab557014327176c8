"""The tricks of many finished hands, as arrays."""

from typing import NamedTuple

import numpy as np

from hearts_env.engine import layout as at


class Tricks(NamedTuple):
    """There are always 13. Those past the end of a shorter hand mean nothing."""

    cards: at.Ints  # (hand, trick, place in the trick)
    seats: at.Ints  # that played them
    takers: at.Ints  # (hand, trick)


def tricks_of(rows: at.Rows) -> Tricks:
    history = rows[:, at.HISTORY : at.HAND_FIELDS].astype("<i8").view(np.uint8)
    plays = history[:, :52].reshape(-1, 13, 4).astype(np.int64)  # a play is 64 * seat + card
    cards = plays & 63
    takers = (rows[:, None, at.TAKEN : at.TAKEN + 4] >> cards[:, :, :1] & 1).argmax(axis=2)
    return Tricks(cards, plays >> 6, takers)
