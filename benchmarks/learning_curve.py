"""Plays some runs' snapshots against a ruler, and plots the margins by all the hands that went into them."""

import argparse
import json
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from hearts_agents import evaluate
from hearts_agents.loading import policy_path
from hearts_agents.networks.onnx_model import OnnxModel
from hearts_training import Run


def hands_behind(policy: str) -> int:
    """Count a policy's hands of training, with those of the policies that it started from."""
    metadata = OnnxModel.read(policy_path(policy)).metadata
    source = json.loads(metadata["config"])["train"]["start_from"]
    return int(metadata["hands"]) + (hands_behind(source) if source else 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+", type=Path)
    parser.add_argument("--against", default="hard-v1", help="a weak ruler levels off before the policies do")
    parser.add_argument("--deals", type=int, default=5000)
    parser.add_argument("--points", type=int, default=7, help="at most, for each run")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path("learning-curve.png"))
    options = parser.parse_args()

    figure = Figure(figsize=(7, 3.6), layout="constrained")
    label = f"margin over {options.against}, points a hand"
    axes = figure.add_subplot(xscale="log", xlabel="hands of training", ylabel=label)
    for run in options.runs:
        snapshots, points = list(Run(run).snapshots.values()), []
        for snapshot in snapshots[:: len(snapshots) // -options.points][::-1]:
            result = evaluate(snapshot, options.against, deals=options.deals, seed=options.seed, jobs=None)
            points.append((hands_behind(str(snapshot)), result.margin, result.ci95))
            print(f"{run.name} {points[-1][0]:,}: {result.margin:+.2f} ± {result.ci95:.2f}", flush=True)
        axes.errorbar(*zip(*points, strict=True), fmt=".-", elinewidth=0.7, label=run.name)
    axes.axhline(0, color="grey", linewidth=0.8)
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(options.out, dpi=110)


if __name__ == "__main__":
    main()
