"""Makes the policy that an expert rolls out with: in int8, and distilled first from a large one."""

import logging
import math
import tempfile
from pathlib import Path

import numpy as np
import onnx
import onnxscript.optimizer

from hearts_agents.loading import load_policy
from hearts_agents.networks.onnx_model import MAX_MODEL_BYTES
from hearts_env import Rules, Tables
from hearts_env.files import read_bytes
from hearts_training import runner
from hearts_training.runs.folder import RunFolder
from hearts_training.runs.status import Listeners

_STUDENT = {
    "encoding": "suits-v2",
    "gated": True,
    "width": 128,
    "depth": 1,
    "suit_width": 64,
    "card_width": 48,
}
_SMALL = 150_000  # parameters: a few more than the student has
_TABLES = 512
_HANDS_FOR_TWO_PROCESSES = 20_000  # fewer would not repay starting the second
_LEAST_AGREEMENT = 0.9


def is_large(policy: Path) -> bool:
    graph = onnx.load_from_string(read_bytes(policy, MAX_MODEL_BYTES)).graph
    constants = (attribute.t for node in graph.node for attribute in node.attribute if attribute.t.dims)
    return sum(math.prod(weights.dims) for weights in (*graph.initializer, *constants)) > _SMALL


def distil(teacher: Path, rules: Rules, hands: int, seed: int, run: Path, listeners: Listeners) -> Path:
    """Train a student in the folder `run`, or go on with the one that is there. Return its file."""
    config = {
        "train": {
            "algorithm": "distil",
            "hands": hands,
            "seed": seed % 2**63,
            "merge_equivalent_cards": True,
            "keep_every_hands": 0,
        },
        "rules": rules,
        "mix": {"other_rules": 0.2, "endgames": 0.06, "games": 0.45},
        "network": _STUDENT,
        "distil": {"tables": min(max(hands, 16), _TABLES), "minibatches": 16, "learning_rate": 6e-3},
        "eval": {"times": 0, "bots": []},
    }
    here_and_now = {  # a run may go on in another place, or with other cores
        "distil.teacher": teacher.absolute(),
        "train.processes": int(hands < _HANDS_FOR_TWO_PROCESSES),
    }
    status = runner.train(config, run, here_and_now, listeners, resume=True)
    if status and status.interrupted:
        raise KeyboardInterrupt
    return RunFolder(run).policy_path


def quantise(source: Path, target: Path) -> None:
    # Imported after hearts_agents, which turns onnxruntime's telemetry off.
    from onnxruntime.quantization import QuantType, quantize_dynamic

    model = onnx.load_from_string(read_bytes(source, MAX_MODEL_BYTES))
    # Only weights that are folded to constants get quantised.
    model = onnxscript.optimizer.optimize(model, input_size_limit=10**8, output_size_limit=10**8)
    del model.graph.value_info[:]
    logging.disable(logging.WARNING)  # the quantiser's advice does not apply to these graphs
    try:
        # Seven-bit weights cannot overflow the 16-bit sums of CPUs that lack VNNI.
        quantize_dynamic(
            model, target, ["MatMul"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
        )
    finally:
        logging.disable(logging.NOTSET)


def int8_copy(policy: Path) -> bytes | None:
    """Return an int8 copy, if it plays as the original does. Other people's graphs may not."""
    with tempfile.TemporaryDirectory() as scratch:
        target = Path(scratch, "copy.onnx")
        try:
            quantise(policy, target)
            copy, data = load_policy(str(target)), target.read_bytes()
        except Exception:  # the optimiser's and the quantiser's errors share no narrower base
            return None
    original, tables, same = load_policy(str(policy.absolute())), Tables(50, seed=0), []
    while len(live := tables.unfinished()):
        views = tables.views(live)
        cards = original.act_batch(views)
        same.append((copy.act_batch(views) == cards)[views.masks().sum(axis=1) > 1])
        tables.step(cards, live)
    return data if np.concatenate(same).mean() >= _LEAST_AGREEMENT else None
