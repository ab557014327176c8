"""Turns positions into the inputs of our networks."""

from typing import NamedTuple

import numpy as np

from hearts_agents.kernels import features
from hearts_env.kernels import layout as at

# The names under which exported policies ask for their inputs, with and without memory of past tricks.
ENCODINGS = {True: features.ENCODING, False: f"{features.ENCODING}-forgetful"}


class Encoded(NamedTuple):
    tables: at.Bytes  # (positions, TABLE_FEATURES)
    suits: at.Bytes  # (positions, 4, SUIT_FEATURES)
    cards: at.Bytes  # (legal cards, CARD_FEATURES), position by position in order of id
    owners: at.Ints  # (legal cards,): 4 * position + suit


def forgetting(rows: at.Rows) -> at.Rows:
    """Return positions as one who counts no cards recalls them: of past tricks, who took any, and Q♠ and J♦."""
    famous = at.QUEEN_BIT | at.JACK_BIT
    vague, taken = rows.copy(), rows[:, at.TAKEN : at.TAKEN + 4]
    vague[:, at.PLAYED : at.PLAYED + 4] = 0
    vague[:, at.TAKEN : at.TAKEN + 4] = taken & famous | (taken != 0)
    vague[:, [at.LEADS, at.DISCARDS, at.DUCKS, at.VOIDS]] = 0
    vague[:, at.GONE] &= rows[:, at.TRICK] | famous
    vague[rows[:, at.PHASE] != at.PASSING, at.PASSED : at.PASSED + 4] = 0
    return vague


def encode(rows: at.Rows, *, memory: bool = True, padded: bool = False) -> Encoded:
    """Encode positions for the seats to act.

    Padding rounds the sizes up, since torch compiles and keeps a kernel for each size that it meets.
    The padding cards belong to an extra position after the real ones.
    """
    positions, cards = len(rows), int(np.bitwise_count(rows[:, at.LEGAL]).sum())
    if padded:
        positions, cards = _round_up(positions + 1), _round_up(cards)
    encoded = Encoded(
        np.zeros((positions, features.TABLE_FEATURES), np.int8),
        np.zeros((positions, 4, features.SUIT_FEATURES), np.int8),
        np.zeros((cards, features.CARD_FEATURES), np.int8),
        np.full(cards, 4 * len(rows), np.int64),
    )
    features.encode(rows if memory else forgetting(rows), *encoded)
    return encoded


def _round_up(size: int) -> int:
    step = max(64, 1 << max(size.bit_length() - 4, 0))
    return -(-size // step) * step
