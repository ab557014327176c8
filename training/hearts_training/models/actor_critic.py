"""Runs the policy and the critic on a batch of tables."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from hearts_env.engine.layout import Floats, Rows
from hearts_training.config.schema import NetworkConfig
from hearts_training.distributed.hardware import Hardware
from hearts_training.models.critic_features import CRITIC_FEATURES, encode_critic_features
from hearts_training.models.stock import Critic, Policy

VALUE_UNIT = 8.0  # the points that one unit of the critic's output stands for


class ActorCriticOutput(NamedTuple):
    """B positions and their C legal cards. Payoffs are in points, in seat order from the seat to act."""

    log_probs: Tensor  # (C,)
    values: Tensor  # (B, 4): the payoff still to come


class ActorCritic(nn.Module):
    def __init__(self, size: NetworkConfig, hardware: Hardware) -> None:
        super().__init__()
        self.policy = Policy(size)
        self.critic = Critic(size)
        self.hardware = hardware
        self.to(hardware.device)

    def forward(self, rows: Rows) -> ActorCriticOutput:
        encoded = self.policy.encoding.encode(rows, padded=True)
        hidden = np.zeros((len(encoded.suits), 4, CRITIC_FEATURES), np.int8)
        encode_critic_features(rows, hidden)
        tables, suits, cards, owners = self.hardware.tensors(encoded)
        with self.hardware.autocast():
            scores, trunk = self.policy.forward_with_trunk(tables, suits, cards, owners)
            values = self.critic(trunk, self.hardware.tensor(hidden))
        real = int(np.searchsorted(encoded.owners, 4 * len(rows)))
        log_probs = _log_softmax(scores[:real], owners[:real] >> 2, len(rows))
        return ActorCriticOutput(log_probs, VALUE_UNIT * values[: len(rows)])


def _log_softmax(scores: Tensor, position: Tensor, positions: int) -> Tensor:
    """Normalise the scores of each position's cards, which lie end to end."""
    best = scores.new_zeros(positions).scatter_reduce(
        0, position, scores.detach(), "amax", include_self=False
    )
    scores = scores - best.gather(0, position)
    totals = scores.new_zeros(positions).scatter_add(0, position, scores.exp())
    return scores - totals.log().gather(0, position)


class TorchScorer:
    """Lets a policy in training play as a bot."""

    def __init__(self, policy: Policy, hardware: Hardware) -> None:
        self._policy, self._hardware = policy, hardware

    @torch.no_grad()
    def scores(self, rows: Rows) -> Floats:
        encoded = self._policy.encoding.encode(rows, padded=True)
        with self._hardware.autocast():
            scores: Floats = self._policy(*self._hardware.tensors(encoded)).cpu().numpy()
        return scores[encoded.owners < 4 * len(rows)]
