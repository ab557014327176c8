"""Checks every algorithm on a GPU, with resume and export, and prints its speed beside the CPU's."""

import argparse
import sys
import tempfile
from pathlib import Path

import torch
from measuring import machine, print_table
from safetensors.torch import load_file

import hearts_agents
import hearts_training
from hearts_env import HeartsError
from hearts_training.config.schema import ALGORITHMS

CONFIGS = ["quick", *(name for name in ALGORITHMS if name != "ppo"), "mlp", "transformer", "gru"]


def train(config: str, out: Path, settings: dict, stop_early: bool = False) -> hearts_training.Run:
    if stop_early:
        hearts_training.train(config, out, overrides=settings, callback=lambda row: True)
    return hearts_training.train(config, out, overrides=settings, resume=True)


def hands_a_second(run: hearts_training.Run) -> float:
    """Leave out the first iteration, in which a device warms up."""
    first, *_, last = run.metrics()
    return (last["hands"] - first["hands"]) / (last["seconds"] - first["seconds"])


def check(config: str, folder: Path, device: str, settings: dict) -> list[str]:
    on_cpu = train(config, folder / "cpu", settings | {"train.device": "cpu"})
    settings = settings | {"train.device": device}
    unbroken, resumed = train(config, folder / "a", settings), train(config, folder / "b", settings, True)
    first, second = (load_file(run.path / "checkpoint.safetensors") for run in (unbroken, resumed))
    is_same = all(tensor.equal(second[name]) for name, tensor in first.items())
    margin = hearts_agents.evaluate(resumed.export(folder / "policy.onnx"), "random", deals=200).margin
    speeds = hands_a_second(unbroken), hands_a_second(on_cpu)
    verdict = "ok" if is_same else "FAILED: a resumed run has other weights"
    return [
        *(f"{speed:,.0f}" for speed in speeds),
        f"{speeds[0] / speeds[1]:.2f}×",
        f"{margin:+.1f}",
        verdict,
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configs", nargs="*", default=CONFIGS)
    parser.add_argument(
        "--device", default="cuda", choices=["cuda", "cpu"], help="cpu tries out the check itself"
    )
    parser.add_argument("--tables", type=int, default=512, help="hands in each iteration")
    parser.add_argument("--iterations", type=int, default=4, help="in each run; at least 2")
    options = parser.parse_args()
    if options.device == "cuda" and not torch.cuda.is_available():
        sys.exit("torch finds no CUDA device.")
    print(machine("torch"), torch.cuda.get_device_name() if options.device == "cuda" else "")

    failed = []

    def row(config: str, folder: Path) -> list[str]:
        settings = {
            "algorithm.tables": options.tables,
            "train.hands": options.tables * max(options.iterations, 2),
            "train.processes": 1,
            "eval.times": 0,
        }
        if config == "clone":
            settings["clone.records"] = [folder / "hands.jsonl"]
        try:
            cells = check(config, folder / Path(config).stem, options.device, settings)
        except (HeartsError, RuntimeError) as error:  # one failure should not hide the others
            cells = ["-"] * 4 + [f"FAILED: {str(error).splitlines()[0]}"]
        if cells[-1] != "ok":
            failed.append(config)
        return [f"`{config}`", *cells]

    header = ["config", f"hands a second on {options.device}", "on the CPU", "ratio", "over random", "check"]
    with tempfile.TemporaryDirectory() as folder:
        hearts_agents.evaluate(
            "heuristic", "heuristic", deals=options.tables, record=Path(folder, "hands.jsonl")
        )
        print_table(header, (row(config, Path(folder)) for config in options.configs))
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
