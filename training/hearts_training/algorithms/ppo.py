"""PPO (Schulman et al., 2017), with all seats sharing the policy and a critic that sees every hand.

To change one part, subclass it and replace `make_critic`, `advantages` or `loss`.
Shapes in comments: B decisions. Values are in points, for all four seats in order from the one that decides.
"""

import torch
from torch import Tensor, nn

from hearts_training import Algorithm, Batch, Critic, Iteration, Output, gae, importance_sample
from hearts_training.config.schema import PpoSettings


class Ppo(Algorithm):
    class Settings(PpoSettings, Algorithm.Settings):
        pass

    settings: Settings
    section = "ppo"

    def setup(self) -> None:
        self.trained["critic"] = self.critic = self.make_critic()
        if self.settings.kl_weight:
            self.kept["start"] = self.start = self.policy.copy()

    def make_critic(self) -> nn.Module:
        """Return a module from a batch and the policy's `extra` to values (B, 4), or (B,) for one seat."""
        return Critic(self.policy)

    def iterate(self, iteration: Iteration) -> dict[str, Tensor]:
        batch = iteration.play(self.act)
        batch.add(
            target=batch.value + gae(batch, batch.value, self.settings.gae_lambda, self.settings.discount)
        )
        advantages = self.advantages(batch)
        if self.settings.normalise_advantages:
            advantages = (advantages - advantages.mean()) / (advantages.std(correction=0) + 1e-8)
        batch.add(advantage=advantages)
        self.update(self.sample(batch), iteration)
        return {
            "losses/explained_variance": 1 - (batch.target - batch.value).var() / (batch.target.var() + 1e-8)
        }

    def act(self, batch: Batch) -> tuple[Tensor, dict[str, Tensor]]:
        logits, extra = self.policy(batch)
        return logits, {"value": self.critic(batch, extra)}

    def advantages(self, batch: Batch) -> Tensor:
        """Return (B,). They stay in points, so that the entropy bonus is a temperature in points."""
        own = (batch.target - batch.value).view(len(batch), -1)[:, 0]
        lowness = torch.where(batch.passing, 0, 0.5 - batch.action % 13 / 12)
        return own + self.settings.low_card_bonus * lowness

    def sample(self, batch: Batch) -> Batch:
        return importance_sample(
            batch, self.settings.sample_share, batch.advantage, batch.target - batch.value
        )

    def update(self, batch: Batch, iteration: Iteration) -> None:
        settings, rate_factors = self.settings, {}
        if iteration.critic_is_blank and iteration.share_done < settings.critic_warmup:
            rate_factors["policy"] = 0.0  # a blank critic would only mislead a trained policy
        for _ in range(settings.epochs):
            for part in batch.minibatches(settings.minibatches):
                iteration.descend(self.loss(part, self.policy(part), iteration), rate_factors)

    def loss(self, part: Batch, output: Output, iteration: Iteration) -> Tensor:
        """Return the loss of one minibatch, for which the policy gave `output`."""
        settings, log_probs = self.settings, output.logits.log_softmax(1)  # (B, 52)
        log_ratio = log_probs.gather(1, part.action[:, None])[:, 0] - part.log_prob
        ratio, probs = log_ratio.exp(), output.logits.softmax(1)  # exp is slow at the illegal cards
        clipped = ratio.clamp(1 - settings.clip, 1 + settings.clip)
        errors = (self.critic(part, output.extra) - part.target).view(len(part), -1)
        terms = {
            "policy_loss": -torch.minimum(ratio * part.advantage, clipped * part.advantage),
            "value_loss": errors.square().mean(1),
            "entropy": -(probs * log_probs).sum(1),
            "approx_kl": ratio - 1 - log_ratio,
            "clipfrac": (ratio != clipped).float(),
        }
        if settings.kl_weight:
            terms["kl_from_start"] = (probs * (log_probs - self.start.log_probs(part))).sum(1)
        means = dict(zip(terms, torch.stack(list(terms.values())) @ part.weight / len(part), strict=True))
        iteration.log({f"losses/{name}": mean for name, mean in means.items()})
        bonus = (
            settings.entropy_start + (settings.entropy_end - settings.entropy_start) * iteration.share_done
        )
        loss: Tensor = (
            means["policy_loss"] - bonus * means["entropy"] + settings.value_weight * means["value_loss"]
        )
        if settings.kl_weight:
            loss = loss + settings.kl_weight * means["kl_from_start"]
        return loss
