"""Plays some runs' snapshots against a ruler, and plots the margins by all the hands that went into them.

The points are kept in a JSON file beside the picture, so a later stage can be added without the earlier runs.
"""

import argparse
import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter
from measuring import margin

from hearts_agents import evaluate
from hearts_agents.names import parse_bot
from hearts_agents.networks.onnx_model import OnnxModel
from hearts_training import Run

RULER = "hard-v1"  # a weaker one levels off before the policies do


class Point(NamedTuple):
    hands: int
    margin: float
    ci95: float


def hands_behind(policy: str) -> int:
    """Count a policy's hands of training, with those of the policies that it started from or copies."""
    metadata = OnnxModel.read(parse_bot(policy).policy_file()).metadata
    config = json.loads(metadata["config"])
    is_student = config["train"].get("algorithm") == "distil"
    source = config["distil"]["teacher"] if is_student else config["train"]["start_from"]
    return int(metadata["hands"]) + (hands_behind(source) if source else 0)


def measure(run: Path, most_points: int, deals: int, seed: int) -> Iterator[Point]:
    snapshots = list(Run(run).snapshots.values())
    step = math.ceil(len(snapshots) / most_points)
    for snapshot in reversed(snapshots[::-step]):  # counted from the last, which is always shown
        result = evaluate(snapshot, RULER, deals=deals, seed=seed, jobs=None)
        point = Point(hands_behind(str(snapshot)), round(result.margin, 3), round(result.ci95, 3))
        print(f"{run.name} {point.hands:,}: {margin(result)}", flush=True)
        yield point


def plot(curves: dict[str, list[Point]], out: Path) -> None:
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    label = f"margin over {RULER}, points a hand"
    axes = figure.add_subplot(xscale="log", xlabel="hands of training", ylabel=label)
    for name, points in curves.items():
        axes.errorbar(*zip(*points, strict=True), fmt=".-", elinewidth=0.7, label=name)
    axes.axhline(0, color="grey", linewidth=0.8)
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(out, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", type=Path)
    parser.add_argument("--deals", type=int, default=5000)
    parser.add_argument("--points", type=int, default=5, help="at most, for each run")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path("learning-curve.png"))
    options = parser.parse_args()

    kept = options.out.with_suffix(".json")
    curves = json.loads(kept.read_text(encoding="utf-8")) if kept.exists() else {}
    for run in options.runs:
        curves[run.name] = list(measure(run, options.points, options.deals, options.seed))
        kept.write_text(json.dumps(curves) + "\n", encoding="utf-8")
    plot(curves, options.out)


if __name__ == "__main__":
    main()
