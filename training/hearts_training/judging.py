"""Runs the policy and the critic on a batch of tables."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from hearts_agents.encoding import encode
from hearts_env.kernels.layout import Floats, Rows
from hearts_training.config import NetworkConfig
from hearts_training.hardware import Hardware
from hearts_training.kernels.secrets import SUIT_SECRETS, encode_secrets
from hearts_training.network import Critic, Policy

VALUE_UNIT = 8.0  # the points that one unit of the critic's output stands for


class Judgement(NamedTuple):
    """B positions and their C legal cards. Payoffs are in points, in seat order from the seat to act."""

    log_probs: Tensor  # (C,)
    values: Tensor  # (B, 4): the payoff still to come


class Agent(nn.Module):
    def __init__(self, size: NetworkConfig, hardware: Hardware) -> None:
        super().__init__()
        self.policy = Policy(size)
        self.critic = Critic(size)
        self.hardware = hardware
        self.to(hardware.device)

    def judge(self, rows: Rows) -> Judgement:
        encoded = encode(rows, memory=self.policy.memory, padded=True)
        secrets = np.zeros((len(encoded.suits), 4, SUIT_SECRETS), np.int8)
        encode_secrets(rows, secrets)
        tables, suits, cards, owners = self.hardware.tensors(encoded)
        with self.hardware.autocast():
            scores, trunk = self.policy.think(tables, suits, cards, owners)
            values = self.critic(trunk, self.hardware.tensor(secrets))
        real = int(np.searchsorted(encoded.owners, 4 * len(rows)))
        log_probs = _log_softmax(scores[:real], owners[:real] >> 2, len(rows))
        return Judgement(log_probs, VALUE_UNIT * values[: len(rows)])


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
        encoded = encode(rows, memory=self._policy.memory, padded=True)
        with self._hardware.autocast():
            scores: Floats = self._policy(*self._hardware.tensors(encoded)).cpu().numpy()
        return scores[encoded.owners < 4 * len(rows)]
