"""The state of training in one process, and one iteration of it."""

import contextlib
from collections.abc import Iterator, Mapping

import numpy as np
import torch
from torch import Tensor

from hearts_env import HeartsError
from hearts_training.algorithm import Algorithm, Descend, Iteration
from hearts_training.algorithms.clone import Clone
from hearts_training.algorithms.distil import Distil
from hearts_training.algorithms.dmc import Dmc
from hearts_training.algorithms.ppo import Ppo
from hearts_training.distributed.hardware import Hardware
from hearts_training.distributed.process_group import ProcessGroup
from hearts_training.experience.deals import random_positions
from hearts_training.models.actors import build_actor
from hearts_training.optimisers.sharded import ShardedOptimiser
from hearts_training.runs.checkpoint import Checkpoint, copy_tensors
from hearts_training.users_code import is_out_of_memory

ALGORITHMS: Mapping[str, type[Algorithm]] = {"ppo": Ppo, "dmc": Dmc, "clone": Clone, "distil": Distil}

_FINAL_RATE = 0.02  # of the learning rate


class Learner:
    """Each iteration seeds its own generators, so a resumed run goes on exactly as an unbroken one would."""

    def __init__(self, start: Checkpoint, hardware: Hardware) -> None:
        """Parts that `start` has no tensors for begin afresh."""
        self.config, self.progress = start.config, start.progress.model_copy()
        torch.manual_seed(self.config.train.seed)
        with self._memory_explained():
            example = np.concatenate(list(random_positions(self.config.rules, hands=2)))
            self.actor = build_actor(self.config.network, hardware, example)
            if weights := start.part("policy/"):
                copy_tensors(weights, self.actor.module.state_dict())
            self.algorithm = ALGORITHMS[self.config.train.algorithm](self.config, self.actor)
            self.join(ProcessGroup(), start)

    def join(self, group: ProcessGroup, start: Checkpoint) -> None:
        """Share the optimiser's work with `group`, and go on from `start`."""
        self.group, self.progress = group, start.progress.model_copy()
        self._trained = {name: t for name, t in self.algorithm.trained.named_parameters() if t.requires_grad}
        kind, dtype = self.config.train.optimiser, self.actor.hardware.dtype
        self._optimiser = ShardedOptimiser(kind, dict(self._trained), dtype, group)
        for prefix, tensors in self._parts().items():
            if stored := start.part(prefix):
                copy_tensors(stored, tensors)

    def checkpoint(self) -> Checkpoint:
        tensors = {prefix + name: t for prefix, part in self._parts().items() for name, t in part.items()}
        return Checkpoint(self.config, self.progress, tensors)

    def close(self) -> None:
        self.algorithm.close()

    def _parts(self) -> dict[str, dict[str, Tensor]]:
        modules = {**self.algorithm.trained, **self.algorithm.kept}
        return {f"{name}/": module.state_dict() for name, module in modules.items()} | {
            "optimiser/": self._optimiser.state
        }

    def _buffers(self) -> list[Tensor]:
        return [*self.algorithm.trained.buffers(), *self.algorithm.kept.buffers()]

    @property
    def share_done(self) -> float:
        return self.progress.share_of(self.config)

    def warm_up(self) -> None:
        """Go through a few hands and change nothing, so that kernels compile and faulty code shows."""
        before = [buffer.clone() for buffer in self._buffers()]
        with self._memory_explained():
            self.algorithm.iterate(Iteration(np.random.default_rng(0), 0, 8, 0, 0, 0, 0.0, False, _no_step))
        for buffer, earlier in zip(self._buffers(), before, strict=True):
            buffer.copy_(earlier)

    def iterate(self) -> dict[str, float]:
        """Learn from one batch of hands, and return this process's statistics by TensorBoard name."""
        progress, group, settings = self.progress, self.group, self.config.algorithm_settings
        key = [self.config.train.seed, progress.iterations, group.rank]
        torch.manual_seed(int(np.random.SeedSequence([*key, 1]).generate_state(1)[0]))  # for dropout
        hands = max(settings.tables // group.size, 1)
        rate = settings.learning_rate * min((1 - self.share_done) / settings.decay_share + _FINAL_RATE, 1.0)
        iteration = Iteration(
            rng=np.random.default_rng(key),
            seed=self.config.train.seed + progress.iterations * group.size + group.rank,
            hands=hands,
            first_hand=progress.hands + hands * group.rank,
            hands_before=progress.hands,
            hands_after=progress.hands + hands * group.size,
            share_done=self.share_done,
            critic_is_blank=bool(progress.critic_is_blank),
            descend=self._descend_at(rate),
        )
        with self._memory_explained():
            statistics = self.algorithm.iterate(iteration)
        self._optimiser.gather_state()
        group.broadcast([self._buffers()])  # each rank's batch norms and games have met other hands
        if not torch.stack([weights.sum() for weights in self._trained.values()]).isfinite().all():
            rate_key = f"{self.config.train.algorithm}.learning_rate"
            raise HeartsError(f"training diverged; the last checkpoint is kept. Try a lower {rate_key}")
        progress.hands, progress.iterations = iteration.hands_after, progress.iterations + 1
        return {**statistics, "charts/learning_rate": rate}

    def _descend_at(self, rate: float) -> Descend:
        def descend(loss: Tensor, rate_factors: Mapping[str, float] | None = None) -> None:
            self.algorithm.trained.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            factors = rate_factors or {}
            rates = {name: rate * factors.get(name.partition(".")[0], 1.0) for name in self._trained}
            self._optimiser.step(rates, self.config.algorithm_settings.weight_decay)

        return descend

    @contextlib.contextmanager
    def _memory_explained(self) -> Iterator[None]:
        try:
            yield
        except (RuntimeError, MemoryError) as error:
            if not is_out_of_memory(error):
                raise
            section, settings = self.config.train.algorithm, self.config.algorithm_settings
            raise HeartsError(
                f"training ran out of memory. Lower {section}.tables (now {settings.tables}), raise "
                f"{section}.minibatches (now {settings.minibatches}), or make the [network] smaller"
            ) from None


def _no_step(loss: Tensor, rate_factors: Mapping[str, float] | None = None) -> None:
    """Stands in for `descend` during the warm-up."""
