"""torch's AdamW step, over state that stored checkpoints name and that ranks share before the first step.

`torch.optim.AdamW` makes its state only on that step, and under other names.
"""

from collections.abc import Iterable

import torch
from torch import Tensor
from torch.optim.adamw import adamw


class AdamW:
    def __init__(self, parameters: Iterable[tuple[str, Tensor]], dtype: torch.dtype) -> None:
        self._parameters = dict(parameters)
        self.state: dict[str, Tensor] = {}
        for name, weights in self._parameters.items():
            self.state[f"{name}/steps"] = torch.zeros((), dtype=torch.int64)
            self.state[f"{name}/mean"] = torch.zeros_like(weights)
            self.state[f"{name}/variance"] = torch.zeros_like(weights)

    @torch.no_grad()
    def step(self, name: str, rate: float, weight_decay: float) -> None:
        """Move one parameter."""
        weights = self._parameters[name]
        assert weights.grad is not None
        mean, variance, steps = (self.state[f"{name}/{part}"] for part in ("mean", "variance", "steps"))
        adamw(
            [weights],
            [weights.grad],
            [mean],
            [variance],
            [],
            [steps.float()],
            amsgrad=False,
            beta1=0.9,
            beta2=0.99,
            lr=rate,
            weight_decay=weight_decay,
            eps=1e-8,
            maximize=False,
        )
        steps += 1
