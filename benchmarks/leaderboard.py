"""The benchmark's tables in docs/results.md: the shipped bots, and runs of every shipped algorithm.

It trains those first if they are missing. Run it again to pick up after a stop.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import reference
from measuring import print_table

from hearts_agents import bench, registry
from hearts_agents.arena.entrant import entered
from hearts_agents.arena.results import Estimate
from hearts_agents.arena.schedule import any_search
from hearts_agents.bench import protocol
from hearts_env import __version__
from hearts_env.files import write_atomically

Json = dict[str, Any]
RELEASES = [release.name for level in registry.LEVELS.values() for release in level.releases]
IMITATORS = ("clone", "distil")
OTHER_RULES = [fixture.rules for fixture in protocol.FIXTURES if fixture.track == "rules"]


def measured(bot: str, options: argparse.Namespace) -> Json:
    """Benchmark a bot, unless that has been done. A search would take days at the full size."""
    with entered([bot], None) as [entrant]:
        size = "small" if any_search([entrant]) else options.size
        wanted = {"protocol": protocol.NAME, "size": size, "version": __version__, "sha256": entrant.sha256}
    folder = options.runs / "bench"
    path = folder / f"{'-'.join(Path(bot).parts[-2:])}.json"
    if not (path.exists() and wanted.items() <= json.loads(path.read_text()).items()):
        print(f"Benchmarking {bot}", file=sys.stderr, flush=True)
        report = bench.run(bot, size=size, jobs=options.jobs, keep_in=folder)
        write_atomically(path, json.dumps(report.to_dict()))
    return json.loads(path.read_text())


def imitation(config: str, options: argparse.Namespace) -> Path:
    """Train `clone` or `distil` as the manual does. They need a teacher, so equal time would mean nothing."""
    run, records = options.runs / config, options.runs / "hard-v1.jsonl"
    settings = ["--set=eval.times=0", *([f"--set=train.hands={options.hands}"] if options.hands else [])]
    if config == "clone":
        settings.append(f"--set=clone.records={records}")
        if not records.exists():
            reference.hearts(
                "eval", "hard-v1", "hard-v1", "--deals", options.hands or 3000, "--record", records
            )
    reference.hearts("train", config, "--out", run, "--resume", *settings)
    return run


def cell(parts: Sequence[Json], key: str = "margin") -> str:
    """Show one result with its interval over deals, or the mean of several with its interval over seeds."""
    is_share = key == "win_share"
    mean, ci95 = parts[0][key], parts[0]["win_share_ci95" if is_share else "ci95"]
    if len(parts) > 1:
        pooled = Estimate.of(np.array([part[key] for part in parts]))
        mean, ci95 = pooled.mean, pooled.ci95
    return f"{mean:.1%} ± {ci95:.1%}" if is_share else f"{mean:+.2f} ± {ci95:.2f}"


def scores(reports: Sequence[Json]) -> list[str]:
    tracks = [report["tracks"] for report in reports]
    return [
        cell(reports, "score"),
        cell([each["games"] for each in tracks], "win_share"),
        *(cell([each["rules"][rules] for each in tracks]) for rules in OTHER_RULES),
        cell([each["attack"] for each in tracks]),
    ]


def probes(reports: Sequence[Json]) -> list[str]:
    themes = ([report["tracks"]["probes"][theme] for report in reports] for theme in protocol.THEMES)
    return [f"{np.mean([each['passed'] / each['probes'] for each in theme]):.0%}" for theme in themes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", nargs="*", default=[*registry.BASELINES, *RELEASES])
    parser.add_argument("--configs", nargs="*", default=reference.CONFIGS)
    parser.add_argument("--imitators", nargs="*", choices=IMITATORS, default=IMITATORS)
    parser.add_argument("--hands", type=int, help="for the imitators, in place of their configs' own")
    parser.add_argument("--runs", type=Path, default="runs/reference", help="the results go here too")
    parser.add_argument("--size", choices=protocol.SIZES, default="full")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()

    folders = [options.runs / Path(config).stem for config in options.configs]
    if folders and not all(path.exists() for path in (*folders, options.runs / "reference.csv")):
        training = [
            sys.executable,
            reference.__file__,
            *options.configs,
            "--out",
            options.runs,
            "--search-deals=0",
        ]
        subprocess.run(training, check=True, stdout=sys.stderr)
    rows = {}
    for bot in options.bots:
        report = measured(bot, options)
        rows[f"`{report['bot']}`{'' if report['size'] == options.size else ', small'}"] = [report]
    for folder in folders:
        reports = [measured(str(run), options) for run in sorted(folder.glob("seed-*"))]
        rows[f"`{folder.name}`, {len(reports)} {'seed' if len(reports) == 1 else 'seeds'}"] = reports
    for config in options.imitators:
        rows[f"`{config}`"] = [measured(str(imitation(config, options)), options)]

    def show(header: list[str], cells: Callable[[Sequence[Json]], list[str]]) -> None:
        print_table(["bot", *header], ([name, *cells(reports)] for name, reports in rows.items()))

    show(["score", "games won", *(f"`{rules}`" for rules in OTHER_RULES), "attacker's gain"], scores)
    show([theme.replace("_", " ") for theme in protocol.THEMES], probes)


if __name__ == "__main__":
    main()
