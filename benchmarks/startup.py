"""Measure how long a new process takes to its first step, and to `hearts --help`."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from statistics import median

from measuring import machine, print_table, quick_asked

FIRST_STEP = """
import hearts_env
env = hearts_env.env()
env.reset(seed=0)
env.step(env.last()[0]["action_mask"].argmax())
"""


def seconds(command: list[str], **variables: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, env=os.environ | variables, capture_output=True, check=True)
    return time.perf_counter() - start


def warm_row(name: str, command: list[str], repeats: int) -> list[str]:
    seconds(command)  # fills the caches
    times = [seconds(command) for _ in range(repeats)]
    return [name, f"{median(times):.2f} ({min(times):.2f} to {max(times):.2f})"]


def main() -> None:
    quick = quick_asked(__doc__)
    repeats = 1 if quick else 7
    first_step = [sys.executable, "-c", FIRST_STEP]
    hearts = shutil.which("hearts", path=sysconfig.get_path("scripts")) or "hearts"
    print(machine())
    rows = [
        warm_row("`import hearts_env` and a first step", first_step, repeats),
        warm_row("`hearts --help`", [hearts, "--help"], repeats),
    ]
    if not quick:
        with tempfile.TemporaryDirectory() as empty:
            rows.append(["the first step, compiling", f"{seconds(first_step, NUMBA_CACHE_DIR=empty):.1f}"])
    print_table(["process", "seconds (range)"], rows)


if __name__ == "__main__":
    main()
