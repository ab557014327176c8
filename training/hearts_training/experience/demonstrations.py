"""Recorded hands for cloning. They wait in a nameless temporary file, so memory stays flat."""

import tempfile
import zlib
from collections.abc import Sequence

import numpy as np

from hearts_env import FileError, HeartsError, Rules, records
from hearts_env.checks import short_repr, suggestion
from hearts_env.engine import batch, row_of
from hearts_env.engine import layout as at
from hearts_env.records.arrays import seats_of
from hearts_training.config.schema import CloneConfig
from hearts_training.models.actors import legal_counts

_HAND = np.dtype([("start", np.int64, at.ROW_SIZE), ("actions", np.int8, 12 + 52), ("shown", np.bool_, 4)])


class Demonstrations:
    def __init__(self) -> None:
        self._file, self._count = tempfile.TemporaryFile(buffering=0), 0  # noqa: SIM115

    def __len__(self) -> int:
        return self._count

    def append(self, record: records.HandRecord, seats: Sequence[int]) -> None:
        hand = np.zeros((), _HAND)
        hand["start"], hand["actions"][: len(record.actions)] = row_of(record.replay(0)), record.actions
        hand["shown"][list(seats)] = True
        try:
            self._file.write(hand.tobytes())
        except OSError as error:
            raise FileError(f"cannot write to {tempfile.gettempdir()}: {error.strerror}") from None
        self._count += 1

    def decisions(self, numbers: Sequence[int]) -> tuple[at.Rows, at.Ints]:
        """Replay some hands, and return the positions in which a shown seat had a choice, with its cards."""
        hands = np.frombuffer(b"".join(map(self._read, numbers)), _HAND)
        rows, live, steps = hands["start"].copy(), np.arange(len(hands)), []
        for actions in hands["actions"].T:
            live = live[rows[live, at.LEGAL] != 0]
            before, cards = rows[live], actions[live].astype(np.int64)
            shown = hands["shown"][live, before[:, at.TURN]] & (legal_counts(before) > 1)
            steps.append((before[shown], cards[shown]))
            batch.move(rows, live, cards)
        positions, chosen = map(np.concatenate, zip(*steps, strict=True))
        return positions, chosen

    def close(self) -> None:
        self._file.close()

    def _read(self, number: int) -> bytes:
        self._file.seek(number * _HAND.itemsize)
        return self._file.read(_HAND.itemsize)


def read_demonstrations(config: CloneConfig, rules: Rules) -> tuple[Demonstrations, Demonstrations]:
    """Return the hands to train on and those held out. All plays of one deal fall on the same side."""
    if not config.records:
        raise HeartsError("cloning needs hands to learn from: --set clone.records=FILE.jsonl")
    training, held_out, names = Demonstrations(), Demonstrations(), set[str]()
    assumed = None if rules == Rules() else rules  # by default a trajectory is OpenSpiel's own game
    for path in config.records:
        for record in records.read(path, assumed):
            if seats := seats_of(record, config.player or None):
                (held_out if _is_held_out(record, config.held_out) else training).append(record, seats)
            elif len(names) < 20:
                names.update(record.players)
    if not len(training) + len(held_out):
        others = suggestion(config.player, sorted(names))
        raise HeartsError(f"clone.player: no seat was played by {short_repr(config.player)}; {others}")
    if not len(training):
        raise HeartsError(f"all {len(held_out)} hands are held out; give more, or lower clone.held_out")
    return training, held_out


def _is_held_out(record: records.HandRecord, share: float) -> bool:
    deal = bytes(card for hand in sorted(map(sorted, record.hands)) for card in hand)  # whoever sat where
    return zlib.crc32(deal) < share * 2**32
