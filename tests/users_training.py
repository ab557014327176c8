"""Networks and payoffs as researchers write them, well and badly."""

import os
import signal

import numpy as np
import torch
from torch import nn


class Small(nn.Module):
    def __init__(self, hiddenSize=8):
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(556, hiddenSize), nn.ReLU(), nn.Linear(hiddenSize, 52))

    def forward(self, observation):
        return self.layers(observation)


class Everything(nn.Module):
    """All that a module may have which a plain stack of layers does not."""

    def __init__(self):
        super().__init__()
        self.read = nn.LazyLinear(8)
        self.embed = nn.Embedding(53, 8, sparse=True)
        self.norm, self.drop = nn.BatchNorm1d(8), nn.Dropout(0.2)
        self.first, self.tied = nn.Linear(8, 8), nn.Linear(8, 8)
        self.tied.weight = self.first.weight
        self.unused = nn.Linear(3, 3)
        self.frozen = nn.Parameter(torch.randn(8), requires_grad=False)
        self.gain = nn.Parameter(torch.tensor(1.0))
        self.register_buffer("unsaved", torch.rand(8), persistent=False)
        self.logits = nn.Linear(8, 52)

    def forward(self, observation):
        hidden = self.read(observation) + self.embed(observation[:, :52].sum(1).long())
        hidden = self.drop(self.norm(hidden).relu()) * self.unsaved + self.frozen
        return self.gain * self.logits(self.tied(self.first(hidden).relu()))


class Narrow(Small):
    def forward(self, observation):
        return super().forward(observation)[:, :13]


class Wordy(Small):
    def forward(self, observation):
        return "logits", super().forward(observation)


class WithHiddenCardsHead(Small):
    def __init__(self):
        super().__init__()
        self.head = nn.Linear(8, 4 * 52)

    def forward(self, observation):
        return super().forward(observation), self.head(self.layers[:2](observation))


class Mismatched(Small):
    def forward(self, observation):
        return super().forward(observation[:, :100])


class NotANumber(Small):
    def forward(self, observation):
        return super().forward(observation) / observation[:, :1] * 0


class SteepAtZero(Small):
    def forward(self, observation):
        return (0 * super().forward(observation)).sqrt()


class Detached(Small):
    def forward(self, observation):
        return super().forward(observation).detach()


class Branching(Small):
    def forward(self, observation):
        logits = super().forward(observation)
        return logits if observation.sum() > 0 else -logits


class Random(Small):
    def forward(self, observation):
        return super().forward(observation) + torch.randn_like(observation[:, :52])


class Forgetful(Small):
    updates = 0

    def forward(self, observation):
        self.updates += self.training
        return super().forward(observation) * (-1 if self.updates > 3 else 1)


class WithExtraState(Small):
    def get_extra_state(self):
        return {"step": 1}


def not_a_module():
    return len


seen_hands = []


def remembered(hands):
    seen_hands.append(hands)
    return -hands.points


def most_tricks(hands):
    return hands.taken.sum(axis=2) - 13


def one_seat(hands):
    return hands.points[:, 0]


def infinite(hands):
    return np.full(hands.points.shape, np.inf)


def misspelt(hands):
    return hands.pionts


def ten_of_clubs(hands):
    return -13 * hands.taken[:, :, 8]


def wins(hands):
    return hands.winners.astype(float)


def own_points(hands):
    return -hands.points


def own_points_in_other_units(hands):
    return 100 - hands.points / 64


def noisy(hands):
    return np.random.default_rng().normal(-hands.points)


def seat_numbers(hands):
    return np.zeros_like(hands.points) + np.arange(4)


def kills_a_worker(hands):
    os.kill(os.getpid(), signal.SIGKILL)


def each_trick(hands):
    return 1.0 * (hands.trick_winners[:, :, None] == range(4))
