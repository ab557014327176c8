"""Strength against core-minutes, for the recipe's size at each length and for the sizes on either side of it.

Each point is a run of its own on one core, since a run's rate falls towards its end. The points are kept in a
JSON file beside the picture, so that longer runs can be added without the shorter ones.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure
from measuring import machine, print_table

import hearts_training
from hearts_agents import evaluate
from hearts_env.files import write_atomically
from hearts_training.config.loading import open_config
from hearts_training.config.recipe import SIZES, Size, size_for

RULER = "hard-v1"  # a weaker one levels off before the policies do
ONE_CORE = {"train.processes": 1, "train.device": "cpu", "train.keep_every_hands": 0, "eval.times": 0}


class Point(NamedTuple):
    width: int  # which names the size
    minutes: float
    hands: int
    margin: float
    ci95: float


def recipes_size(minutes: float) -> Size:
    return size_for(open_config({"train": {"minutes": minutes}}), cores=1)


def sizes_to_try(minutes: float, around: int) -> tuple[Size, ...]:
    place = SIZES.index(recipes_size(minutes))
    return SIZES[max(place - around, 0) : place + around + 1]


def measure(size: Size, minutes: float, options: argparse.Namespace) -> Point:
    out = options.runs / f"width-{size.width}-minutes-{minutes:g}"
    overrides = {**ONE_CORE, **size.settings(), "train.minutes": minutes}
    hands = hearts_training.train(options.config, out, overrides=overrides, resume=True).metrics()[-1][
        "hands"
    ]
    result = evaluate(out, RULER, deals=options.deals, seed=options.seed, jobs=None)
    return Point(size.width, minutes, hands, round(result.margin, 3), round(result.ci95, 3))


def rows(points: list[Point]) -> Iterator[list[str]]:
    for point in sorted(points, key=lambda point: (point.minutes, point.width)):
        chosen = "yes" if recipes_size(point.minutes).width == point.width else ""
        margin = f"{point.margin:+.2f} ± {point.ci95:.2f}"
        yield [f"{point.minutes:g}", str(point.width), chosen, f"{point.hands:,}", margin]


def plot(points: list[Point], out: Path) -> None:
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    label = f"margin over {RULER}, points a hand"
    axes = figure.add_subplot(xscale="log", xlabel="core-minutes of training", ylabel=label)
    for width in sorted({point.width for point in points}):
        _, minutes, _, margins, errors = zip(
            *sorted(one for one in points if one.width == width), strict=True
        )
        axes.errorbar(minutes, margins, errors, fmt=".-", elinewidth=0.7, capsize=2, label=f"width {width}")
    lengths = sorted({point.minutes for point in points})
    axes.set_xticks(lengths, [f"{minutes:g}" for minutes in lengths])
    axes.minorticks_off()
    axes.axhline(0, color="grey", linewidth=0.8)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(out, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minutes", nargs="*", type=float, default=[1, 4, 16, 64])
    parser.add_argument("--around", type=int, default=1, help="sizes to try on each side of the recipe's")
    parser.add_argument("--config", default="quick")
    parser.add_argument("--deals", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1, help="of the deals")
    parser.add_argument("--runs", type=Path, default=Path("runs/lengths"))
    parser.add_argument("--out", type=Path, default=Path("learning-curve.png"))
    options = parser.parse_args()

    print(machine("torch"), flush=True)
    kept = options.out.with_suffix(".json")
    points = [Point(*one) for one in json.loads(kept.read_bytes())] if kept.exists() else []
    for minutes in options.minutes:
        for size in sizes_to_try(minutes, options.around):
            if (size.width, minutes) not in {point[:2] for point in points}:
                points.append(measure(size, minutes, options))
                write_atomically(kept, json.dumps(points) + "\n")
    print_table(["core-minutes", "width", "the recipe's", "hands", f"over `{RULER}`"], rows(points))
    plot(points, options.out)


if __name__ == "__main__":
    main()
