"""Memories of earlier decisions. Put one in an algorithm's `kept`.

Every process stores the decisions of all, so one checkpoint serves any number of them.
"""

from collections.abc import Sequence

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
_WORDS = at.ROW_SIZE + 1  # the table and the card


class Memory(nn.Module):
    moves: Tensor  # (capacity, steps, words): a decision, and in a replay the seat's next one too
    numbers: Tensor  # (capacity, steps, names)
    added: Tensor

    def __init__(self, capacity: int, keep: Sequence[str], steps: int) -> None:
        super().__init__()
        self.capacity = whole_number("a memory's capacity", capacity, 1, _MOST_DECISIONS)
        self.hardware, self.group = CPU, ProcessGroup()  # the learner sets these
        self._names = ("log_prob", "reward", "returns", *([keep] if isinstance(keep, str) else keep))
        self.register_buffer("moves", torch.zeros(capacity, steps, _WORDS, dtype=torch.int64))
        self.register_buffer("numbers", torch.zeros(capacity, steps, len(self._names)))
        self.register_buffer("added", torch.zeros((), dtype=torch.int64))

    def __len__(self) -> int:
        return min(int(self.added), self.capacity)

    def add(self, batch: Batch) -> None:
        """Remember a played batch, or a part of one."""
        moves, numbers = map(self.group.gather, self._entries(batch))
        slots = self._slots(int(self.added) + np.arange(len(moves)))
        slots, last = np.unique(slots[::-1], return_index=True)  # of two for one slot, the later stays
        kept = slots < self.capacity
        places, chosen = torch.from_numpy(slots[kept]), torch.from_numpy(len(moves) - 1 - last[kept])
        self.moves[places] = moves[chosen].to(self.moves.device)
        self.numbers[places] = numbers[chosen].to(self.numbers.device)
        self.added += len(moves)

    def sample(self, size: int) -> Batch:
        """Draw with replacement. They have `action`, `log_prob`, `reward`, `returns` and any in `keep`."""
        if not len(self):
            raise HeartsError("nothing can be drawn from an empty memory")
        chosen = torch.randint(len(self), (size,))
        moves, numbers = (t[chosen].transpose(0, 1).flatten(0, 1).cpu() for t in (self.moves, self.numbers))
        return self._batch(moves.numpy(), numbers.numpy())

    def _entries(self, batch: Batch) -> tuple[Tensor, Tensor]:
        columns = [getattr(batch, name) for name in self._names]
        if any(column.ndim != 1 for column in columns):
            raise HeartsError("a memory can keep only attributes that are one number for each decision")
        moves = torch.from_numpy(np.column_stack([positions(batch), batch.action.cpu().numpy()]))
        return moves[:, None], torch.stack(columns, 1).detach().float().cpu()[:, None]

    def _batch(self, moves: at.Ints, numbers: at.Floats) -> Batch:
        columns = {name: numbers[:, place].copy for place, name in enumerate(self._names)}
        return Batch(moves[:, :-1].copy(), self.hardware, {**columns, "action": (moves[:, -1] % 52).copy})

    def _slots(self, numbers: at.Ints) -> at.Ints:
        """Say where the decisions with these serial numbers go. A slot past the capacity drops one."""
        raise NotImplementedError


class Replay(Memory):
    """The newest decisions, at 900 bytes each. In a sample, `whole[next]` are the seats' next decisions."""

    def __init__(self, capacity: int, keep: Sequence[str] = ()) -> None:
        super().__init__(capacity, keep, steps=2)

    def _slots(self, numbers: at.Ints) -> at.Ints:
        return numbers % self.capacity

    def _entries(self, batch: Batch) -> tuple[Tensor, Tensor]:
        moves, numbers = super()._entries(batch)
        next_moves, next_numbers = super()._entries(batch.whole[batch.next])
        next_moves[batch.next.cpu() < 0, 0, -1] -= 52  # a negative card marks that there is no next decision
        return torch.cat([moves, next_moves], 1), torch.cat([numbers, next_numbers], 1)

    def _batch(self, moves: at.Ints, numbers: at.Floats) -> Batch:
        size = len(moves) // 2
        drawn = super()._batch(moves, numbers)[:size]
        drawn.add(next=self.hardware.tensor(np.where(moves[size:, -1] >= 0, size + np.arange(size), -1)))
        return drawn


class Reservoir(Memory):
    """A uniform sample of all the decisions ever added (Vitter, 1985), at 450 bytes each."""

    def __init__(self, capacity: int, keep: Sequence[str] = ()) -> None:
        super().__init__(capacity, keep, steps=1)

    def _slots(self, numbers: at.Ints) -> at.Ints:
        drawn = np.random.default_rng(int(self.added)).integers(numbers + 1)  # alike in every process
        return np.where(numbers < self.capacity, numbers, drawn)
