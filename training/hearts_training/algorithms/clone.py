"""Behaviour cloning: cross-entropy on the choices in record files, with some deals held out."""

import math

import numpy as np

from hearts_agents.bots.choosing import choose
from hearts_training.algorithm import Algorithm, Iteration, mean_losses
from hearts_training.config.schema import Config
from hearts_training.experience.demonstrations import read_demonstrations
from hearts_training.models.actors import Actor

_MOST_MEASURED_HANDS, _MEASURED_AT_ONCE = 2048, 32


class Clone(Algorithm):
    def __init__(self, config: Config, actor: Actor) -> None:
        super().__init__(config, actor)
        self.training, self.held_out = read_demonstrations(config.clone, config.rules)

    def iterate(self, iteration: Iteration) -> dict[str, float]:
        actor, numbers = self.actor, range(iteration.first_hand, iteration.first_hand + iteration.hands)
        rows, cards = self.training.decisions([self._shuffled(number) for number in numbers])
        statistics = []
        for chosen in self.minibatches(len(rows), self.config.clone.minibatches, iteration.rng):
            log_probs = actor.log_softmax(actor.forward(rows[chosen]), rows[chosen])  # (legal cards,)
            loss = -actor.of_cards(log_probs, rows[chosen], cards[chosen]).mean()
            iteration.descend(loss)
            statistics.append({"cross_entropy": loss.detach()})
        return {
            **mean_losses(statistics),
            "charts/epochs": iteration.hands_after / len(self.training),
            "charts/decisions_per_hand": len(rows) / iteration.hands,
        }

    def measure(self) -> dict[str, float]:
        """Return the share of the real choices in held-out deals in which the best-scored card was played."""
        if not len(self.held_out):
            return {}
        hands = np.arange(0, len(self.held_out), math.ceil(len(self.held_out) / _MOST_MEASURED_HANDS))
        hits = []
        for part in np.array_split(hands, math.ceil(len(hands) / _MEASURED_AT_ONCE)):
            rows, cards = self.held_out.decisions(part.tolist())
            best, picks = np.empty((2, len(rows)), np.int64)
            choose(rows, self.actor.scores(rows), 0.0, 0, best, picks)
            hits.append(best == cards)
        return {"clone/held_out_accuracy": float(np.concatenate(hits).mean())}

    def close(self) -> None:
        self.training.close()
        self.held_out.close()

    def _shuffled(self, number: int) -> int:
        """Visit every hand once an epoch, by a random stride, which needs no list as long as the files."""
        size = len(self.training)
        epoch, place = divmod(number, size)
        stride, start = map(
            int, np.random.default_rng([self.config.train.seed, epoch]).integers(size, size=2)
        )
        while math.gcd(stride, size) != 1:
            stride += 1
        return (start + stride * place) % size
