"""Makes the two files of an expert from a policy: an int8 copy to roll out with, and the belief network."""

import logging
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
import onnxscript.optimizer

from hearts_agents.bots.policy import PolicyBot
from hearts_agents.loading import load_policy
from hearts_agents.names import EXPERT_BELIEFS, EXPERT_POLICY, parse_bot
from hearts_agents.networks.onnx_model import MAX_MODEL_BYTES
from hearts_env import Tables
from hearts_env.checks import MAX_SEED, whole_number
from hearts_env.files import check_output, read_bytes, write_atomically
from hearts_training.search_models.beliefs import train_beliefs

_LEAST_AGREEMENT = 0.9
_MAX_HANDS = 10**9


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


def make_expert(
    policy: str | Path, folder: Path, hands: int, seed: int, report: Callable[[int], None] = lambda done: None
) -> bool:
    """Write the folder, which `load` takes as a bot, and say whether its policy is in int8.

    `report` is told how many hands the belief network has learned from.
    """
    hands, seed = whole_number("hands", hands, 1, _MAX_HANDS), whole_number("seed", seed, 0, MAX_SEED)
    original, source = load_policy(str(policy)), Path(str(parse_bot(policy).policy_file()))
    for name in (EXPERT_POLICY, EXPERT_BELIEFS):
        check_output(folder / name, [source])
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, EXPERT_POLICY)
        if not (is_int8 := _quantises_well(original, source, copy)):
            copy.write_bytes(read_bytes(source, MAX_MODEL_BYTES))
        write_atomically(folder / EXPERT_BELIEFS, train_beliefs(str(copy), hands, seed, report))
        write_atomically(folder / EXPERT_POLICY, copy.read_bytes())
    return is_int8


def _quantises_well(original: PolicyBot, source: Path, target: Path) -> bool:
    """Write an int8 copy, and say whether it plays as the original does. Other people's graphs may not."""
    try:
        quantise(source, target)
        copy = load_policy(str(target))
    except Exception:  # the optimiser's and the quantiser's errors share no narrower base
        return False
    tables, same = Tables(50, seed=0), []
    while len(live := tables.unfinished()):
        views = tables.views(live)
        cards = original.act_batch(views)
        same.append((copy.act_batch(views) == cards)[views.masks().sum(axis=1) > 1])
        tables.step(cards, live)
    return bool(np.concatenate(same).mean() >= _LEAST_AGREEMENT)
