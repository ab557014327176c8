"""PPO (Schulman et al., 2017), with all seats sharing the policy and a critic that sees every hand.

Shapes in comments: D decisions, B of them in a minibatch, and their C legal cards. Values are in points, in
seat order from the seat that decided.
"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from hearts_agents.bots.choosing import choose
from hearts_env.engine import layout as at
from hearts_training.algorithm import Iteration, detached, mean_losses
from hearts_training.config.schema import Config
from hearts_training.experience.card_rollouts import (
    RolledOut,
    late_positions,
    ranking_loss,
    roll_out_every_card,
)
from hearts_training.experience.gae import gae
from hearts_training.experience.selfplay import Rollout, SelfPlay, named_policy
from hearts_training.models.actors import Actor, legal_counts
from hearts_training.models.critic import Critic

# In a sample, the critic's gradient counts this much beside the policy's. The floor bounds the weights.
_CRITIC_SHARE, _LEAST_SIZE = 0.3, 0.02


class Experience(NamedTuple):
    rows: at.Rows  # (D, ROW_SIZE)
    cards: at.Ints  # (D,)
    log_probs: at.Floats  # (D,)
    advantages: at.Floats  # (D,)
    values: at.Floats  # (D, 4)
    returns: at.Floats  # (D, 4): the payoff still to come
    weights: at.Floats  # (D,): of a sample, so that its means are those of the whole

    def part(self, chosen: at.Ints | at.Flags) -> "Experience":
        return Experience._make(column[chosen] for column in self)


def _relative(sizes: at.Floats) -> at.Floats:
    return np.asarray(sizes / (sizes.mean() + 1e-12))


class Ppo(SelfPlay):
    def __init__(self, config: Config, actor: Actor) -> None:
        super().__init__(config, actor)
        self.settings = config.ppo
        self.trained["critic"] = self.critic = Critic(config.network, actor.hardware)
        spec = self.settings.rollout_policy
        self._rollout_policy = named_policy("ppo.rollout_policy", spec) if spec else actor
        self.start = actor.copy() if self.settings.kl_weight else None
        if self.start:
            self.kept["start"] = self.start.module

    def iterate(self, iteration: Iteration) -> dict[str, float]:
        rollout = self.play(iteration, self.decide)
        experience = self.experience(rollout)
        rolled_out = self.roll_out_late_cards(rollout, iteration.rng)
        losses = mean_losses(self.update(experience, rolled_out, iteration))
        self.opponents.remember(iteration.hands_before, iteration.hands_after)
        unexplained = np.var(experience.returns - experience.values) / max(np.var(experience.returns), 1e-8)
        return {**losses, "losses/explained_variance": 1 - float(unexplained), **rollout.statistics()}

    def forward(self, rows: at.Rows) -> tuple[Tensor, Tensor]:
        """Return the log probabilities (C,) and the values (B, 4)."""
        scores, trunk = self.actor.forward_with_trunk(rows)
        values = self.critic(rows, trunk)
        return self.actor.log_softmax(scores, rows), values

    def decide(self, rows: at.Rows, rng: np.random.Generator) -> tuple[at.Ints, at.Floats, at.Floats]:
        log_probs, values = (part.cpu().numpy() for part in self.forward(rows))
        cards, picks = np.empty((2, len(rows)), np.int64)
        choose(rows, log_probs, 1.0, int(rng.integers(2**63)), cards, picks)
        return cards, log_probs[picks], values

    def experience(self, rollout: Rollout) -> Experience:
        rows, cards, (log_probs, values) = rollout.rows, rollout.cards, rollout.extras
        by_table = np.argsort(rollout.tables, kind="stable")  # a payoff may reuse work within a hand
        worth, final = values.copy(), self.payoff.final(rollout.finished)
        worth[by_table] += self.payoff.so_far(rows[by_table])
        advantages = np.empty_like(values)
        gae(rows, rollout.tables, worth, self.settings.gae_lambda, final, advantages)
        bonus = self.settings.low_card_bonus * (0.5 - cards % 13 / 12) * (rows[:, at.PHASE] == at.PLAYING)
        own = advantages[:, 0] + bonus.astype(np.float32)
        return Experience(rows, cards, log_probs, own, values, values + advantages, np.ones_like(own))

    def sample(self, experience: Experience, rng: np.random.Generator) -> Experience:
        """Draw decisions in proportion to the size of their gradients, and weigh them to undo that."""
        if self.settings.sample_share == 1:
            return experience
        for_policy = np.square(experience.advantages * -np.expm1(experience.log_probs))
        for_critic = np.square(experience.returns - experience.values).sum(axis=1)
        sizes = np.sqrt(_relative(for_policy) + _CRITIC_SHARE * _relative(for_critic) + _LEAST_SIZE)
        chances = np.minimum(self.settings.sample_share * _relative(sizes), 1)
        drawn = rng.random(len(chances)) < chances
        drawn[chances.argmax()] = True
        return experience._replace(weights=drawn.mean(dtype=np.float32) / chances).part(drawn)

    def roll_out_late_cards(self, rollout: Rollout, rng: np.random.Generator) -> RolledOut:
        wanted = self.settings.rollouts_per_hand * len(rollout.finished)
        rows = rng.permutation(late_positions(rollout.rows, wanted, rng)) if wanted else rollout.rows[:0]
        return roll_out_every_card(
            rows, lambda tables: self.finish(tables, self._rollout_policy, rng), self.payoff
        )

    def update(
        self, experience: Experience, rolled_out: RolledOut, iteration: Iteration
    ) -> list[dict[str, Tensor]]:
        settings, done = self.settings, iteration.share_done
        per_decision = settings.minibatches / len(experience.rows)
        late_parts = np.array_split(np.arange(len(rolled_out.rows)), settings.minibatches)
        experience = self.sample(experience, iteration.rng)
        entropy_bonus = settings.entropy_start + (settings.entropy_end - settings.entropy_start) * done
        rate_factors = {"critic": settings.critic_learning_rate / settings.learning_rate or 1.0}
        if iteration.critic_is_blank and done < settings.critic_warmup:
            rate_factors["policy"] = 0.0  # a blank critic would only mislead a trained policy
        statistics = []
        for _ in range(settings.epochs):
            parts = self.minibatches(len(experience.rows), settings.minibatches, iteration.rng)
            for chosen, late in zip(parts, late_parts, strict=True):
                losses = self.losses(experience.part(chosen))
                loss = losses["policy_loss"] - entropy_bonus * losses["entropy"]
                loss = loss + settings.value_weight * losses["value_loss"]
                if self.start:
                    loss = loss + settings.kl_weight * losses["kl_from_start"]
                if settings.rollouts_per_hand:
                    losses["ranking_loss"] = per_decision * ranking_loss(self.actor, rolled_out.part(late))
                    loss = loss + settings.rollout_weight * losses["ranking_loss"]
                iteration.descend(loss, rate_factors)
                statistics.append(detached(losses))
        return statistics

    def losses(self, minibatch: Experience) -> dict[str, Tensor]:
        """Advantages stay in points, unnormalised, so that the entropy bonus is a temperature in points."""
        tensor, rows, clip = self.actor.hardware.tensor, minibatch.rows, self.settings.clip
        log_probs, values = self.forward(rows)
        log_ratio = self.actor.of_cards(log_probs, rows, minibatch.cards) - tensor(minibatch.log_probs)
        ratio, advantages = log_ratio.exp(), tensor(minibatch.advantages)
        clipped = ratio.clamp(1 - clip, 1 + clip)
        weights = tensor(minibatch.weights)
        probs = log_probs.exp() * tensor(minibatch.weights.repeat(legal_counts(rows)))  # (C,), weighted
        losses = {
            "policy_loss": -(weights * torch.minimum(ratio * advantages, clipped * advantages)).mean(),
            "value_loss": (weights[:, None] * (values - tensor(minibatch.returns)).square()).mean(),
            "entropy": -probs.dot(log_probs) / len(rows),
            "approx_kl": (weights * (ratio - 1 - log_ratio)).mean(),
            "clipfrac": (weights * (ratio != clipped)).mean(),
        }
        if self.start:
            with torch.no_grad():
                at_start = self.start.log_softmax(self.start.forward(rows), rows)
            losses["kl_from_start"] = probs.dot(log_probs - at_start) / len(rows)
        return losses
