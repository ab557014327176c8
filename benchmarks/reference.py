"""Makes the tables and the figure of docs/results.md. Run it again to pick up after a stop."""

import argparse
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import loky
import numpy as np
from measuring import machine, print_table

from hearts_agents.arena.results import Estimate
from hearts_env.files import write_atomically

CONFIGS = ("stock", "dmc", "mmd", "nfsp")
SEARCHES = {"expert": "expert", "search": "expert@{run}"}  # as `hearts exploit` names them


def hearts(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "hearts_cli", *map(str, arguments)], check=True)


def kept_report(run: Path, name: str, *arguments: object) -> dict:
    """Return the JSON of a `hearts` command on one core, which is run only once."""
    kept = attack_path(run, f"{name}.json")
    if not kept.exists():
        command = [sys.executable, "-m", "hearts_cli", *map(str, arguments), "--jobs=1", "--json"]
        write_atomically(kept, subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return json.loads(kept.read_text())


def attack_path(run: Path, name: str) -> Path:
    return run.parents[1] / "exploits" / f"{run.parent.name}-{run.name}-{name}"


def policys_gain(runs: list[Path], hands: int, deals: int) -> str:
    """Return the best attacking policy's gain, with an interval over the runs."""
    name, sizes = f"{hands}-{deals}", (f"--hands={hands}", f"--deals={deals}", "--search-deals=0")
    reports = [
        kept_report(run, name, "exploit", run, *sizes, "--out", attack_path(run, name)) for run in runs
    ]
    gains = np.array([report["best_response"]["margin"] for report in reports])
    return f"{gains.mean():+.2f}" + (f" ± {Estimate.of(gains).ci95:.2f}" if len(gains) > 1 else "")


def searchs_gain(runs: list[Path], search: str, deals: int) -> str:
    """A search is too slow for many deals, so each run meets its own, and the interval is over them all."""
    reports = []
    for seed, run in enumerate(runs):
        match = SEARCHES[search].format(run=run), run, "--solo", f"--deals={deals}", f"--seed={seed}"
        reports.append(kept_report(run, f"{search}-{deals}", "eval", *match))
    margins, errors = np.array([(report["margin"], report["ci95"]) for report in reports]).T
    return f"{margins.mean():+.2f} ± {np.linalg.norm(errors) / len(runs):.2f}"


def attacks(folder: Path, options: argparse.Namespace) -> list[str]:
    runs, searches = sorted(folder.glob("seed-*")), SEARCHES if options.search_deals else ()
    by_search = (searchs_gain(runs, search, options.search_deals) for search in searches)
    return [f"`{folder.name}`", policys_gain(runs, options.attack, options.deals), *by_search]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configs", nargs="*", default=CONFIGS)
    parser.add_argument("--out", type=Path, default="runs/reference")
    parser.add_argument("--minutes", type=float, default=4, help="for each run, on one core")
    parser.add_argument("--seeds", type=int, default=3, help="runs of each config")
    parser.add_argument("--deals", type=int, default=5000, help="for each run, against each opponent")
    parser.add_argument(
        "--attack", type=int, default=100_000, help="hands that each run's attacker trains for"
    )
    parser.add_argument("--search-deals", type=int, default=100, help="for each run and search; 0 for none")
    options = parser.parse_args()

    print(machine("torch"), flush=True)
    settings = [f"--set=train.minutes={options.minutes}", "--set=train.device=cpu", "--set=eval.times=0"]
    hearts("sweep", *options.configs, "--seeds", options.seeds, "--out", options.out, *settings)
    folders = [options.out / Path(config).stem for config in options.configs]
    files = ["--plot", options.out / "reference.png", "--csv", options.out / "reference.csv"]
    hearts("compare", *folders, "--deals", options.deals, "--against=heuristic", "--against=hard-v1", *files)
    header = ["config", "best policy", *(f"`{search}`" for search in SEARCHES if options.search_deals)]
    with ThreadPoolExecutor(loky.cpu_count()) as pool:
        print_table(header, pool.map(lambda folder: attacks(folder, options), folders))


if __name__ == "__main__":
    main()
