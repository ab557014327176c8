"""All that an algorithm carries from one iteration to the next, and a watch on what it may not carry."""

import hashlib
import io
from typing import Any

import cloudpickle
import torch
from torch import Tensor, nn

from hearts_env import HeartsError
from hearts_training.algorithm import Algorithm
from hearts_training.experience.replay import Memory
from hearts_training.models.policy import Policy

RESERVED = ("optimiser", "pool", "games", "payoff")  # the run's own parts of a checkpoint
_PLAIN = (bool, int, float, str)


class AlgorithmState:
    def __init__(self, algorithm: Algorithm) -> None:
        """Take stock after `setup`."""
        self._algorithm = algorithm
        if not (isinstance(algorithm.trained, nn.ModuleDict) and isinstance(algorithm.kept, nn.ModuleDict)):
            raise HeartsError(
                'put modules into self.trained and self.kept, as in self.kept["target"] = module'
            )
        for name, module in algorithm.kept.items():
            if name in RESERVED or (name in algorithm.trained and algorithm.trained[name] is not module):
                raise HeartsError(f"the name {name!r} is taken; give that module another")
            if name not in algorithm.trained and any(module is one for one in algorithm.trained.values()):
                raise HeartsError(f"self.kept[{name!r}] is trained too; did you mean to keep a copy?")
        if taken := set(RESERVED) & set(algorithm.trained):
            raise HeartsError(f"the name {min(taken)!r} is taken; give that module another")
        trained = set(algorithm.trained.parameters())
        for weights in set(algorithm.kept.parameters()) - trained:
            weights.requires_grad_(False)
        self._first = dict(self._attributes())
        self._shapes, self._digests = self._tensor_shapes(), self._other_digests()

    def modules(self) -> dict[str, nn.Module]:
        """A policy's weights are stored under its network's names, as in an exported file."""
        named = {**self._algorithm.trained, **self._algorithm.kept}
        return {name: one.network if isinstance(one, Policy) else one for name, one in named.items()}

    def memories(self) -> list[Memory]:
        return [part for one in self.modules().values() for part in one.modules() if isinstance(part, Memory)]

    def local_tensors(self) -> list[Tensor]:
        """Return what each process may have changed in its own way. Memories are shared as they fill."""
        shared = {id(buffer) for memory in self.memories() for buffer in memory.buffers()}
        algorithm = self._algorithm
        tensors = (*algorithm.trained.buffers(), *algorithm.kept.buffers(), *algorithm.kept.parameters())
        return [tensor for tensor in tensors if id(tensor) not in shared]

    def exported(self) -> Policy:
        name = self._algorithm.exported
        policy = {**self._algorithm.trained, **self._algorithm.kept}.get(name)
        if not isinstance(policy, Policy):
            raise HeartsError(
                f"self.exported must be the name of a policy in self.trained or self.kept, not {name!r}"
            )
        return policy

    def variables(self) -> dict[str, Any]:
        """Return the plain attributes that differ from what `setup` made, which settings may yet change."""
        return {
            name: value
            for name, value in self._attributes().items()
            if isinstance(value, _PLAIN) and (name not in self._first or self._first[name] != value)
        }

    def restore(self, variables: dict[str, Any]) -> None:
        for name in self.variables():
            delattr(self._algorithm, name)
            if name in self._first:
                setattr(self._algorithm, name, self._first[name])
        vars(self._algorithm).update(variables)

    def check(self) -> None:
        """Raise if anything has changed that a checkpoint would not keep."""
        shapes = self._tensor_shapes()
        if changed := [name for name in shapes | self._shapes if shapes.get(name) != self._shapes.get(name)]:
            raise HeartsError(
                f"{changed[0]} was added, removed or resized after setup; make every module there, in full"
            )
        digests = self._other_digests()
        for name, digest in digests.items():
            if digest != self._digests.get(name):
                raise HeartsError(
                    f"self.{name} changes as the run goes on, and a resume would lose it. Keep it as a plain "
                    "number, or in a module in self.kept, such as a hearts_training.Replay"
                )

    def _attributes(self) -> dict[str, Any]:
        return {
            name: value for name, value in vars(self._algorithm).items() if name not in ("trained", "kept")
        }

    def _tensor_shapes(self) -> dict[str, torch.Size]:
        modules = self.modules().items()
        return {f"{name}.{key}": t.shape for name, one in modules for key, t in one.state_dict().items()}

    def _other_digests(self) -> dict[str, bytes]:
        stored = {part for one in (self._algorithm.trained, self._algorithm.kept) for part in one.modules()}
        attributes = self._attributes().items()
        return {
            name: _digest(name, value, stored) for name, value in attributes if not isinstance(value, _PLAIN)
        }


def _digest(name: str, value: Any, stored: set[nn.Module]) -> bytes:
    """Digest an attribute apart from the modules in it. Nothing is ever loaded from this pickle."""
    tensors = {
        id(tensor) for module in stored for tensor in (*module.parameters(False), *module.buffers(False))
    }

    class Walker(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, part: Any) -> Any:
            if isinstance(part, torch.optim.Optimizer):
                raise HeartsError(
                    f"self.{name} is an optimiser, which a resume and other processes would know nothing of. "
                    "Put its module in self.trained, and call iteration.descend"
                )
            if isinstance(part, nn.Module) and part not in stored and part.state_dict():
                raise HeartsError(f"self.{name} holds a module that is in neither self.trained nor self.kept")
            if isinstance(part, nn.Module | io.IOBase) or id(part) in tensors:
                return "stored"
            if isinstance(part, Tensor):
                return hashlib.sha256(part.detach().cpu().double().numpy().tobytes()).hexdigest()
            return None

    stream = io.BytesIO()
    walker = Walker(stream)
    walker.fast = True  # without its memo, equal values give equal bytes
    try:
        walker.dump(value)
    except HeartsError:
        raise
    except Exception:  # whatever cannot be pickled, such as a connection, cannot be watched either
        return b""
    return hashlib.sha256(stream.getvalue()).digest()
