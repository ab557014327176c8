"""Records as arrays, for imitation learning."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from hearts_env.checks import short_repr, suggestion
from hearts_env.engine import layout as at
from hearts_env.engine import single
from hearts_env.errors import HeartsError
from hearts_env.observation import OBSERVATION_SIZE
from hearts_env.records.hands import HandRecord, each_record
from hearts_env.records.reading import read
from hearts_env.records.schema import plain_record

MAX_DECISIONS = 1_000_000


def to_arrays(
    records: str | Path | Iterable[HandRecord], player: str | None = None
) -> tuple[at.Floats, at.Bytes, at.Ints]:
    """Return (observations, masks, actions) of a file or of some hands: every seat's, or one player's."""
    names: set[str] = set()
    hands, size = [], 0
    for record in (
        read(records) if isinstance(records, str | Path) else map(plain_record, each_record(records))
    ):
        names.update(record.players)
        if seats := seats_of(record, player):
            hands.append((record, seats))
            size += len(record.actions) // 4 * len(seats)
        if size > MAX_DECISIONS:
            raise HeartsError(
                f"at most {MAX_DECISIONS:,} decisions fit in one call; take fewer hands at a time"
            )
    if names and not hands:
        raise HeartsError(
            f"no seat was played by {short_repr(player)}; {suggestion(player, sorted(names)[:20])}"
        )

    observations = np.empty((size, OBSERVATION_SIZE), np.float32)
    masks, actions, filled = np.empty((size, 52), np.int8), np.empty(size, np.int64), 0
    for record, seats in hands:
        table = record.replay(0)
        for card in record.actions:
            if table.turn in seats:
                single.observe(table._row, table.turn, observations[filled], masks[filled])
                actions[filled] = card
                filled += 1
            table.play(card)
    return observations, masks, actions


def seats_of(record: HandRecord, player: str | None) -> list[int]:
    """Return the seats that a player had, or all four for None."""
    wanted = None if player is None else _tidy(str(player))
    return [seat for seat, name in enumerate(record.players) if wanted in (None, _tidy(name))]


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip())  # macOS keeps a file name's accents apart
