"""Where a run's time goes, what a snapshot costs, and whether memory stays level. Linux only."""

import argparse
import collections
import multiprocessing
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from measuring import machine, print_table

import hearts_agents
import hearts_training

ALONE = {"train.processes": 1, "train.device": "cpu", "eval.times": 0}


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def profile(config: str, seconds: float) -> list[str]:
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
        run = hearts_training.train(
            config, folder, overrides=ALONE | {"train.minutes": seconds / 60}, callback=watch
        )
        total = run.metrics()[-1]["seconds"] - spent["before"]
    shares = [spent[name] / total for name in ("network", "backward", "optimiser", "critic")]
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
    options = parser.parse_args()

    print(machine("torch"))
    header = ["config", "forward", "backward", "optimiser", "critic's forward", "the rest", "a snapshot, ms"]
    rows = [in_new_process(profile, config, options.seconds) for config in options.configs]
    print_table([*header, "peak MB after a quarter, and at the end"], rows)

    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for hands in (6000, 60_000):
            hearts_agents.evaluate(
                "heuristic", "low", deals=hands // 2, record=(path := Path(folder, "hands.jsonl"))
            )
            rows.append([f"{hands:,}", f"{in_new_process(clone, path):.0f}"])
    print_table(["recorded hands", "peak MB of cloning"], rows)


if __name__ == "__main__":
    main()
