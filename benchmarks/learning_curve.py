"""Plots the margins over `heuristic` that some runs logged."""

import argparse
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="+", type=Path)
    parser.add_argument("--out", type=Path, default=Path("learning-curve.png"))
    options = parser.parse_args()

    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.add_subplot(
        xscale="log", xlabel="hands played", ylabel="margin over heuristic, points a hand"
    )
    for run in options.runs:
        events = EventAccumulator(str(run)).Reload().Scalars("margin/heuristic")
        axes.plot([event.step for event in events], [event.value for event in events], ".-", label=run.name)
    axes.axhline(0, color="grey", linewidth=0.8)
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(options.out, dpi=110)


if __name__ == "__main__":
    main()
