"""SOAP (Vyas et al., 2024): Adam, run in the eigenbasis of each weight matrix's gradients."""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM, _VARIANCE_MEMORY, _COVARIANCE_MEMORY = 0.9, 0.99, 0.98
_REFRESH_STEPS = 40
_LONGEST_SIDE = 4096  # a larger matrix, such as a big embedding, gets plain Adam


class Soap:
    def __init__(self, parameters: Iterable[tuple[str, Tensor]], dtype: torch.dtype) -> None:
        self._parameters = dict(parameters)
        self._dtype = dtype  # of the matrix products, which are most of the cost
        self.state: dict[str, Tensor] = {}
        for name, weights in self._parameters.items():
            self.state[f"{name}/steps"] = torch.zeros((), dtype=torch.int64)
            self.state[f"{name}/mean"] = torch.zeros_like(weights)
            self.state[f"{name}/variance"] = torch.zeros_like(weights)
            is_matrix = weights.ndim == 2 and max(weights.shape) <= _LONGEST_SIDE
            for axis, size in enumerate(weights.shape if is_matrix else ()):
                self.state[f"{name}/covariance{axis}"] = weights.new_zeros(size, size)
                self.state[f"{name}/basis{axis}"] = torch.eye(size, dtype=dtype, device=weights.device)

    @torch.no_grad()
    def step(self, name: str, rate: float, weight_decay: float) -> None:
        """Move one parameter."""
        weights, steps = self._parameters[name], int(self.state[f"{name}/steps"].add_(1))
        assert weights.grad is not None
        if f"{name}/basis0" in self.state:
            direction = self._matrix_direction(name, weights.grad.to(self._dtype), steps)
        else:
            direction = self._adam(name, weights.grad)
        debias = (1 - _VARIANCE_MEMORY**steps) ** 0.5 / (1 - _MOMENTUM**steps)
        weights.mul_(1 - rate * weight_decay).sub_(direction, alpha=rate * debias)

    def _adam(self, name: str, gradient: Tensor) -> Tensor:
        mean = self.state[f"{name}/mean"].lerp_(gradient, 1 - _MOMENTUM)
        variance = self.state[f"{name}/variance"].lerp_(gradient.square(), 1 - _VARIANCE_MEMORY)
        return mean * (variance + 1e-16).rsqrt_()

    def _matrix_direction(self, name: str, gradient: Tensor, steps: int) -> Tensor:
        if steps < 20 or steps % 4 == 0:  # the covariances move slowly, so a few gradients will do
            self.state[f"{name}/covariance0"].lerp_((gradient @ gradient.T).float(), 1 - _COVARIANCE_MEMORY)
            self.state[f"{name}/covariance1"].lerp_((gradient.T @ gradient).float(), 1 - _COVARIANCE_MEMORY)
        if steps in (1, 4, 10, 20) or steps % _REFRESH_STEPS == 0:
            self._refresh_bases(name, first=steps == 1)
        left, right = self.state[f"{name}/basis0"], self.state[f"{name}/basis1"]
        direction = self._adam(name, (left.T @ gradient @ right).float())
        return (left @ direction.to(self._dtype) @ right.T).float()

    def _refresh_bases(self, name: str, first: bool) -> None:
        """Move each basis by one power iteration, and carry Adam's moments over to it."""
        mean, variance = self.state[f"{name}/mean"], self.state[f"{name}/variance"]
        for axis in (0, 1):
            covariance, old = (
                self.state[f"{name}/covariance{axis}"],
                self.state[f"{name}/basis{axis}"].float(),
            )
            covariance = covariance / (covariance.trace() + 1e-30) + 1e-8 * torch.eye(
                len(old), device=old.device
            )
            if first:  # eigh raises on NaN, which the learner reports better
                new = torch.linalg.eigh(covariance.double().nan_to_num()).eigenvectors.flip(1).float()
            else:
                stretched = covariance @ old
                order = (old * stretched).sum(0).argsort(descending=True, stable=True)
                new = torch.linalg.qr(stretched[:, order]).Q
            turn = old.T @ new
            mean.copy_(mean @ turn if axis else turn.T @ mean)
            variance.copy_(variance @ turn.square() if axis else turn.T.square() @ variance)
            self.state[f"{name}/basis{axis}"].copy_(new)
