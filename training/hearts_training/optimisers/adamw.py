"""torch's AdamW step, over state that stored checkpoints name and that ranks share before the first step.

`torch.optim.AdamW` makes its state only on that step, and under other names.
"""

from collections.abc import Iterable, Mapping

import torch
from torch import Tensor
from torch.optim.adamw import adamw


class AdamW:
    def __init__(self, parameters: Iterable[tuple[str, Tensor]], dtype: torch.dtype) -> None:
        self._parameters = dict(parameters)
        self.state = {"steps": torch.zeros((), dtype=torch.int64)}
        for name, weights in self._parameters.items():
            self.state[f"{name}/mean"] = torch.zeros_like(weights)
            self.state[f"{name}/variance"] = torch.zeros_like(weights)

    @torch.no_grad()
    def step(self, rates: Mapping[str, float], weight_decay: float) -> None:
        """Move each parameter at its own rate. Only matrices decay."""
        groups: dict[tuple[float, float], list[str]] = {}
        for name, weights in self._parameters.items():
            groups.setdefault((rates[name], weight_decay if weights.ndim == 2 else 0.0), []).append(name)
        for (rate, decay), names in groups.items():
            parameters = [self._parameters[name] for name in names]
            adamw(
                parameters,
                [weights.grad for weights in parameters if weights.grad is not None],
                [self.state[f"{name}/mean"] for name in names],
                [self.state[f"{name}/variance"] for name in names],
                [],
                [self.state["steps"].float() for _ in names],
                amsgrad=False,
                beta1=0.9,
                beta2=0.99,
                lr=rate,
                weight_decay=decay,
                eps=1e-8,
                maximize=False,
            )
        self.state["steps"] += 1
