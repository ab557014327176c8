"""Measure how long a new process takes to its first step and to `hearts --help`, and the first compile."""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from statistics import median

from measuring import machine, parse_options, print_table

FIRST_STEP = """
import hearts_env
env = hearts_env.env()
env.reset(seed=0)
env.step(env.last()[0]["action_mask"].argmax())
"""
FIRST_GAME = """
from hearts_game.faces.tui import warm_up
warm_up.engine()
warm_up.bots()
"""
COMPILES = {
    "step": ("a first step", FIRST_STEP),
    "game": ("all that a first game needs, with Expert and hints", FIRST_GAME),
}


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, capture_output=True, check=True)
    return time.perf_counter() - start


def compiling_row(name: str, script: str) -> list[str]:
    """Run a script with an empty cache, and take its process time, which other load hardly moves."""
    with tempfile.TemporaryDirectory() as empty:
        command = [sys.executable, "-c", f"{script}import time; print(time.process_time())"]
        variables = os.environ | {"NUMBA_CACHE_DIR": empty}
        done = subprocess.run(command, env=variables, capture_output=True, check=True)
    return [name, f"{float(done.stdout):.1f}"]


def warm_row(name: str, command: list[str], repeats: int) -> list[str]:
    seconds(command)  # fills the caches
    times = [seconds(command) for _ in range(repeats)]
    return [name, f"{median(times):.2f} ({min(times):.2f} to {max(times):.2f})"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("--compile", nargs="*", choices=COMPILES, default=list(COMPILES), help="afresh")
    options = parse_options(parser, repeats=1, compile=[])

    first_step = [sys.executable, "-c", FIRST_STEP]
    hearts = shutil.which("hearts", path=sysconfig.get_path("scripts")) or "hearts"
    print(machine())
    rows = [
        warm_row("`import hearts_env` and a first step", first_step, options.repeats),
        warm_row("`hearts --help`", [hearts, "--help"], options.repeats),
    ]
    print_table(["process", "seconds (range)"], rows)
    if options.compile:
        rows = [compiling_row(*COMPILES[name]) for name in options.compile]
        print_table(["with an empty cache", "CPU seconds"], rows)


if __name__ == "__main__":
    main()
