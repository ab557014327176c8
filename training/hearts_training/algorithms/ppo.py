"""One PPO update on a batch of experience."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from hearts_env.engine.layout import Ints
from hearts_training.algorithms.selfplay import Experience, first_cards
from hearts_training.config.schema import PpoConfig
from hearts_training.models.actor_critic import ActorCritic


def update(
    agent: ActorCritic,
    experience: Experience,
    config: PpoConfig,
    entropy_bonus: float,
    rng: np.random.Generator,
    descend: Callable[[Tensor], None],
) -> list[dict[str, float]]:
    """Hand each minibatch's loss to `descend`, and return each one's statistics."""
    statistics = []
    for _ in range(config.epochs):
        order = rng.permutation(max(len(experience.rows), config.minibatches)) % len(experience.rows)
        for chosen in np.array_split(order, config.minibatches):
            losses = _losses(agent, experience, chosen, config.clip)
            descend(
                losses["policy_loss"]
                - entropy_bonus * losses["entropy"]
                + config.value_weight * losses["value_loss"]
            )
            statistics.append({name: loss.item() for name, loss in losses.items()})
    return statistics


def _losses(agent: ActorCritic, experience: Experience, chosen: Ints, clip: float) -> dict[str, Tensor]:
    """Advantages stay in points, unnormalised, so that the entropy bonus is a temperature in points."""
    tensor, rows = agent.hardware.tensor, experience.rows[chosen]
    log_probs, values = agent(rows)  # (legal cards,), (B, 4)
    picks = tensor(first_cards(rows) + experience.places[chosen])
    log_ratio = log_probs.gather(0, picks) - tensor(experience.log_probs[chosen])
    ratio, advantages = log_ratio.exp(), tensor(experience.advantages[chosen])
    clipped = ratio.clamp(1 - clip, 1 + clip)
    return {
        "policy_loss": -torch.minimum(ratio * advantages, clipped * advantages).mean(),
        "value_loss": (values - tensor(experience.returns[chosen])).square().mean(),
        "entropy": -log_probs.exp().dot(log_probs) / len(rows),
        "approx_kl": (ratio - 1 - log_ratio).mean(),
        "clipfrac": (ratio != clipped).float().mean(),
    }
