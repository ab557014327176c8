"""Recorded hands to learn from. They wait in a nameless temporary file, so memory stays flat."""

import math
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from hearts_env import FileError, HeartsError, Rules, records
from hearts_env.checks import short_repr, suggestion
from hearts_env.engine import batch as engine
from hearts_env.engine import layout as at
from hearts_env.engine import row_of
from hearts_env.records.arrays import seats_of
from hearts_training.batch import Batch, legal_counts
from hearts_training.distributed.hardware import Hardware

_HAND = np.dtype([("start", np.int64, at.ROW_SIZE), ("actions", np.int8, 12 + 52), ("shown", np.bool_, 4)])
_HANDS_A_PART = 32


class Recordings:
    def __init__(self) -> None:
        self._file, self._count = tempfile.TemporaryFile(buffering=0), 0  # noqa: SIM115

    @staticmethod
    def split(
        paths: Iterable[str], player: str = "", held_out: float = 0.0, rules: Rules | None = None
    ) -> tuple["Recordings", "Recordings"]:
        """Return the hands to train on and those held out. All plays of one deal fall on the same side.

        With a `player`, only the seats of that name count. `rules` are for files that state none.
        """
        training, measured, names = Recordings(), Recordings(), set[str]()
        assumed = None if rules == Rules() else rules  # by default a trajectory is OpenSpiel's own game
        for path in paths:
            for record in records.read(path, assumed):
                if seats := seats_of(record, player or None):
                    (measured if _is_held_out(record, held_out) else training).append(record, seats)
                elif len(names) < 20:
                    names.update(record.players)
        if not len(training) + len(measured):
            raise HeartsError(
                f"no seat was played by {short_repr(player)}; {suggestion(player, sorted(names))}"
            )
        if not len(training):
            raise HeartsError(f"all {len(measured)} hands are held out; give more, or hold fewer out")
        return training, measured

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

    def shuffled(self, numbers: Iterable[int], seed: int) -> list[int]:
        """Visit every hand once an epoch, by a random stride, which needs no list as long as the files."""
        hands = []
        for epoch, place in (divmod(number, len(self)) for number in numbers):
            stride, start = map(int, np.random.default_rng([seed, epoch]).integers(len(self), size=2))
            while math.gcd(stride, len(self)) != 1:
                stride += 1
            hands.append((start + stride * place) % len(self))
        return hands

    def batches(self, most_hands: int, hardware: Hardware) -> Iterator[Batch]:
        """Yield the choices of up to `most_hands` hands, spread evenly over the files."""
        hands = range(0, len(self), math.ceil(len(self) / most_hands) or 1)
        for first in range(0, len(hands), _HANDS_A_PART):
            yield self.batch(hands[first : first + _HANDS_A_PART], hardware)

    def batch(self, numbers: Sequence[int], hardware: Hardware) -> Batch:
        """Replay some hands, and return the positions in which a shown seat had a choice, with its cards."""
        hands = np.frombuffer(b"".join(map(self._read, numbers)), _HAND)
        rows, live, steps = hands["start"].copy(), np.arange(len(hands)), []
        for actions in hands["actions"].T:
            live = live[rows[live, at.LEGAL] != 0]
            before, cards = rows[live], actions[live].astype(np.int64)
            shown = hands["shown"][live, before[:, at.TURN]] & (legal_counts(before) > 1)
            steps.append((before[shown], cards[shown]))
            engine.move(rows, live, cards)
        positions, chosen = map(np.concatenate, zip(*steps, strict=True))
        return Batch(positions, hardware, {"action": chosen.copy})

    def close(self) -> None:
        self._file.close()

    def _read(self, number: int) -> bytes:
        self._file.seek(number * _HAND.itemsize)
        return self._file.read(_HAND.itemsize)


def _is_held_out(record: records.HandRecord, share: float) -> bool:
    deal = bytes(card for hand in sorted(map(sorted, record.hands)) for card in hand)  # whoever sat where
    return zlib.crc32(deal) < share * 2**32
