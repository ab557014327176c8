"""Makes the two files of `expert` from a policy: an int8 copy to roll out with, and the belief network."""

import argparse
import logging
from pathlib import Path

import onnx
import onnxscript.optimizer

from hearts_agents.networks.onnx_model import MAX_MODEL_BYTES
from hearts_env.files import read_bytes, write_atomically
from hearts_training.beliefs import train_beliefs


def quantise(source: Path, target: Path) -> None:
    # Imported after hearts_agents, which turns onnxruntime's telemetry off.
    from onnxruntime.quantization import QuantType, quantize_dynamic

    model = onnx.load_from_string(read_bytes(source, MAX_MODEL_BYTES))
    # Only weights that are folded to constants get quantised.
    model = onnxscript.optimizer.optimize(model, input_size_limit=10**8, output_size_limit=10**8)
    del model.graph.value_info[:]
    # Seven-bit weights cannot overflow the 16-bit sums of CPUs that lack VNNI.
    quantize_dynamic(
        model, target, ["MatMul"], per_channel=True, reduce_range=True, weight_type=QuantType.QInt8
    )


def make_expert(policy: Path, folder: Path, hands: int, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    quantise(policy, folder / "expert.onnx")
    write_atomically(folder / "beliefs.onnx", train_beliefs(str(folder / "expert.onnx"), hands, seed))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policy", type=Path, help="an exported policy")
    parser.add_argument("folder", type=Path, help="gets expert.onnx and beliefs.onnx")
    parser.add_argument("--hands", type=int, default=100_000, help="for the belief network to learn from")
    parser.add_argument("--seed", type=int, default=1)
    logging.disable(logging.WARNING)  # the quantiser's advice does not apply to this graph
    make_expert(**vars(parser.parse_args()))
