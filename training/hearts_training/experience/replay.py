"""Memories of earlier decisions. Put one in an algorithm's `kept`.

Every process stores the decisions of all, so one checkpoint serves any number of them.
"""

import numpy as np
import torch
from torch import Tensor, nn

from hearts_env import HeartsError
from hearts_env.checks import whole_number
from hearts_env.engine import layout as at
from hearts_training.batch import Batch, positions
from hearts_training.distributed.hardware import CPU
from hearts_training.distributed.process_group import ProcessGroup

_MOST_DECISIONS = 4_000_000  # a checkpoint may have 4 GiB
_NUMBERS = ("log_prob", "reward", "returns")


class Memory(nn.Module):
    moves: Tensor  # (capacity, words): the table, the card, and whatever a subclass adds
    numbers: Tensor  # (capacity, 3)
    added: Tensor

    def __init__(self, capacity: int, words: int) -> None:
        super().__init__()
        self.capacity = whole_number("a memory's capacity", capacity, 1, _MOST_DECISIONS)
        self.hardware, self.group = CPU, ProcessGroup()  # the learner sets these
        self.register_buffer("moves", torch.zeros(capacity, words, dtype=torch.int64))
        self.register_buffer("numbers", torch.zeros(capacity, len(_NUMBERS)))
        self.register_buffer("added", torch.zeros((), dtype=torch.int64))

    def __len__(self) -> int:
        return min(int(self.added), self.capacity)

    def add(self, batch: Batch) -> None:
        """Remember a played batch, or a part of one."""
        moves = self.group.gather(torch.from_numpy(self._words(batch)))
        numbers = self.group.gather(torch.stack([getattr(batch, name) for name in _NUMBERS], 1).cpu())
        slots = self._slots(int(self.added) + np.arange(len(moves)))
        slots, last = np.unique(slots[::-1], return_index=True)  # of two for one slot, the later stays
        kept = slots < self.capacity
        places, chosen = torch.from_numpy(slots[kept]), torch.from_numpy(len(moves) - 1 - last[kept])
        self.moves[places] = moves[chosen].to(self.moves.device)
        self.numbers[places] = numbers[chosen].to(self.numbers.device)
        self.added += len(moves)

    def sample(self, size: int) -> Batch:
        """Draw decisions with replacement. They have `action`, `log_prob`, `reward` and `returns`."""
        if not len(self):
            raise HeartsError("nothing can be drawn from an empty memory")
        chosen = torch.randint(len(self), (size,))
        return self._batch(self.moves[chosen].cpu().numpy(), self.numbers[chosen].cpu().numpy())

    def _words(self, batch: Batch) -> at.Ints:
        return np.column_stack([positions(batch), batch.action.cpu().numpy()])

    def _batch(self, moves: at.Ints, numbers: at.Floats) -> Batch:
        columns = {name: numbers[:, place].copy for place, name in enumerate(_NUMBERS)}
        tables, cards = moves[:, : at.ROW_SIZE].copy(), moves[:, at.ROW_SIZE]
        return Batch(tables, self.hardware, {**columns, "action": cards.copy})

    def _slots(self, numbers: at.Ints) -> at.Ints:
        """Say where the decisions with these serial numbers go. A slot past the capacity drops one."""
        raise NotImplementedError


class Replay(Memory):
    """The newest decisions, at 900 bytes each. In a sample, `whole[next]` are the seats' next decisions."""

    def __init__(self, capacity: int) -> None:
        super().__init__(capacity, 2 * at.ROW_SIZE + 2)

    def _slots(self, numbers: at.Ints) -> at.Ints:
        return numbers % self.capacity

    def _words(self, batch: Batch) -> at.Ints:
        following = batch.next.cpu().numpy()
        return np.column_stack([super()._words(batch), following >= 0, positions(batch.whole)[following]])

    def _batch(self, moves: at.Ints, numbers: at.Floats) -> Batch:
        size, later = len(moves), np.zeros_like(moves)
        later[:, : at.ROW_SIZE] = moves[:, -at.ROW_SIZE :]
        both = super()._batch(np.concatenate([moves, later]), np.concatenate([numbers, 0 * numbers]))
        following = np.where(moves[:, at.ROW_SIZE + 1], size + np.arange(size), -1)
        both.add(next=self.hardware.tensor(np.concatenate([following, np.full(size, -1)])))
        return both[:size]


class Reservoir(Memory):
    """A uniform sample of all the decisions ever added (Vitter, 1985), at 450 bytes each."""

    def __init__(self, capacity: int) -> None:
        super().__init__(capacity, at.ROW_SIZE + 1)

    def _slots(self, numbers: at.Ints) -> at.Ints:
        drawn = np.random.default_rng(int(self.added)).integers(numbers + 1)  # alike in every process
        return np.where(numbers < self.capacity, numbers, drawn)
