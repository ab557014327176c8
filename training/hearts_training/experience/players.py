"""Who can take an algorithm's seats: a policy, or any function from a batch to logits."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

import torch
from torch import Tensor

from hearts_agents.bots.policy import Scorer
from hearts_agents.loading import load_scorer
from hearts_env.engine import layout as at
from hearts_training.batch import Batch, positions
from hearts_training.distributed.hardware import Hardware
from hearts_training.models.policy import Output, Policy, spread

# Its card is drawn by the softmax of the logits. Tensors in a dict beside them are added to the batch.
Player: TypeAlias = Callable[[Batch], Tensor | Output | tuple[Tensor, Mapping[str, Tensor]]]


def epsilon_greedy(policy: Policy, epsilon: float) -> Player:
    """Return a player of the best-scored card, which with the chance `epsilon` plays any legal card."""

    def player(batch: Batch) -> Tensor:
        best = torch.nn.functional.one_hot(policy.logits(batch).argmax(1), 52)
        return ((1 - epsilon) * best + epsilon * batch.mask / batch.mask.sum(1, keepdim=True)).log()

    return player


class LoadedPolicy:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer

    def __call__(self, batch: Batch) -> Tensor:
        rows, hardware = positions(batch), Hardware(batch.seat.device, torch.float32)
        return spread(hardware.tensor(self.scores(rows)), rows, hardware)

    def scores(self, rows: at.Rows) -> at.Floats:
        return self._scorer.scores(rows)


def load_policy(name: str) -> LoadedPolicy:
    """Return a level, a run folder or an `.onnx` file as a function from a batch to logits (B, 52)."""
    return LoadedPolicy(load_scorer(name))
