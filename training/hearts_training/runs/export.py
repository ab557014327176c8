"""Writes a run's policy as one ONNX file, and reads such a file's weights back."""

import json
from pathlib import Path

import numpy as np
import onnx
import torch

from hearts_agents.networks.onnx_model import (
    ENCODING_KEY,
    MAX_MODEL_BYTES,
    OnnxModel,
)
from hearts_env import FileError, HeartsError
from hearts_env.engine import batch
from hearts_env.engine import layout as at
from hearts_env.files import read_bytes, write_atomically
from hearts_training.algorithms.deals import practice_tables
from hearts_training.config.loading import check_config
from hearts_training.config.schema import Config, MixConfig
from hearts_training.distributed.hardware import Hardware
from hearts_training.models.actor_critic import TorchScorer
from hearts_training.models.export import onnx_bytes
from hearts_training.models.stock import Policy
from hearts_training.runs.checkpoint import Checkpoint, Progress, copy_tensors
from hearts_training.runs.folder import RunFolder

_TOLERANCE = 1e-3  # two scores this close are a tie, which float32 may break either way


def export_run(run: Path, out: Path) -> int:
    """Write the run's policy, and return in how many positions it was checked against the checkpoint."""
    if out.suffix.lower() != ".onnx":
        raise HeartsError(f"the name of an exported policy must end in .onnx, and {out} does not")
    checkpoint = RunFolder(run).read()
    policy = Policy(checkpoint.config.network)
    copy_tensors(checkpoint.part("policy/"), policy.state_dict())
    metadata = {
        "rules": json.dumps(checkpoint.config.rules.to_dict()),
        "config": checkpoint.config.model_dump_json(),
        "commit": checkpoint.progress.commit,
        "hands": str(checkpoint.progress.hands),
        "seconds": f"{checkpoint.progress.seconds:.0f}",
    }
    data = onnx_bytes(policy, policy.encoding.encode, {ENCODING_KEY: policy.encoding.name, **metadata})
    positions = check_agreement(policy, OnnxModel(data, str(out)), checkpoint.config)
    write_atomically(out, data)
    return positions


def read_exported(path: Path) -> Checkpoint:
    """Return the policy in one of our ONNX files, as a checkpoint without critic or optimiser."""
    data = read_bytes(path, MAX_MODEL_BYTES)
    metadata = OnnxModel(data, str(path)).metadata
    try:
        settings = dict(json.loads(metadata["config"]))
    except (KeyError, ValueError, TypeError):
        raise FileError(f"{path} was not written by `hearts export`, so a run cannot start from it") from None
    tensors = {
        f"policy/{weights.name}": torch.tensor(onnx.numpy_helper.to_array(weights))
        for weights in onnx.load_from_string(data).graph.initializer
        if not onnx.external_data_helper.uses_external_data(weights)
    }
    return Checkpoint(check_config(settings, (), str(path)), Progress(), tensors)


def check_agreement(policy: Policy, model: OnnxModel, config: Config) -> int:
    """Raise unless `model` chooses as `policy` does all through some hands of mixed rules."""
    scorer = TorchScorer(policy, Hardware(torch.device("cpu"), torch.float32))
    rows = practice_tables(
        config.rules, MixConfig(other_rules=0.5, endgames=0.3), 64, np.random.default_rng(0)
    )
    positions = 0
    while len(rows := rows[rows[:, at.LEGAL] != 0]):
        is_card = np.arange(13) < np.bitwise_count(rows[:, [at.LEGAL]])
        original, exported = np.full((2, *is_card.shape), -np.inf)
        original[is_card], exported[is_card] = scorer.scores(rows), model.scores(rows)
        everywhere, cards = np.arange(len(rows)), np.empty(len(rows), np.int64)
        if (original.max(axis=1) - original[everywhere, exported.argmax(axis=1)] > _TOLERANCE).any():
            raise HeartsError(
                "the exported policy does not choose as the checkpoint does; nothing was written"
            )
        positions += len(rows)
        batch.random_cards(rows, positions, cards)
        batch.move(rows, everywhere, cards)
    return positions
