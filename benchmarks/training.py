"""Hands a second in training, by processes and threads, and their share of this machine's matmul rate."""

import argparse
import tempfile
import time
from pathlib import Path

import torch
from torch.utils.flop_counter import FlopCounterMode

from hearts_training import runner
from hearts_training.config.loading import find_config, load_config
from hearts_training.distributed.hardware import Hardware
from hearts_training.runs.checkpoint import Checkpoint, Progress
from hearts_training.runs.learner import Learner
from hearts_training.runs.status import Listeners

WAYS = {"2 processes": (2, 1), "2 threads": (1, 2)}


def matmul_rate(dtype: torch.dtype) -> float:
    """Return the best FLOPS of a large product on two threads."""
    torch.set_num_threads(2)
    left, right = torch.randn(4096, 1024, dtype=dtype), torch.randn(1024, 1024, dtype=dtype)
    best = float("inf")
    for _ in range(30):
        started = time.perf_counter()
        left @ right
        best = min(best, time.perf_counter() - started)
    return 2 * 4096 * 1024 * 1024 / best


def flops_per_hand(config: str, overrides: list[str]) -> tuple[float, torch.dtype]:
    """Count the matrix products of one iteration: play, gradients and the optimiser."""
    settings = load_config(find_config(config), overrides)
    learner = Learner(Checkpoint(settings, Progress(), {}), Hardware.choose(settings.train))
    with FlopCounterMode(display=False) as counter:
        learner.iterate()
    return counter.get_total_flops() / learner.progress.hands, learner.actor.hardware.dtype


def hands_per_second(config: str, overrides: list[str]) -> float:
    statuses = []
    with tempfile.TemporaryDirectory() as folder:
        runner.train(find_config(config), Path(folder), overrides, Listeners(report=statuses.append))
    warm, last = statuses[len(statuses) // 4], statuses[-1]
    return (last.hands - warm.hands) / (last.seconds - warm.seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configs", nargs="*", default=["quick", "hard"])
    parser.add_argument("--seconds", type=float, default=15, help="of training, for each row")
    parser.add_argument("--precision", default="auto")
    options = parser.parse_args()

    common = [f"train.minutes={options.seconds / 60}", f"train.precision={options.precision}"]
    common += ["train.device=cpu", "eval.times=0"]
    print("| config | on | hands a second | GFLOPS | share of the matmul rate |")
    print("| --- | --- | --- | --- | --- |")
    for config in options.configs:
        flops, dtype = flops_per_hand(config, common)
        peak = matmul_rate(dtype)
        for way, (processes, threads) in WAYS.items():
            speed = hands_per_second(
                config, [*common, f"train.processes={processes}", f"train.threads={threads}"]
            )
            share = f"{speed * flops / peak:.0%} of {peak / 1e9:.0f} ({str(dtype).removeprefix('torch.')})"
            print(f"| `{config}` | {way} | {speed:,.0f} | {speed * flops / 1e9:.0f} | {share} |", flush=True)


if __name__ == "__main__":
    main()
