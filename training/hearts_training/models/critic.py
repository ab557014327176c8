"""The critic, which sees the hidden cards and predicts all four seats' remaining payoff."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from hearts_agents.networks.encodings import padded_size
from hearts_agents.networks.suits_v1 import TABLE_FEATURES
from hearts_training.batch import Batch, positions
from hearts_training.models.acting import Actor, suits_actor
from hearts_training.models.critic_features import CRITIC_FEATURES, encode_critic_features, encode_tables
from hearts_training.models.policy import Policy
from hearts_training.models.stock import as_numbers, pool_minors

_VALUE_UNIT = 8.0  # the points that one unit of its output stands for


class Critic(nn.Module):
    """It shares the stock policy's trunk, and so teaches it. Beside any other network it stands alone."""

    def __init__(self, policy: Policy) -> None:
        super().__init__()
        size, hardware = policy.config, policy.hardware
        self._shares_trunk = not size.factory
        context = TABLE_FEATURES if size.factory else size.width
        self.read_suit = nn.Linear(CRITIC_FEATURES, size.suit_width)
        self.read_table = nn.Linear(3 * size.suit_width + context, size.critic_width)
        self.weigh_table = nn.Linear(size.critic_width, size.critic_width)
        self.value = nn.Linear(size.critic_width, 4)
        self._hardware, self._actor = hardware, Actor("weigh", ["values"])
        self._size = sum(weights.numel() for weights in self.parameters())
        self.to(hardware.device)

    def forward(self, batch: Batch, extra: Any) -> Tensor:
        """Return (B, 4) points, in seat order from the seat to act. `extra` is the policy's output."""
        rows, hardware = positions(batch), self._hardware
        # Only in bfloat16 does torch compile a kernel for each size.
        acts = len(rows) > 0 and suits_actor(hardware, self._size)
        size = padded_size(len(rows)) if hardware.dtype == torch.bfloat16 and not acts else len(rows)
        if self._shares_trunk:
            context = extra if size == len(rows) else nn.functional.pad(extra, (0, 0, 0, size - len(rows)))
        else:
            tables = np.zeros((size, TABLE_FEATURES), np.int8)
            encode_tables(rows, tables)
            context = as_numbers(hardware.tensor(tables), torch.float32)
        hidden = np.zeros((size, 4, CRITIC_FEATURES), np.int8)
        encode_critic_features(rows, hidden)
        if acts:
            inputs = {"hidden": hidden, "context": context.detach().numpy()}
            return self._actor(self, inputs, lambda: {name: one[[0] * 5] for name, one in inputs.items()})[0]
        with hardware.autocast():
            return self.weigh(hardware.tensor(hidden), context.to(hardware.dtype))[: len(rows)]

    def weigh(self, hidden: Tensor, context: Tensor) -> Tensor:
        suits = self.read_suit(as_numbers(hidden, context.dtype)).relu_()  # (B, 4, suit_width)
        table = self.read_table(torch.cat([*pool_minors(suits), context], 1)).relu_()
        values: Tensor = self.value(self.weigh_table(table).relu_())
        return _VALUE_UNIT * values.float()
