"""What the training examples share: their options, and the way from a torch network to a bot."""

import argparse
import logging
import shlex
import warnings
from pathlib import Path

import torch

import hearts_agents
from hearts_env import OBSERVATION_SIZE


def command_line(description: str, steps: int, out: str) -> argparse.Namespace:
    """Read the options, and set torch up for a small, repeatable run."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--steps", type=int, default=steps, help="cards to train on (default %(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=out, help="the ONNX file to write (default %(default)s)")
    options = parser.parse_args()
    if options.steps < 1 or not 0 <= options.seed < 2**31:
        parser.error("--steps must be at least 1, and --seed from 0 to 2,147,483,647")
    if options.out.suffix.lower() != ".onnx" or options.out.is_dir() or not options.out.parent.is_dir():
        parser.error("--out must name a .onnx file in a folder that exists")
    torch.set_num_threads(1)  # these networks are too small to gain from more
    torch.manual_seed(options.seed)
    return options


def export(network: torch.nn.Module, path: Path) -> None:
    """Save a network from observations to 52 scores. It needs no mask: the bot applies that."""
    # torch's exporter otherwise reports on torchvision, and on its own internals.
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    warnings.filterwarnings("ignore", ".*LeafSpec", FutureWarning)
    torch.onnx.export(
        network.cpu().eval(),
        (torch.zeros(2, OBSERVATION_SIZE),),
        path,
        input_names=["observation"],
        output_names=["logits"],
        dynamic_shapes=({0: torch.export.Dim("batch")},),
        external_data=False,
        verbose=False,
    )


def export_and_evaluate(network: torch.nn.Module, path: Path) -> None:
    export(network, path)
    result = hearts_agents.evaluate(path, "random", deals=2000)
    print(f"Margin over random: {result.margin:+.2f} ± {result.ci95:.2f} on {result.deals:,} deals. Next:")
    print(f"  hearts eval {shlex.quote(str(path))} heuristic")
    print(f"  hearts play --level {shlex.quote(str(path))}")
