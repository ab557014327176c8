"""Where a run's time goes, what a snapshot costs, and whether memory stays level. Linux only."""

import argparse
import collections
import multiprocessing
import re
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from measuring import machine, print_table

import hearts_agents
import hearts_training

ALONE = {"train.processes": 1, "train.device": "cpu", "eval.times": 0}
PARTS = ("network", "backward", "optimiser", "critic")


def peak_megabytes() -> float:
    """Return this process's own peak. `getrusage` would start from its parent's."""
    [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kilobytes) / 1024


def profile(config: str, length: dict[str, float]) -> list[str]:
    """Time the user's module, the critic, the backward pass and the optimiser, apart from all around them."""
    import torch

    from hearts_agents.bots.users_code import import_named
    from hearts_training.config.loading import open_config
    from hearts_training.models.critic import Critic
    from hearts_training.optimisers.sharded import ShardedOptimiser
    from hearts_training.runs.export import Exporter

    spent: collections.Counter[str] = collections.Counter()

    def timed(owner: type, method: str, name: str) -> None:
        original = getattr(owner, method)

        def wrapper(*arguments: object, **keywords: object) -> object:
            started = time.perf_counter()
            result = original(*arguments, **keywords)
            spent[name] += time.perf_counter() - started
            spent[f"{name} calls"] += 1
            return result

        setattr(owner, method, wrapper)

    peaks: list[float] = []

    def watch(metrics: dict[str, float]) -> None:
        if not peaks:  # only now, so that the exporter traces the module as it is
            spent["before"] = metrics["seconds"]
            timed(import_named(open_config(config).network.factory), "forward", "network")
            timed(torch.Tensor, "backward", "backward")
            timed(Critic, "forward", "critic")
            timed(ShardedOptimiser, "step", "optimiser")
            timed(Exporter, "to_bytes", "snapshot")
        peaks.append(peak_megabytes())

    with tempfile.TemporaryDirectory() as folder:
        run = hearts_training.train(config, folder, overrides=ALONE | length, callback=watch)
        total = run.metrics()[-1]["seconds"] - spent["before"]
    if missed := [name for name in (*PARTS, "snapshot") if not spent[f"{name} calls"]]:
        raise RuntimeError(f"the run was too short, or never called what is timed as {', '.join(missed)}")
    shares = [spent[name] / total for name in PARTS]
    return [
        f"`{config}`",
        *(f"{share:.0%}" for share in (*shares, 1 - sum(shares))),
        f"{1000 * spent['snapshot'] / spent['snapshot calls']:.1f}",
        f"{peaks[len(peaks) // 4]:.0f}, {peaks[-1]:.0f}",
    ]


def clone(records: Path) -> float:
    with tempfile.TemporaryDirectory() as folder:
        hearts_training.train(
            "clone", folder, overrides=ALONE | {"clone.records": records, "train.hands": 2048}
        )
    return peak_megabytes()


def in_new_process(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configs", nargs="*", default=["mlp", "transformer", "gru"])
    parser.add_argument("--seconds", type=float, default=40, help="of training, for each config")
    parser.add_argument("--hands", type=int, help="or this many hands of training")
    parser.add_argument("--recorded", type=int, nargs="+", default=[6000, 60_000], help="hands to clone from")
    options = parser.parse_args()

    length = {"train.hands": options.hands} if options.hands else {"train.minutes": options.seconds / 60}
    print(machine("torch"))
    header = ["config", "forward", "backward", "optimiser", "critic's forward", "the rest", "a snapshot, ms"]
    rows = [in_new_process(profile, config, length) for config in options.configs]
    print_table([*header, "peak MB after a quarter, and at the end"], rows)

    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for hands in options.recorded:
            path = Path(folder, "hands.jsonl")
            hearts_agents.evaluate("heuristic", "low", deals=hands // 2, record=path)
            rows.append([f"{hands:,}", f"{in_new_process(clone, path):.0f}"])
    print_table(["recorded hands", "peak MB of cloning"], rows)


if __name__ == "__main__":
    main()
