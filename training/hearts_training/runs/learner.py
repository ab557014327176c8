"""The state of training, and one iteration of it: deal, play, update."""

import numpy as np
import torch
from torch import Tensor

from hearts_agents.loading import policy_path
from hearts_env import HeartsError
from hearts_env.engine import layout as at
from hearts_training.algorithms import ppo
from hearts_training.algorithms.deals import practice_tables
from hearts_training.algorithms.opponents import Opponents
from hearts_training.algorithms.selfplay import play_hands
from hearts_training.algorithms.soap import Soap
from hearts_training.distributed.hardware import Hardware
from hearts_training.distributed.process_group import ProcessGroup
from hearts_training.models.actor_critic import ActorCritic
from hearts_training.runs.checkpoint import Checkpoint, copy_tensors

_WARMUP_STEPS = 50
_FINAL_RATE = 0.02  # of the learning rate


class Learner:
    """Each iteration seeds its own generator, so a resumed run goes on exactly as an unbroken one would."""

    def __init__(self, start: Checkpoint, group: ProcessGroup) -> None:
        """Parts that `start` has no tensors for begin afresh."""
        self.config, self.progress, self.group = start.config, start.progress.model_copy(), group
        torch.manual_seed(self.config.train.seed)
        self.agent = ActorCritic(self.config.network, Hardware.choose(self.config.train, group.local_rank))
        self._optimiser = Soap(self.agent.named_parameters(), self.agent.hardware.dtype)
        if weights := start.part("policy/"):
            copy_tensors(weights, self.agent.policy.state_dict())
        self._opponents = Opponents(self.config.opponents, self.agent)
        for prefix, tensors in self._parts().items():
            if stored := start.part(prefix):
                copy_tensors(stored, tensors)

    def checkpoint(self) -> Checkpoint:
        tensors = {prefix + name: t for prefix, part in self._parts().items() for name, t in part.items()}
        return Checkpoint(self.config, self.progress, tensors)

    def _parts(self) -> dict[str, dict[str, Tensor]]:
        return {
            "policy/": self.agent.policy.state_dict(),
            "critic/": self.agent.critic.state_dict(),
            "optimiser/": self._optimiser.state,
            "pool/": self._opponents.pool.state_dict(),
        }

    @property
    def share_done(self) -> float:
        """The share of the run that is done."""
        train = self.config.train
        return min(
            self.progress.hands / train.hands if train.hands else self.progress.seconds / 60 / train.minutes,
            1.0,
        )

    def warm_up(self) -> None:
        """Play a few hands that change nothing, so that kernels compile before the clock starts."""
        rng = np.random.default_rng(0)
        rows = practice_tables(self.config.rules, self.config.mix, 8, rng)
        play_hands(self.agent, rows, self._opponents.lineup(len(rows), 0, rng), self.config.ppo, rng)

    def iterate(self) -> dict[str, float]:
        """Learn from one batch of hands, and return this process's statistics by TensorBoard name."""
        config, progress, settings = self.config, self.progress, self.config.ppo
        rng = np.random.default_rng([config.train.seed, progress.iterations, self.group.rank])
        tables = max(settings.tables // self.group.size, 1)
        rate = settings.learning_rate * min((1 - self.share_done) / settings.decay_share + _FINAL_RATE, 1.0)
        bonus = settings.entropy_start + (settings.entropy_end - settings.entropy_start) * self.share_done

        rows = practice_tables(config.rules, config.mix, tables, rng, self.agent.policy.encoding)
        lineup = self._opponents.lineup(tables, progress.hands, rng)
        with lineup.seeded_globals(
            config.train.seed + progress.iterations * self.group.size + self.group.rank
        ):
            experience = play_hands(self.agent, rows, lineup, settings, rng)
        losses = ppo.update(
            self.agent, experience, settings, bonus, rng, lambda loss: self._descend(loss, rate)
        )

        hands = progress.hands + tables * self.group.size
        self._opponents.remember(progress.hands, hands)
        progress.hands, progress.iterations = hands, progress.iterations + 1
        return {
            **{f"losses/{name}": float(np.mean([batch[name] for batch in losses])) for name in losses[0]},
            "charts/learning_rate": rate,
            "charts/moon_rate": float(np.mean(rows[:, at.SHOOTER] != at.NOBODY)),
            "charts/decisions_per_hand": len(experience.rows) / tables,
        }

    def _descend(self, loss: Tensor, rate: float) -> None:
        self.agent.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        gradients = [weights.grad for weights in self.agent.parameters() if weights.grad is not None]
        self.group.average(gradients)
        if not torch.stack([gradient.sum() for gradient in gradients]).sum().isfinite():
            raise HeartsError("training diverged; the last checkpoint is kept. Try a lower ppo.learning_rate")
        # An exported policy brings no critic, and a blank one would only mislead it.
        borrowed = policy_path(self.config.train.start_from) is not None
        only = "critic" if borrowed and self.share_done < self.config.ppo.critic_warmup else ""
        ramp = min((int(self._optimiser.state["steps"]) + 1) / _WARMUP_STEPS, 1.0)
        self._optimiser.step(rate * ramp, self.config.ppo.weight_decay, only)
