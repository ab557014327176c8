"""What the benchmarks share: timing, the machine's description and Markdown tables."""

import argparse
import os
import platform
import time
from collections.abc import Callable, Iterable, Sequence
from importlib import metadata
from pathlib import Path

from hearts_agents.arena.cores import usable_cores

# A workload does a fixed piece of work and returns how many hands or steps that was.
Workload = Callable[[], int]


def quick_asked(description: str | None) -> bool:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--quick", action="store_true", help="a short, rough run")
    return bool(parser.parse_args().quick)


def keep_to_one_core() -> None:
    """Pin the process where the system allows it. Every workload is single-threaded in any case."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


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
    return (
        f"{cpu}, {usable_cores()} cores, {platform.system()}, Python {platform.python_version()}, {versions}"
    )


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print()
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |")


def rounded(number: float) -> str:
    """Show three significant digits, which is all that a timing has."""
    return f"{float(f'{number:.3g}'):,.{0 if number >= 99.95 else 1}f}"
