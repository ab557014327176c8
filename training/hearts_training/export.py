"""Writes a run's policy as one ONNX file, and reads such a file's weights back."""

import json
import logging
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
import torch

from hearts_agents.encoding import ENCODINGS, Encoded, encode
from hearts_agents.onnx_model import ENCODING_KEY, FORMAT_VERSION, MAX_MODEL_BYTES, VERSION_KEY, OnnxModel
from hearts_env import FileError, HeartsError, Table, Views
from hearts_env.files import read_bytes, write_atomically
from hearts_env.kernels import batch
from hearts_env.kernels import layout as at
from hearts_training.checkpoint import Checkpoint, Tally, copy_tensors
from hearts_training.config import Config, MixConfig
from hearts_training.config_file import check_config
from hearts_training.deals import practice_tables
from hearts_training.hardware import Hardware
from hearts_training.judging import TorchScorer
from hearts_training.network import Policy
from hearts_training.run_folder import RunFolder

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
        "commit": checkpoint.tally.commit,
        "hands": str(checkpoint.tally.hands),
        "seconds": f"{checkpoint.tally.seconds:.0f}",
    }
    data = onnx_bytes(policy, encode, {ENCODING_KEY: ENCODINGS[policy.memory], **metadata})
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
    return Checkpoint(check_config(settings, (), str(path)), Tally(), tensors)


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


def onnx_bytes(policy: Policy, encoder: Callable[[at.Rows], Encoded], metadata: dict[str, str]) -> bytes:
    example = encoder(Views.of([Table(seed=seed, hand_number=3).view() for seed in range(5)])._rows)
    positions, cards = torch.export.Dim("positions"), torch.export.Dim("cards")
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            policy.eval(),
            tuple(map(torch.from_numpy, example)),
            input_names=Encoded._fields,
            output_names=["scores"],
            dynamic_shapes=[{0: positions}, {0: positions}, {0: cards}, {0: cards}],
            opset_version=18,
            optimize=False,  # keeps the weights under their names; onnxruntime optimises on loading
            verbose=False,
        )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        del part.metadata_props[:]  # stack traces, with the paths of the exporting machine
    onnx.helper.set_model_props(model, {VERSION_KEY: FORMAT_VERSION, **metadata})
    return bytes(model.SerializeToString())
