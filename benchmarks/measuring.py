"""What the benchmarks share: options, timing, the machine's description, intervals and Markdown tables."""

import argparse
import contextlib
import itertools
import os
import platform
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import metadata
from pathlib import Path

import numpy as np
from loky import cpu_count
from numpy.typing import ArrayLike

from hearts_agents import Result
from hearts_agents.arena.results import Estimate

# A workload does a fixed piece of work and returns how many hands or steps that was.
Workload = Callable[[], int]


def parse_options(parser: argparse.ArgumentParser, **quick: object) -> argparse.Namespace:
    """Read the command line, on which `--quick` gives these smaller defaults."""
    parser.add_argument("--quick", action="store_true", help="a short, rough run")
    if parser.parse_args().quick:
        parser.set_defaults(**quick)
    return parser.parse_args()


@contextlib.contextmanager
def on_one_core() -> Iterator[None]:
    """Pin the process where the system allows it. Every workload is single-threaded in any case."""
    with contextlib.ExitStack() as stack:
        if hasattr(os, "sched_setaffinity"):
            cores = os.sched_getaffinity(0)
            stack.callback(os.sched_setaffinity, 0, cores)
            os.sched_setaffinity(0, {max(cores)})
        yield


def rate(workload: Workload, seconds: float, clock: Callable[[], float] = time.process_time) -> float:
    """Repeat a workload for at least `seconds`, and return its units a second."""
    units, start = 0, clock()
    while True:
        units += workload()
        if (elapsed := clock() - start) >= seconds:
            return units / elapsed


def machine(*packages: str) -> str:
    cpu_info = Path("/proc/cpuinfo")
    lines = cpu_info.read_text().splitlines() if cpu_info.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    versions = ", ".join(f"{name} {metadata.version(name)}" for name in ("numba", "numpy", *packages))
    cpu = names[0] if names else platform.processor()
    return f"{cpu}, {cpu_count()} cores, {platform.system()}, Python {platform.python_version()}, {versions}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print each row as it comes, since one may take minutes."""
    print()
    for row in itertools.chain([header, ["---"] * len(header)], rows):
        print(f"| {' | '.join(row)} |", flush=True)


def margin(result: Result) -> str:
    return f"{result.margin:+.2f} ± {result.ci95:.2f}"


def win_share(result: Result) -> str:
    return f"{result.win_share:.1%} ± {result.win_share_ci95:.1%}"


def mean(samples: ArrayLike) -> str:
    """Show the mean of independent samples, with Student's 95% interval."""
    estimate = Estimate.of(np.asarray(samples, float))
    return f"{estimate.mean:+.2f} ± {estimate.ci95:.2f}"


def share(count: int, total: int) -> str:
    """Show a share with Wilson's 95% interval, which holds near 0 too."""
    from scipy.stats import binomtest  # slow to import

    if not total:
        return "-"
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return f"{count / total:.1%} ({low:.1%} to {high:.1%})"


def rounded(number: float) -> str:
    """Show three significant digits, which is all that a timing has."""
    return f"{float(f'{number:.3g}'):,.{0 if number >= 99.95 else 1}f}"
