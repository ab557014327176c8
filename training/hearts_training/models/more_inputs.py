"""Gives a trained stock network more inputs. It computes the same until it learns to use them."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from hearts_training.config.schema import NetworkConfig
from hearts_training.models.stock import StockNetwork


def with_more_inputs(tensors: Mapping[str, Tensor], network: NetworkConfig) -> dict[str, Tensor]:
    """Return the policy's and any critic's tensors. The new inputs come last, with weights of 0."""
    with torch.device("meta"):
        shapes = {name: t.shape for name, t in StockNetwork(network).state_dict(prefix="policy/").items()}
    widened = {name: t for name, t in tensors.items() if name.startswith(("policy/", "critic/"))}
    for name in shapes.keys() & widened.keys():
        widened[name] = nn.functional.pad(widened[name], (0, shapes[name][-1] - widened[name].shape[-1]))
    return widened
