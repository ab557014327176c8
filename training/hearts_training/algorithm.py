"""What the runner and an algorithm ask of each other."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np
import torch
from torch import Tensor, nn

from hearts_env.engine import layout as at
from hearts_training.config.schema import Config
from hearts_training.models.actors import Actor


class Descend(Protocol):
    def __call__(self, loss: Tensor, rate_factors: Mapping[str, float] | None = None) -> None:
        """Take one optimiser step, together with the other processes.

        `rate_factors` multiply the learning rate of some trained modules, by name; 0 holds one still.
        """


class Iteration(NamedTuple):
    """One process's part in an iteration. Every process must call `descend` equally often."""

    rng: np.random.Generator
    seed: int  # for the global generators, which users' bots may draw on
    hands: int  # for this process to play or read
    first_hand: int  # the number of the first of those, over the whole run
    hands_before: int  # of all processes
    hands_after: int
    share_done: float
    critic_is_blank: bool  # the run began from a trained policy that brought no critic
    descend: Descend


class Algorithm(ABC):
    """Its `trained` modules get gradients; those and the `kept` ones go into checkpoints, by these names."""

    def __init__(self, config: Config, actor: Actor) -> None:
        self.config, self.actor = config, actor
        self.trained = nn.ModuleDict({"policy": actor.module})
        self.kept = nn.ModuleDict()

    @abstractmethod
    def iterate(self, iteration: Iteration) -> dict[str, float]:
        """Learn from one batch of hands, and return this process's statistics by TensorBoard name."""

    def measure(self) -> dict[str, float]:
        """Return the statistics that cost too much for every iteration."""
        return {}

    def close(self) -> None:  # noqa: B027
        """Let go of bots and files."""

    def minibatches(self, size: int, count: int, rng: np.random.Generator) -> Iterator[at.Ints]:
        """Yield shuffled indices in `count` parts, none of them empty, with the policy in training mode."""
        self.actor.module.train()
        try:
            yield from np.array_split(rng.permutation(max(size, count)) % size, count)
        finally:
            self.actor.module.eval()


def mean_losses(minibatches: Sequence[Mapping[str, Tensor]]) -> dict[str, float]:
    """Average each statistic. Reading them all at once lets a GPU run ahead during the updates."""
    table = torch.stack([torch.stack(list(losses.values())) for losses in minibatches])
    return {f"losses/{name}": mean for name, mean in zip(minibatches[0], table.mean(0).tolist(), strict=True)}


def detached(losses: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {name: loss.detach() for name, loss in losses.items()}
