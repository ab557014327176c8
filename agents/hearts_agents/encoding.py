"""Turns positions into the inputs of our networks."""

from typing import NamedTuple

import numpy as np

from hearts_agents.kernels import clues, features
from hearts_env.kernels import layout as at

# The names under which exported policies ask for their inputs, with and without memory of past tricks.
ENCODINGS = {True: features.ENCODING, False: f"{features.ENCODING}-forgetful"}


class Encoded(NamedTuple):
    tables: at.Bytes  # (positions, TABLE_FEATURES)
    suits: at.Bytes  # (positions, 4, SUIT_FEATURES)
    cards: at.Bytes  # (legal cards, CARD_FEATURES), position by position in order of id
    owners: at.Ints  # (legal cards,): 4 * position + suit


def forgetting(rows: at.Rows) -> at.Rows:
    """Return positions with the past forgotten, but for who has taken a trick, Q♠ or J♦."""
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
    encoded = _blank(rows[:, at.LEGAL], features.CARD_FEATURES, padded)
    features.encode(rows if memory else forgetting(rows), *encoded)
    return encoded


def encode_clues(rows: at.Rows, *, padded: bool = False) -> Encoded:
    """Encode views of seats to play for the belief network: the cards are those that they cannot see."""
    encoded = _blank(unseen_cards(rows), clues.CLUE_FEATURES, padded)
    clues.encode_clues(rows, *encoded, np.empty(at.ROW_SIZE, np.int64), np.empty(4, np.int64))
    return encoded


def unseen_cards(rows: at.Rows) -> at.Ints:
    deck = np.where(rows[:, at.OPTIONS] & at.SMALL_DECK, at.SMALL_CARDS, at.CLASSIC_CARDS)
    own: at.Ints = rows[np.arange(len(rows)), at.HAND + rows[:, at.TURN]]
    return np.asarray(deck & ~(own | rows[:, at.GONE]))


def _blank(card_sets: at.Ints, card_features: int, padded: bool) -> Encoded:
    positions, cards = len(card_sets), int(np.bitwise_count(card_sets).sum())
    if padded:
        positions, cards = _round_up(positions + 1), _round_up(cards)
    return Encoded(
        np.zeros((positions, features.TABLE_FEATURES), np.int8),
        np.zeros((positions, 4, features.SUIT_FEATURES), np.int8),
        np.zeros((cards, card_features), np.int8),
        np.full(cards, 4 * len(card_sets), np.int64),
    )


def _round_up(size: int) -> int:
    step = max(64, 1 << max(size.bit_length() - 4, 0))
    return -(-size // step) * step
