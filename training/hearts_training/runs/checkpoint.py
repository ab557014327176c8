"""A run's whole state, as one safetensors file: tensors, and JSON in the header. Nothing is pickled."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import safetensors
import safetensors.torch
import torch
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from torch import Tensor

from hearts_agents.networks.onnx_model import value_unit_of
from hearts_env import FileError
from hearts_env.checks import short_repr
from hearts_env.files import read_bytes
from hearts_training.config.loading import check_config
from hearts_training.config.schema import Config
from hearts_training.runs.folder import RunFolder

FORMAT_VERSION = "1"
MAX_CHECKPOINT_BYTES = 4 * 1024**3


class Progress(BaseModel):
    """How far a run has come, over all of its resumes, and how its bot is to be played."""

    model_config = ConfigDict(ser_json_inf_nan="constants")  # a variable may start at infinity

    iterations: int = Field(default=0, ge=0)
    hands: int = Field(default=0, ge=0)
    seconds: float = Field(default=0.0, ge=0, allow_inf_nan=False)
    commit: str = "unknown"
    code: str = ""  # a digest of what the user's network computes and their payoff pays
    algorithm_code: str = ""  # a digest of the user's algorithm
    variables: dict[str, bool | int | float | str] = {}  # its plain attributes
    exported: str = "policy"  # the part that is the run's bot
    sampled: bool = False
    value_unit: float = Field(default=0.0, ge=0, allow_inf_nan=False)
    critic_is_blank: bool | None = None  # until its warm-up is over; None in the first release's checkpoints
    blank: list[str] | None = []  # the modules that train.start_from had no weights for; None until setup

    def share_of(self, config: Config) -> float:
        """Return the share of the run that is done."""
        return config.train.share_done(self.hands, self.seconds)


@dataclass(frozen=True)
class Checkpoint:
    config: Config
    progress: Progress
    tensors: Mapping[str, Tensor]

    @staticmethod
    def of(folder: RunFolder) -> "Checkpoint":
        if not folder.checkpoint_path.exists():
            raise FileError(f"{folder.path} is not a run folder: it has no {folder.checkpoint_path.name}")
        return Checkpoint.read(folder.checkpoint_path)

    @staticmethod
    def read(path: Path) -> "Checkpoint":
        return Checkpoint.from_bytes(read_bytes(path, MAX_CHECKPOINT_BYTES), str(path))

    @staticmethod
    def from_bytes(data: bytes, label: str) -> "Checkpoint":
        try:
            tensors = safetensors.torch.load(data)
            # The library reads the header's metadata only from files.
            header = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])["__metadata__"]
            if header["version"] != FORMAT_VERSION:
                raise FileError(
                    f"{label} has format {short_repr(header['version'])}, which needs a newer release"
                )
            settings, progress = (
                dict(json.loads(header["config"])),
                Progress.model_validate_json(header["tally"]),
            )
        except (
            safetensors.SafetensorError,
            json.JSONDecodeError,
            ValidationError,
            KeyError,
            TypeError,
        ) as error:
            raise FileError(f"{label} is damaged or is no checkpoint: {short_repr(str(error))}") from None
        config = check_config(settings, (), label)
        if "value_unit" not in progress.model_fields_set:  # stored before algorithms said it themselves
            progress.value_unit = value_unit_of({"config": header["config"]})
        return Checkpoint(config, progress, _with_steps_by_parameter(tensors))

    def to_bytes(self) -> bytes:
        header = {
            "version": FORMAT_VERSION,
            "config": self.config.model_dump_json(),
            "tally": self.progress.model_dump_json(),
        }
        # Copies, since safetensors refuses tied weights.
        tensors = {
            name: t.cpu().clone(memory_format=torch.contiguous_format) for name, t in self.tensors.items()
        }
        return safetensors.torch.save(tensors, header)

    def without(self, *prefixes: str) -> "Checkpoint":
        return replace(
            self, tensors={name: t for name, t in self.tensors.items() if not name.startswith(prefixes)}
        )

    def policy(self) -> dict[str, Tensor]:
        """Return the weights of the run's bot."""
        return self.part(f"{self.progress.exported}/")

    def part(self, prefix: str) -> dict[str, Tensor]:
        return {name.removeprefix(prefix): t for name, t in self.tensors.items() if name.startswith(prefix)}


def _with_steps_by_parameter(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    """Migrate an optimiser that has one count of steps for all its parameters."""
    if (steps := tensors.pop("optimiser/steps", None)) is None:
        return tensors
    means = [name for name in tensors if name.startswith("optimiser/") and name.endswith("/mean")]
    return tensors | {name.removesuffix("mean") + "steps": steps for name in means}


@torch.no_grad()
def copy_tensors(
    source: Mapping[str, Tensor], target: Mapping[str, Tensor], label: str = "the stored weights"
) -> None:
    """Overwrite each tensor of `target` with its namesake in `source`. Neither may have one more."""
    misfit = f"{label} do not fit their config"
    if extra := sorted(source.keys() - target.keys()):
        raise FileError(f"{misfit}: the network has no place for {short_repr(extra[0])}")
    for name, tensor in target.items():
        if name not in source or source[name].shape != tensor.shape:
            raise FileError(f"{misfit}: {name} is missing or of another shape")
        tensor.copy_(source[name])
