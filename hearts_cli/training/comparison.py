"""A comparison of runs as text, JSON, CSV and a picture."""

import csv
import dataclasses
import io
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from hearts_cli.matches.report import columns, label, text_cell, untrained_note
from hearts_env import __version__
from hearts_env.files import atomic_writer
from hearts_training.experiments.compare import Group

_AXES = {"hands": "hands of training", "seconds": "seconds of training"}


def comparison_text(groups: Sequence[Group], deals: int) -> str:
    rows: dict[str, list[str]] = {}
    for group in groups:
        final = group.final
        facts = [label(group.name), str(len(group.runs)), f"{final.hands:,.0f}", f"{final.seconds:,.0f}"]
        rows.setdefault(group.name, facts).append(f"{final.margin:+.2f} ± {final.ci95:.2f}")
    header = ["setting", "seeds", "hands", "seconds", *(f"over {label(bot)}" for bot in _opponents(groups))]
    return (
        f"{columns([header, *rows.values()])}\n\n"
        f"Margins in points a hand, on {deals:,} deals a run that its own log did not use.\n"
        "A 95% interval is over the seeds, or over the deals where there is one seed."
    ) + untrained_note((group.against, group.against_untrained_rules) for group in groups)


def comparison_dict(groups: Sequence[Group], deals: int) -> dict[str, Any]:
    return {
        "version": __version__,
        "deals": deals,
        "groups": [
            {
                "name": group.name,
                "against": group.against,
                "against_sha256": group.against_sha256,
                "against_untrained_rules": group.against_untrained_rules,
                "seeds": len(group.runs),
                **dataclasses.asdict(group.final),
                "runs": list(map(dataclasses.asdict, group.runs)),
            }
            for group in groups
        ],
    }


def comparison_csv(groups: Sequence[Group]) -> str:
    """Return one row for each policy that was measured."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["setting", "against", "run", "eval_seed", "final", "hands", "seconds", "margin", "ci95"])
    for group in groups:
        for run in group.runs:
            names = list(map(text_cell, (group.name, group.against, run.path)))
            for point in run.curve:
                writer.writerow([*names, run.eval_seed, point is run.curve[-1], *dataclasses.astuple(point)])
    return text.getvalue()


def save_curves(groups: Sequence[Group], path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import EngFormatter

    bots, names = _opponents(groups), list(dict.fromkeys(group.name for group in groups))
    figure = Figure(
        figsize=(10, 0.6 + 3.2 * len(bots) + 0.25 * (len(names) // 3)), dpi=110, layout="constrained"
    )
    grid = figure.subplots(len(bots), 2, sharey="row", squeeze=False)
    lines = {}
    for bot, row in zip(bots, grid, strict=True):
        row[0].xaxis.set_major_formatter(EngFormatter(sep=""))
        row[0].set_ylabel(f"margin over {label(bot)[-30:]}", parse_math=False)
        for (axis, title), axes in zip(_AXES.items(), row, strict=True):
            for number, group in enumerate(group for group in groups if group.against == bot):
                x, mean, error = np.transpose(
                    [(getattr(p, axis), p.margin, p.ci95) for p in group.band(axis)]
                )
                style = {"color": f"C{number}", "linestyle": ("-", "--", ":")[number // 10 % 3]}
                [lines[group.name]] = axes.plot(x, mean, marker=".", **style)
                axes.fill_between(
                    x, mean - error, mean + error, color=style["color"], alpha=0.18, linewidth=0
                )
                axes.errorbar(x[-1], mean[-1], error[-1], color=style["color"], linewidth=1, capsize=2)
            axes.set_xlabel(title)
            axes.set_xlim(left=0)
            axes.spines[["top", "right"]].set_visible(False)
            axes.grid(alpha=0.25)
    titles = [label(name)[-60:].replace("$", r"\$") for name in lines]
    across = max(min(110 // (max(map(len, titles)) + 8), len(titles)), 1)
    figure.legend(lines.values(), titles, loc="outside upper center", ncols=across, frameon=False)
    figure.supxlabel(
        "Points a hand. Bands are 95% intervals over seeds, or over deals for one seed.",
        size="small",
        color="0.35",
    )
    with atomic_writer(path) as file, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a name in a script that the font lacks
        figure.savefig(file, format=path.suffix.lower()[1:])


def _opponents(groups: Sequence[Group]) -> list[str]:
    return list(dict.fromkeys(group.against for group in groups))
