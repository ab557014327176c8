"""What an algorithm can do in one iteration."""

import collections
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from hearts_env import HeartsError
from hearts_env.checks import short_repr
from hearts_training.batch import Batch
from hearts_training.experience.players import Player
from hearts_training.experience.recordings import Recordings
from hearts_training.experience.selfplay import SelfPlay


class Iteration:
    """One process's part in an iteration. Every process must call its methods equally often."""

    def __init__(
        self,
        self_play: SelfPlay,
        step: Callable[[Tensor, Mapping[str, float]], None],
        *,
        number: int,
        share_done: float,
        hands: int,
        hands_before: int,
        critic_is_blank: bool,
        rank: int = 0,
        processes: int = 1,
    ) -> None:
        self.number = number  # from 0
        self.share_done = share_done  # of the run, for schedules
        self.hands = hands  # that each call of `play` or `read` takes in this process
        self.critic_is_blank = critic_is_blank  # the run began from a trained policy that brought no critic
        self.rng = np.random.default_rng([self_play.seed, number, rank])
        self.hands_so_far = hands_before  # of the whole run, over all processes
        self._self_play, self._step, self._rank, self._processes = self_play, step, rank, processes
        self._logged: dict[str, list[Tensor]] = collections.defaultdict(list)

    def play(self, *players: Player | Sequence[Player], seating: ArrayLike | Tensor | None = None) -> Batch:
        """Play hands under the config's rules, mix, opponents and payoff, and return the players' decisions.

        One player takes every seat, and four take one each. Otherwise `seating` (hands, 4) gives the index of
        the player at each seat. The config's opponents take their seats from whoever would sit there.
        """
        seated = [one for some in players for one in (some if isinstance(some, Sequence) else [some])]
        if not all(map(callable, seated)):
            raise HeartsError("a player is a policy, or a function from a batch to logits")
        batch, statistics = self._self_play.play(
            seated, self._seating(seating, len(seated)), self.hands_so_far, self.rng
        )
        self.log(statistics)
        return self._counted(batch)

    def read(self, recordings: Recordings) -> Batch:
        """Return the choices in the next recorded hands, with their `action`. Each epoch is shuffled."""
        first = self.hands_so_far + self.hands * self._rank
        numbers = recordings.shuffled(range(first, first + self.hands), self._self_play.seed)
        return self._counted(recordings.batch(numbers, self._self_play.hardware))

    def descend(self, loss: Tensor, rate_factors: Mapping[str, float] | None = None) -> None:
        """Take one optimiser step in the trained modules that `loss` depends on, with the other processes.

        `rate_factors` multiply the learning rate of some of them, by name; 0 holds one still.
        """
        if not (isinstance(loss, Tensor) and loss.numel() == 1):
            found = f"shape {tuple(loss.shape)}" if isinstance(loss, Tensor) else short_repr(loss)
            raise HeartsError(f"a loss must be a tensor of one number, not {found}")
        if not loss.requires_grad:
            raise HeartsError("this loss depends on no module in self.trained")
        self._step(loss, rate_factors or {})

    def log(self, numbers: Mapping[str, float | Tensor]) -> None:
        """Log numbers by name. One that is given several times, as in each minibatch, is averaged."""
        if not isinstance(numbers, Mapping):
            raise HeartsError(f"what is logged must be a dict of numbers, not {short_repr(numbers)}")
        for name, number in numbers.items():
            if not isinstance(name, str) or name in ("hands", "seconds"):
                raise HeartsError(f"nothing can be logged under the name {short_repr(name)}")
            if not isinstance(number, Tensor | int | float | np.number) or np.prod(np.shape(number)) != 1:
                raise HeartsError(f"{name} is logged, and so must be one number, not {short_repr(number)}")
            self._logged[name].append(torch.as_tensor(number).detach().reshape(()))

    def means(self) -> dict[str, float]:
        """Return what was logged. Reading it only now lets a GPU run ahead during the updates."""
        return {name: float(np.mean([one.item() for one in all_])) for name, all_ in self._logged.items()}

    def _counted(self, batch: Batch) -> Batch:
        self.hands_so_far += self.hands * self._processes
        self.log({"charts/decisions_per_hand": len(batch) / self.hands})
        return batch

    def _seating(self, seating: ArrayLike | Tensor | None, players: int) -> np.ndarray:
        if seating is None and players in (1, 4):
            return np.tile(np.arange(4) % players, (self.hands, 1))
        seats = np.asarray(seating.cpu() if isinstance(seating, Tensor) else seating)
        if seats.shape not in ((4,), (self.hands, 4)) or not np.isin(seats, range(players)).all():
            raise HeartsError(
                f"{players} players need a seating of shape (4,) or ({self.hands}, 4), "
                f"with an index from 0 to {players - 1} for each seat"
            )
        return np.broadcast_to(seats, (self.hands, 4)).astype(np.int64)
