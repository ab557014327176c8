"""A recorded hand as one seat's episode, just as the one-seat environment would have given it."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hearts_env.engine import EpisodeSpec, single
from hearts_env.engine import layout as at
from hearts_env.observation import OBSERVATION_SIZE
from hearts_env.records.hands import HandRecord


class Episode(NamedTuple):
    """`observations` and `masks` have one row more than the rest: what the seat sees at the end."""

    seat: int
    observations: at.Floats
    masks: at.Bytes
    actions: at.Ints
    rewards: at.Floats  # all that the seat earns from a card until its next


def episodes_of(record: HandRecord, seats: Sequence[int], spec: EpisodeSpec) -> list[Episode]:
    steps = len(record.actions) // 4
    observations = np.empty((4, steps + 1, OBSERVATION_SIZE), np.float32)
    masks, actions = np.empty((4, steps + 1, 52), np.int8), np.empty((4, steps), np.int64)
    rewards, paid, taken = np.zeros((4, steps), np.float32), np.zeros(4, np.int64), np.zeros(4, np.int64)
    table = record.replay(0)
    for card in record.actions:
        seat, step = table.turn, taken[table.turn]
        if seat in seats:
            single.observe(table._row, seat, observations[seat, step], masks[seat, step])
        actions[seat, step] = card
        taken[seat] += 1
        table.play(card)
        if table.hand_over or (spec.dense and not table.passing):
            single.pay_and_deal(table._row, spec[:], record.hand_number, paid, due := np.zeros(4))
            rewards[np.arange(4), taken - 1] += due
    for seat in seats:
        single.observe(table._row, seat, observations[seat, steps], masks[seat, steps])
    return [Episode(seat, observations[seat], masks[seat], actions[seat], rewards[seat]) for seat in seats]


def deal_id(record: HandRecord) -> int:
    """Return a number that follows from the cards as dealt, whichever seats held them."""
    cards = bytes(card for hand in sorted(map(sorted, record.hands)) for card in hand)
    return int.from_bytes(hashlib.sha256(cards).digest()[:8]) >> 1
