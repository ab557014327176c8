"""Hands a second in training, by processes and threads, and their share of this machine's matmul rate."""

import argparse
import contextlib
import tempfile
import time
from collections.abc import Iterator
from unittest import mock

import torch
from measuring import print_table
from torch.utils.flop_counter import FlopCounterMode

import hearts_training
from hearts_training.config.loading import open_config
from hearts_training.config.recipe import size_for, with_recipe
from hearts_training.distributed.hardware import Hardware

ALONE = {"train.processes": 1, "train.threads": 1}
WAYS = {"processes": ALONE | {"train.processes": 2}, "threads": ALONE | {"train.threads": 2}}


def matmul_rate(dtype: torch.dtype, products: int) -> float:
    """Return the best FLOPS of a large product on two threads."""
    torch.set_num_threads(2)
    left, right = torch.randn(4096, 1024, dtype=dtype), torch.randn(1024, 1024, dtype=dtype)
    best = float("inf")
    for _ in range(products):
        started = time.perf_counter()
        left @ right
        best = min(best, time.perf_counter() - started)
    return 2 * 4096 * 1024 * 1024 / best


def train(config: str, overrides: dict, callback=None) -> list[dict]:
    with tempfile.TemporaryDirectory() as folder:
        return hearts_training.train(config, folder, overrides=overrides, callback=callback).metrics()


def size_of(config: str) -> dict:
    """Return the settings that follow from the config's own length, which a short timing would change."""
    asked = open_config(config)
    size = size_for(asked, cores=2)
    suited, sections = with_recipe(asked, size).settings(), ("network.", f"{asked.train.algorithm}.")
    return {key: suited[key] for key in size.settings() if key.startswith(sections)}


def flops_per_hand(config: str, overrides: dict) -> float:
    """Count the matrix products of the second iteration: play, gradients and the optimiser."""
    counter, hands, counting = FlopCounterMode(display=False), [], contextlib.ExitStack()

    def count(metrics: dict) -> bool:
        hands.append(metrics["hands"])
        if len(hands) == 1:
            for module in ("policy", "critic"):  # the counter cannot see into onnxruntime
                in_torch = mock.patch(f"hearts_training.models.{module}.suits_actor", return_value=False)
                counting.enter_context(in_torch)
            counting.enter_context(counter)
            return False
        counting.close()
        return True

    with counting:
        train(config, overrides | ALONE, count)
    return counter.get_total_flops() / (hands[1] - hands[0])


def hands_per_second(config: str, overrides: dict) -> float:
    """Leave out the first quarter of the run."""
    points = [{"hands": 0, "seconds": 0}, *train(config, overrides)]
    warm, last = points[len(points) // 4], points[-1]
    return (last["hands"] - warm["hands"]) / (last["seconds"] - warm["seconds"])


def rows(options: argparse.Namespace) -> Iterator[list[str]]:
    common = {"train.precision": options.precision, "train.device": "cpu", "eval.times": 0}
    for config in options.configs:
        dtype = Hardware.choose(open_config(config, common).train).dtype
        sized = common | size_of(config)
        flops, peak = flops_per_hand(config, sized), matmul_rate(dtype, options.products)
        for way in options.on:
            speed = hands_per_second(config, sized | WAYS[way] | {"train.minutes": options.seconds / 60})
            share = f"{speed * flops / peak:.0%} of {peak / 1e9:.0f} ({str(dtype).removeprefix('torch.')})"
            yield [f"`{config}`", f"2 {way}", f"{speed:,.0f}", f"{speed * flops / 1e9:.1f}", share]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configs", nargs="*", default=["quick", "hard"])
    parser.add_argument("--seconds", type=float, default=15, help="of training, for each row")
    parser.add_argument("--on", nargs="+", choices=WAYS, default=list(WAYS), help="two of these")
    parser.add_argument("--products", type=int, default=30, help="to time for the matmul rate")
    parser.add_argument("--precision", default="auto")
    options = parser.parse_args()

    print_table(["config", "on", "hands a second", "GFLOPS", "share of the matmul rate"], rows(options))


if __name__ == "__main__":
    main()
