"""The state of training, and one iteration of it: deal, play, update."""

import numpy as np
import torch
from torch import Tensor

from hearts_agents.loading import policy_path
from hearts_env import HeartsError
from hearts_env.kernels import layout as at
from hearts_training import ppo
from hearts_training.checkpoint import Checkpoint, copy_tensors
from hearts_training.deals import practice_tables
from hearts_training.hardware import Hardware
from hearts_training.judging import Agent
from hearts_training.opponents import Opponents
from hearts_training.selfplay import play_hands
from hearts_training.soap import Soap
from hearts_training.team import Team

_WARMUP_STEPS = 50
_FINAL_RATE = 0.02  # of the learning rate


class Learner:
    """Each iteration seeds its own generator, so a resumed run goes on exactly as an unbroken one would."""

    def __init__(self, start: Checkpoint, team: Team) -> None:
        """Parts that `start` has no tensors for begin afresh."""
        self.config, self.tally, self.team = start.config, start.tally.model_copy(), team
        torch.manual_seed(self.config.train.seed)
        self.agent = Agent(self.config.network, Hardware.choose(self.config.train, team.local_rank))
        self._optimiser = Soap(self.agent.named_parameters(), self.agent.hardware.dtype)
        if weights := start.part("policy/"):
            copy_tensors(weights, self.agent.policy.state_dict())
        self._opponents = Opponents(self.config.opponents, self.agent)
        for prefix, tensors in self._parts().items():
            if stored := start.part(prefix):
                copy_tensors(stored, tensors)

    def checkpoint(self) -> Checkpoint:
        tensors = {prefix + name: t for prefix, part in self._parts().items() for name, t in part.items()}
        return Checkpoint(self.config, self.tally, tensors)

    def _parts(self) -> dict[str, dict[str, Tensor]]:
        return {
            "policy/": self.agent.policy.state_dict(),
            "critic/": self.agent.critic.state_dict(),
            "optimiser/": self._optimiser.state,
            "pool/": self._opponents.pool.state_dict(),
        }

    @property
    def progress(self) -> float:
        """The share of the run that is done."""
        train = self.config.train
        return min(
            self.tally.hands / train.hands if train.hands else self.tally.seconds / 60 / train.minutes, 1.0
        )

    def warm_up(self) -> None:
        """Play a few hands that change nothing, so that kernels compile before the clock starts."""
        rng = np.random.default_rng(0)
        rows = practice_tables(self.config.rules, self.config.mix, 8, rng)
        play_hands(self.agent, rows, self._opponents.lineup(len(rows), 0, rng), self.config.ppo, rng)

    def iterate(self) -> dict[str, float]:
        """Learn from one batch of hands, and return this process's statistics by TensorBoard name."""
        config, tally, settings = self.config, self.tally, self.config.ppo
        rng = np.random.default_rng([config.train.seed, tally.iterations, self.team.rank])
        tables = max(settings.tables // self.team.size, 1)
        rate = settings.learning_rate * min((1 - self.progress) / settings.decay_share + _FINAL_RATE, 1.0)
        bonus = settings.entropy_start + (settings.entropy_end - settings.entropy_start) * self.progress

        rows = practice_tables(config.rules, config.mix, tables, rng)
        lineup = self._opponents.lineup(tables, tally.hands, rng)
        with lineup.seeded_globals(config.train.seed + tally.iterations * self.team.size + self.team.rank):
            experience = play_hands(self.agent, rows, lineup, settings, rng)
        losses = ppo.update(
            self.agent, experience, settings, bonus, rng, lambda loss: self._descend(loss, rate)
        )

        hands = tally.hands + tables * self.team.size
        self._opponents.remember(tally.hands, hands)
        tally.hands, tally.iterations = hands, tally.iterations + 1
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
        self.team.average(gradients)
        if not torch.stack([gradient.sum() for gradient in gradients]).sum().isfinite():
            raise HeartsError("training diverged; the last checkpoint is kept. Try a lower ppo.learning_rate")
        # An exported policy brings no critic, and a blank one would only mislead it.
        borrowed = policy_path(self.config.train.start_from) is not None
        only = "critic" if borrowed and self.progress < self.config.ppo.critic_warmup else ""
        ramp = min((int(self._optimiser.state["steps"]) + 1) / _WARMUP_STEPS, 1.0)
        self._optimiser.step(rate * ramp, self.config.ppo.weight_decay, only)
