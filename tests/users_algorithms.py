"""Algorithms as researchers write them, well and badly."""

import copy
import random

import torch
from torch import nn

import hearts_training


class Reinforce(hearts_training.Algorithm):
    class Settings(hearts_training.Algorithm.Settings):
        entropy: float = 0.2

    def iterate(self, iteration):
        batch = iteration.play(self.policy)
        for part in batch.minibatches(self.settings.minibatches):
            log_probs = self.policy.log_probs(part)
            chosen = log_probs.gather(1, part.action[:, None])[:, 0]
            entropy = -(log_probs.exp() * log_probs).sum(1)
            iteration.descend(-(chosen * part.returns + self.settings.entropy * entropy).mean())
        return {"losses/entropy": entropy.mean()}


class Everything(hearts_training.Algorithm):
    """Four learners, a module of its own, a moving copy, two memories, a counter and a choice of bot."""

    sampled = True

    def setup(self):
        self.learners = [self.policy, *(self.policy.fresh() for _ in range(3))]
        self.trained.update({f"seat{seat}": self.learners[seat] for seat in (1, 2, 3)})
        self.trained["baseline"] = self.baseline = nn.Sequential(nn.Dropout(0.1), nn.Linear(556, 1))
        self.kept["average"] = self.average = copy.deepcopy(self.policy)
        self.kept["replay"] = self.replay = hearts_training.Replay(1500)
        self.kept["reservoir"] = self.reservoir = hearts_training.Reservoir(500)
        self.decisions = 0

    def iterate(self, iteration):
        batch = iteration.play(self.learners)
        assert batch.player.equal(batch.seat)
        self.replay.add(batch)
        self.reservoir.add(batch[batch.passing])
        self.decisions += len(batch) + random.randrange(9)
        for seat, learner in enumerate(self.learners):
            own = batch[batch.seat == seat]
            chosen = learner.log_probs(own).gather(1, own.action[:, None])[:, 0]
            iteration.descend(-(chosen * own.returns).mean() * (1 + self.decisions % 3))
        for old in (self.replay.sample(64), self.reservoir.sample(64)):
            iteration.descend((self.baseline(old.observation)[:, 0] - old.returns).square().mean())
        for mean, weights in zip(self.average.parameters(), self.policy.parameters(), strict=True):
            mean.lerp_(weights.detach(), 0.5)
        self.exported = f"seat{iteration.number % 3 + 1}"
        if torch.rand(()) < 0.5:  # so the processes log under different names
            iteration.log({"heads": 1})
        return {"decisions": self.decisions}


class OwnCritic(nn.Linear):
    def forward(self, batch, extra):
        return super().forward(batch.observation)[:, 0]


class PpoWithOwnCritic(hearts_training.Ppo):
    def make_critic(self):
        return OwnCritic(556, 1)


class PpoOnReturns(hearts_training.Ppo):
    def advantages(self, batch):
        return batch.returns - batch.value[:, 0]


class PpoWithHiddenCards(hearts_training.Ppo):
    class Settings(hearts_training.Ppo.Settings):
        guess_weight: float = 1.0

    def loss(self, part, output, iteration):
        guess = nn.functional.binary_cross_entropy_with_logits(
            output.extra, part.state[:, 556 : 556 + 4 * 52]
        )
        iteration.log({"losses/guess": guess})
        return super().loss(part, output, iteration) + self.settings.guess_weight * guess


class Misspelt(Reinforce):
    def iterate(self, iteration):
        return {"a": iteration.play(self.policy).retruns}  # misspelt


class Unreduced(Reinforce):
    def iterate(self, iteration):
        iteration.descend(self.policy.logits(iteration.play(self.policy)))  # unreduced


class Detached(Reinforce):
    def iterate(self, iteration):
        iteration.descend(iteration.play(self.policy).log_prob.mean())  # detached


class NotANumber(Reinforce):
    def iterate(self, iteration):
        iteration.descend(self.policy.logits(iteration.play(self.policy)).log().mean())  # nan


class LogsAList(Reinforce):
    def iterate(self, iteration):  # list
        return {"losses/all": [1, 2]}


class Hoards(Reinforce):
    def setup(self):
        self.memory = []

    def iterate(self, iteration):  # hoards
        self.memory.append(iteration.play(self.policy).returns)


class Grows(Reinforce):
    def iterate(self, iteration):  # grows
        self.kept["old"] = self.policy.copy()


class Unregistered(Reinforce):
    def setup(self):  # unregistered
        self.critic = nn.Linear(556, 1)


class OwnOptimiser(Reinforce):
    def setup(self):  # optimiser
        self.optimiser = torch.optim.SGD(self.policy.parameters())


class ExportsNothing(Reinforce):
    def setup(self):  # exports
        self.exported = "best"


class BadlySeated(Reinforce):
    def iterate(self, iteration):
        iteration.play(self.policy, self.policy)  # seated


class KeepsATensor(Reinforce):
    baseline = 0.0

    def iterate(self, iteration):  # tensor
        self.baseline = self.baseline / 2 + iteration.play(self.policy).returns.mean()


class ForgetsToCopy(Reinforce):
    def setup(self):  # copy
        self.kept["target"] = self.policy
