"""The state of training in one process, and one iteration of it."""

import contextlib
import functools
import json
import random
from collections.abc import Callable, Iterator, Mapping

import numpy as np
import torch
from torch import Tensor

from hearts_agents.networks.onnx_model import logits_per_score
from hearts_env import HeartsError
from hearts_training.config.schema import ALGORITHMS
from hearts_training.distributed.hardware import Hardware
from hearts_training.distributed.process_group import ProcessGroup
from hearts_training.experience.replay import Memory
from hearts_training.experience.selfplay import SelfPlay
from hearts_training.iteration import Iteration
from hearts_training.models.policy import Policy, build_policy
from hearts_training.optimisers.sharded import ShardedOptimiser
from hearts_training.runs.algorithm_state import AlgorithmState
from hearts_training.runs.algorithms import algorithm_class, settings_of
from hearts_training.runs.checkpoint import Checkpoint, copy_tensors
from hearts_training.users_code import explained, is_out_of_memory

_FINAL_RATE = 0.02  # of the learning rate
_WARM_UP_HANDS = 32


class Learner:
    """Each iteration seeds its own generators, so a resumed run goes on exactly as an unbroken one would."""

    def __init__(self, start: Checkpoint, hardware: Hardware) -> None:
        """Parts that `start` has no tensors for begin afresh."""
        config = self.config = start.config
        self.hardware, self.settings, kind = hardware, settings_of(config), algorithm_class(config)
        self._is_users = config.train.algorithm not in ALGORITHMS
        self._section = kind.section or "algorithm"
        with self._memory_explained():
            _seed_generators(config.train.seed)
            policy = build_policy(config.network, hardware)
            if weights := start.part("policy/"):
                copy_tensors(weights, policy.network.state_dict())
            # As logits, values would be nearly uniform, so past selves that have values play their best card.
            self.self_play = SelfPlay(config, policy, pool_temperature=0.0 if kind.value_unit else 1.0)
            with self._users_faults_explained("setup"):
                self.algorithm = kind(policy, self.settings, config.rules)
                self.algorithm.setup()
                self.algorithm.trained.to(hardware.device)
                self.algorithm.kept.to(hardware.device)
                self._state = AlgorithmState(self.algorithm)
                self._state.exported()
            if start.progress.blank is None:
                start = self._fitting_part(start)
            self.join(ProcessGroup(), start)

    @property
    def policy(self) -> Policy:
        """The policy that is the run's bot."""
        return self._state.exported()

    @property
    def sampling_temperature(self) -> float:
        """At which its scores are played: 0 for the best card."""
        return 1 / logits_per_score(self.progress.value_unit) if self.progress.sampled else 0.0

    @property
    def share_done(self) -> float:
        return self.progress.share_of(self.config)

    def join(self, group: ProcessGroup, start: Checkpoint) -> None:
        """Share the optimiser's work with `group`, and go on from `start`."""
        self.group, self.progress = group, start.progress.model_copy()
        modules = torch.nn.ModuleDict({name: self._state.modules()[name] for name in self.algorithm.trained})
        self._trained = {name: t for name, t in modules.named_parameters() if t.requires_grad}
        kind = self.config.train.optimiser
        self._optimiser = ShardedOptimiser(kind, dict(self._trained), self.hardware.dtype, group)
        for prefix, tensors in self._parts().items():
            if stored := start.part(prefix):
                copy_tensors(stored, tensors, f"the stored weights of {prefix[:-1]!r}")
        for memory in self._state.memories():
            memory.hardware, memory.group = self.hardware, group
        self._state.restore(self.progress.variables)
        self._note_state()

    def checkpoint(self) -> Checkpoint:
        tensors = {prefix + name: t for prefix, part in self._parts().items() for name, t in part.items()}
        return Checkpoint(self.config, self.progress, tensors)

    def close(self) -> None:
        self.self_play.opponents.close()
        self.algorithm.close()

    def warm_up(self) -> None:
        """Go through a few hands and change nothing, so that kernels compile and faulty code shows."""

        def try_step(loss: Tensor, rate_factors: Mapping[str, float]) -> None:
            self._backward(loss, rate_factors)
            if not loss.isfinite().all():
                raise HeartsError("the loss is NaN or infinite")

        before = self.checkpoint()
        tensors = {name: tensor.clone() for name, tensor in before.tensors.items()}
        self._run_algorithm(try_step, min(_WARM_UP_HANDS, self.settings.tables))
        self.join(self.group, Checkpoint(self.config, before.progress, tensors))

    def iterate(self) -> dict[str, float]:
        """Learn from one batch of hands, and return this process's statistics by TensorBoard name."""
        progress, group, settings = self.progress, self.group, self.settings
        rate = settings.learning_rate * min((1 - self.share_done) / settings.decay_share + _FINAL_RATE, 1.0)
        iteration = self._run_algorithm(
            functools.partial(self.step, rate), max(settings.tables // group.size, 1)
        )
        self._optimiser.gather_state()
        # Each rank's batch norms, games and counters have met other hands.
        group.broadcast([[*self._state.local_tensors(), *self.self_play.kept.buffers()]])
        if self._is_users:
            self._state.restore(json.loads(group.share(json.dumps(self._state.variables()).encode())))
        if not torch.stack([weights.sum() for weights in self._trained.values()]).isfinite().all():
            raise HeartsError(
                f"training diverged; the last checkpoint is kept. Try a lower {self._section}.learning_rate"
            )
        # An iteration that only learns from a memory counts as a batch too, or the run would never end.
        hands = max(iteration.hands_so_far, progress.hands + iteration.hands * group.size)
        self.self_play.opponents.remember(self.policy, progress.hands, hands)
        progress.hands, progress.iterations = hands, progress.iterations + 1
        self._note_state()
        return {"charts/decisions_per_hand": 0.0, **iteration.means(), "charts/learning_rate": rate}

    def step(self, rate: float, loss: Tensor, rate_factors: Mapping[str, float]) -> None:
        rates = {name: rate * factor for name, factor in self._backward(loss, rate_factors).items()}
        self._optimiser.step(rates, self.settings.weight_decay)

    def measure(self) -> dict[str, float]:
        with self._users_faults_explained("measure"), torch.no_grad():
            return {name: float(number) for name, number in self.algorithm.measure().items()}

    def _fitting_part(self, start: Checkpoint) -> Checkpoint:
        """Keep those of an earlier run's trained modules and memories that still fit, and note the rest."""
        self.join(ProcessGroup(), Checkpoint(start.config, start.progress, {}))
        algorithm, parts = self.algorithm, self._parts()
        unused = {name.partition("/")[0] + "/" for name in start.tensors} - {"payoff/"}
        memories = [name for name, module in algorithm.kept.items() if isinstance(module, Memory)]
        for prefix in (f"{name}/" for name in (*algorithm.trained, *memories, "optimiser")):
            if _shapes(start.part(prefix)) == _shapes(parts[prefix]):
                unused.discard(prefix)
        start = start.without(*unused)
        blank = [
            name
            for name in algorithm.trained
            if not start.part(f"{name}/") and not _same_weights(parts[f"{name}/"], parts["policy/"])
        ]
        progress = start.progress.model_copy(update={"blank": blank, "critic_is_blank": "critic" in blank})
        return Checkpoint(start.config, progress, start.tensors)

    def _run_algorithm(self, step: Callable[[Tensor, Mapping[str, float]], None], hands: int) -> Iteration:
        progress, group = self.progress, self.group
        _seed_generators(self.config.train.seed, progress.iterations, group.rank, 1)
        iteration = Iteration(
            self.self_play,
            step,
            number=progress.iterations,
            share_done=self.share_done,
            hands=hands,
            hands_before=progress.hands,
            critic_is_blank=bool(progress.critic_is_blank),
            rank=group.rank,
            processes=group.size,
        )
        with self._memory_explained(), self._users_faults_explained("iterate"):
            numbers = self.algorithm.iterate(iteration)
            iteration.log({} if numbers is None else numbers)
            if self._is_users:
                self._state.check()
        return iteration

    def _backward(self, loss: Tensor, rate_factors: Mapping[str, float]) -> dict[str, float]:
        """Take gradients, and return the rate's factor for each parameter of the modules that any reached."""
        names = list(self.algorithm.trained)
        if unknown := set(rate_factors) - set(names):
            raise HeartsError(f"there is no module {min(unknown)!r} in self.trained to give a rate to")
        self.algorithm.trained.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        here = {name.partition(".")[0] for name, weights in self._trained.items() if weights.grad is not None}
        anywhere = self.group.total([name in here for name in names])
        factors = {
            name: rate_factors.get(name, 1.0) for name, ranks in zip(names, anywhere, strict=True) if ranks
        }
        for name in factors.keys() & set(self.progress.blank or ()):
            factors[name] *= self.settings.blank_learning_rate / self.settings.learning_rate or 1.0
        if not factors:
            raise HeartsError("this loss depends on no module in self.trained")
        return {
            name: factors[module] for name in self._trained if (module := name.partition(".")[0]) in factors
        }

    def _parts(self) -> dict[str, dict[str, Tensor]]:
        modules = {**self._state.modules(), **self.self_play.kept}
        parts = {f"{name}/": module.state_dict() for name, module in modules.items()}
        return parts | {"optimiser/": self._optimiser.state}

    def _note_state(self) -> None:
        progress, algorithm = self.progress, self.algorithm
        progress.variables, progress.exported = self._state.variables(), algorithm.exported
        progress.sampled, progress.value_unit = bool(algorithm.sampled), algorithm.value_unit

    def _users_faults_explained(self, method: str) -> contextlib.AbstractContextManager[None]:
        if not self._is_users:
            return contextlib.nullcontext()
        algorithm = algorithm_class(self.config) if method == "setup" else type(self.algorithm)
        failure = f"train.algorithm {self.config.train.algorithm!r} failed"
        return explained(failure, blame=getattr(algorithm, method))

    @contextlib.contextmanager
    def _memory_explained(self) -> Iterator[None]:
        try:
            yield
        except (RuntimeError, MemoryError) as error:
            if not is_out_of_memory(error):
                raise
            section, settings = self._section, self.settings
            raise HeartsError(
                f"training ran out of memory. Lower {section}.tables (now {settings.tables}), raise "
                f"{section}.minibatches (now {settings.minibatches}), or make the [network] smaller"
            ) from None


def _shapes(tensors: Mapping[str, Tensor]) -> dict[str, torch.Size]:
    return {name: tensor.shape for name, tensor in tensors.items()}


def _same_weights(one: Mapping[str, Tensor], other: Mapping[str, Tensor]) -> bool:
    return one.keys() == other.keys() and all(tensor.equal(other[name]) for name, tensor in one.items())


def _seed_generators(*key: int) -> None:
    """Seed those that an algorithm may draw on without being handed them."""
    seed = int(np.random.SeedSequence(key).generate_state(1)[0])
    torch.manual_seed(seed if len(key) > 1 else key[0])
    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002
