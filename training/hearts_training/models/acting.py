"""Runs our own networks in onnxruntime when no gradient is wanted.

On a CPU, torch spends more of a small network's time between its layers than in them. The weights are
inputs of the graph, so there is no copy of them that could fall behind.
"""

import copy
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import onnx
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from hearts_agents.networks.onnx_model import open_session
from hearts_training.distributed.hardware import Hardware
from hearts_training.models.trace_cache import cached_trace

Inputs: TypeAlias = Mapping[str, NDArray[Any]]

_LARGEST_BESIDE_BFLOAT16 = 200_000  # weights; onnxruntime has only float32, and loses on a larger network


class Actor:
    """One method of a network. It holds no weights, so the network's copies can share it."""

    def __init__(self, method: str, outputs: Sequence[str]) -> None:
        self._method, self._outputs = method, outputs
        self._session: Any = None

    def __deepcopy__(self, memo: object) -> "Actor":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Actor, (self._method, self._outputs)

    def __call__(self, network: nn.Module, inputs: Inputs, example: Callable[[], Inputs]) -> list[Tensor]:
        """`example` makes inputs of several positions, for the trace."""
        self._session = self._session or self._open(network, example())
        weights = {name: tensor.detach().numpy() for name, tensor in network.named_parameters()}
        return list(map(torch.from_numpy, self._session.run(None, {**inputs, **weights})))

    def _open(self, network: nn.Module, example: Inputs) -> Any:
        twin = copy.deepcopy(network)
        twin.forward = getattr(twin, self._method)
        with torch.random.fork_rng(devices=[]):
            model = cached_trace(twin, example, self._outputs)
        graph, state = model.graph, network.state_dict()
        for weights in [one for one in graph.initializer if one.name in state]:
            graph.input.append(
                onnx.helper.make_tensor_value_info(weights.name, weights.data_type, weights.dims)
            )
            graph.initializer.remove(weights)
        return open_session(model.SerializeToString())


def suits_actor(hardware: Hardware, weights: int) -> bool:
    """With several threads it does not, since the two libraries' pools would fight for the cores."""
    if torch.is_grad_enabled() or hardware.device.type != "cpu" or torch.get_num_threads() > 1:
        return False
    return hardware.dtype == torch.float32 or weights <= _LARGEST_BESIDE_BFLOAT16
