"""Deep Monte Carlo, as in DouZero (Zha et al., 2021): a card's score is fitted to the return after it.

There is no critic and no bootstrapping. Play is epsilon-greedy, and each decision is learned from once.
"""

import functools

import numpy as np

from hearts_agents.bots.choosing import choose
from hearts_env.engine import batch
from hearts_env.engine import layout as at
from hearts_training.algorithm import Iteration, mean_losses
from hearts_training.experience.selfplay import Rollout, SelfPlay
from hearts_training.models.critic import VALUE_UNIT


class Dmc(SelfPlay):
    pool_temperature = 0.0  # the scores are values, and as logits they would be nearly uniform

    def iterate(self, iteration: Iteration) -> dict[str, float]:
        settings, actor = self.config.dmc, self.actor
        epsilon = (
            settings.epsilon_start + (settings.epsilon_end - settings.epsilon_start) * iteration.share_done
        )
        rollout = self.play(iteration, functools.partial(self.decide, epsilon=epsilon))
        returns, statistics = self.returns(rollout), []
        for chosen in self.minibatches(len(returns), settings.minibatches, iteration.rng):
            rows = rollout.rows[chosen]
            q_values = VALUE_UNIT * actor.of_cards(actor.forward(rows), rows, rollout.cards[chosen])  # (B,)
            loss = (q_values - actor.hardware.tensor(returns[chosen])).square().mean()
            iteration.descend(loss)
            statistics.append({"q_loss": loss.detach()})
        self.opponents.remember(iteration.hands_before, iteration.hands_after)
        return {**mean_losses(statistics), "charts/epsilon": epsilon, **rollout.statistics()}

    def decide(self, rows: at.Rows, rng: np.random.Generator, epsilon: float) -> tuple[at.Ints]:
        greedy, picks, random = np.empty((3, len(rows)), np.int64)
        choose(rows, self.actor.scores(rows), 0.0, 0, greedy, picks)
        batch.random_cards(rows, int(rng.integers(2**63)), random)
        return (np.where(rng.random(len(rows)) < epsilon, random, greedy),)

    def returns(self, rollout: Rollout) -> at.Floats:
        """Return the payoff that each decision's seat still had to come, in points."""
        final = self.payoff.final(rollout.finished)[rollout.tables, rollout.rows[:, at.TURN]]
        return np.asarray(final - self.payoff.so_far(rollout.rows)[:, 0])
