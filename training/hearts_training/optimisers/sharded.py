"""One optimiser over all the processes of a run.

Each parameter has one owner, which works out its step and sends the result to the others. Unlike CPUs round
differently, so ranks that each took every step themselves would drift apart. The work is shared as well.
"""

from collections.abc import Mapping

import torch
from torch import Tensor

from hearts_training.distributed.process_group import ProcessGroup
from hearts_training.optimisers.adamw import AdamW
from hearts_training.optimisers.soap import Soap

_OPTIMISERS: Mapping[str, type[Soap | AdamW]] = {"soap": Soap, "adamw": AdamW}
_WARMUP_STEPS = 50
_CALLS_COST = 600_000  # what torch's calls for one of a parameter's axes take, in SOAP's multiplications


class ShardedOptimiser:
    def __init__(
        self, kind: str, parameters: Mapping[str, Tensor], dtype: torch.dtype, group: ProcessGroup
    ) -> None:
        self._parameters, self._group = parameters, group
        self._shards = _balanced(parameters, group.size)
        self._optimisers = [_OPTIMISERS[kind](shard.items(), dtype) for shard in self._shards]
        self._own = self._optimisers[group.rank]
        self.state = {name: t for other in self._optimisers for name, t in other.state.items()}

    @torch.no_grad()
    def step(self, rates: Mapping[str, float], weight_decay: float) -> None:
        """Average the gradients of the parameters in `rates`, and move each at its rate.

        One that no loss reached has a gradient of 0.
        """
        gradients = []
        for weights in map(self._parameters.__getitem__, rates):
            weights.grad = torch.zeros_like(weights) if weights.grad is None else weights.grad.to_dense()
            gradients.append(weights.grad)
        self._group.average(gradients)
        for name in filter(rates.__contains__, self._shards[self._group.rank]):
            ramp = min((int(self.state[f"{name}/steps"]) + 1) / _WARMUP_STEPS, 1.0)
            decay = weight_decay if self._parameters[name].ndim == 2 else 0.0  # only matrices decay
            self._own.step(name, rates[name] * ramp, decay)
        self._group.broadcast([[t for name, t in shard.items() if name in rates] for shard in self._shards])

    def gather_state(self) -> None:
        """Bring `state` up to date with the other ranks' shards."""
        self._group.broadcast([list(other.state.values()) for other in self._optimisers])


def _balanced(parameters: Mapping[str, Tensor], ranks: int) -> list[dict[str, Tensor]]:
    """Give each parameter, from the costliest for SOAP, to the rank with the least work."""
    costs = {
        name: t.numel() * (sum(t.shape) if t.ndim == 2 else 1) + _CALLS_COST * t.ndim
        for name, t in parameters.items()
    }
    shards: list[dict[str, Tensor]] = [{} for _ in range(ranks)]
    for name in sorted(costs, key=costs.__getitem__, reverse=True):
        min(shards, key=lambda shard: sum(map(costs.__getitem__, shard)))[name] = parameters[name]
    return shards
