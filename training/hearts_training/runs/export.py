"""Writes a run's policy as one ONNX file, and reads such a file's weights back."""

import contextlib
import json
from pathlib import Path

import numpy as np
import onnx
import torch

from hearts_agents.networks.onnx_model import (
    ENCODING_KEY,
    FORMAT_VERSION,
    MAX_MODEL_BYTES,
    VERSION_KEY,
    OnnxModel,
)
from hearts_env import FileError, HeartsError, Rules
from hearts_env.checks import whole_number
from hearts_env.files import read_bytes, write_atomically
from hearts_training.algorithms.deals import random_positions
from hearts_training.config.loading import check_config
from hearts_training.config.schema import Config
from hearts_training.distributed.hardware import CPU
from hearts_training.models.actors import Actor, ObservationActor, build_actor, legal_places
from hearts_training.models.export import CONSTANTS_KEY, Graph, example_rows, trace
from hearts_training.models.stock_graph import stock_graph
from hearts_training.runs.checkpoint import Checkpoint, Progress, copy_tensors
from hearts_training.runs.folder import RunFolder
from hearts_training.users_code import explained

_TOLERANCE = 1e-3  # two scores this close are a tie, which float32 may break either way


class Exporter:
    """Traces an actor once, and can then write its latest weights at any time."""

    def __init__(self, actor: Actor, config: Config) -> None:
        self._actor, self._config = actor, config
        if isinstance(actor, ObservationActor):
            self._format = {}  # it has the ports of a policy trained elsewhere, which need no metadata
            with explained(f"{actor.name} cannot be exported to ONNX"):
                self._graph = Graph(trace(actor.copy(CPU).module, actor.inputs(example_rows()), "logits"))
                OnnxModel(self.to_bytes(Progress()), "the exported file")
        else:
            self._format = {VERSION_KEY: FORMAT_VERSION, ENCODING_KEY: actor.encoding.name}
            self._graph = stock_graph(config.network)

    def to_bytes(self, progress: Progress) -> bytes:
        metadata = {
            "rules": json.dumps(self._config.rules.to_dict()),
            "config": self._config.model_dump_json(),
            "commit": progress.commit,
            "hands": str(progress.hands),
            "seconds": f"{progress.seconds:.0f}",
        }
        return self._graph.to_bytes(self._actor.module, self._format | metadata)

    def check(self, hands: int) -> int:
        model = OnnxModel(self.to_bytes(Progress()), "the exported policy")
        return check_agreement(self._actor.copy(CPU), model, self._config.rules, hands)


def export_run(run: Path, out: Path, average: int | None = None) -> int:
    """Write the run's policy, or the mean of its last snapshots. Return how many positions were checked."""
    if out.suffix.lower() != ".onnx":
        raise HeartsError(f"the name of an exported policy must end in .onnx, and {out} does not")
    folder = RunFolder(run)
    checkpoint = Checkpoint.of(folder)
    if average is not None:
        checkpoint = _averaged(checkpoint, folder, average)
    torch.manual_seed(checkpoint.config.train.seed)  # for any random tensor that a module does not store
    actor = build_actor(checkpoint.config.network, CPU, example_rows())
    copy_tensors(checkpoint.part("policy/"), actor.module.state_dict())
    exporter = Exporter(actor, checkpoint.config)
    positions, data = exporter.check(hands=64), exporter.to_bytes(checkpoint.progress)
    write_atomically(out, data)
    if average is None and not folder.policy_path.exists():  # the first release kept none
        with contextlib.suppress(FileError):
            write_atomically(folder.policy_path, data)
    return positions


def _averaged(last: Checkpoint, folder: RunFolder, count: int) -> Checkpoint:
    """A high learning rate keeps the weights circling a better policy than any that it visits."""
    if not (snapshots := folder.snapshots()):
        raise HeartsError(f"{folder.path} has no snapshots to average; see train.keep_every_hands")
    count = whole_number(f"the number of snapshots to average in {folder.path}", count, 1, len(snapshots))
    newest, *older = list(snapshots.values())[::-1][:count]
    mean = read_exported(newest).tensors
    for number, path in enumerate(older, 2):
        other = read_exported(path).tensors
        if {name: t.shape for name, t in other.items()} != {name: t.shape for name, t in mean.items()}:
            raise FileError(f"{path} holds another network than {newest} does")
        for name, tensor in mean.items():
            if tensor.is_floating_point():  # counters and indices have no mean
                tensor.lerp_(other[name], 1 / number)
    return Checkpoint(last.config, last.progress.model_copy(update={"hands": max(snapshots)}), mean)


def read_exported(path: Path) -> Checkpoint:
    """Return the policy in one of our ONNX files, as a checkpoint without critic or optimiser."""
    data = read_bytes(path, MAX_MODEL_BYTES)
    metadata = OnnxModel(data, str(path)).metadata
    try:
        settings = dict(json.loads(metadata["config"]))
        constants = set(json.loads(metadata.get(CONSTANTS_KEY, "[]")))
    except (KeyError, ValueError, TypeError):
        raise FileError(f"{path} was not written by `hearts export`, so a run cannot start from it") from None
    tensors = {
        f"policy/{weights.name}": torch.tensor(onnx.numpy_helper.to_array(weights))
        for weights in onnx.load_from_string(data).graph.initializer
        if weights.name not in constants and not onnx.external_data_helper.uses_external_data(weights)
    }
    return Checkpoint(check_config(settings, (), str(path)), Progress(), tensors)


def check_agreement(actor: Actor, model: OnnxModel, rules: Rules, hands: int = 64) -> int:
    """Raise unless `model` chooses as `actor` does all through some hands of mixed rules."""
    positions = 0
    for rows in random_positions(rules, hands):
        is_card = legal_places(rows)
        original, exported = np.full((2, *is_card.shape), -np.inf)
        original[is_card], exported[is_card] = actor.scores(rows), model.scores(rows)
        if (
            original.max(axis=1) - original[np.arange(len(rows)), exported.argmax(axis=1)] > _TOLERANCE
        ).any():
            raise HeartsError(
                "the exported policy does not choose as the checkpoint does; nothing was written. "
                "A network must not be random in eval mode, or let one position of a batch affect another"
            )
        positions += len(rows)
    return positions
