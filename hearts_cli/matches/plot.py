"""A tournament as a picture: the ratings beside the cross table."""

import textwrap
import warnings
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hearts_agents.tournament import Standings
from hearts_cli.matches.report import label, standings_footer
from hearts_env.files import atomic_writer

_LONGEST_NAME = 28


def save_plot(standings: Standings, path: Path) -> None:
    count = len(standings.ratings)
    figure = Figure(figsize=(7 + 0.75 * count, 1.9 + 0.5 * count), dpi=130, layout="constrained")
    left, right = figure.subplots(1, 2, sharey=True, width_ratios=[4, 1 + 0.75 * count])
    _draw_ratings(left, standings)
    _draw_cross_table(right, standings)
    footer = "\n".join(textwrap.fill(line, 110) for line in standings_footer(standings).splitlines())
    figure.supxlabel(footer, size="small", color="0.35", parse_math=False)
    with atomic_writer(path) as file, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a name in a script that the font lacks
        figure.savefig(file, format=path.suffix.lower()[1:])


def _draw_ratings(axes: Axes, standings: Standings) -> None:
    ratings, places = standings.ratings, range(len(standings.ratings))
    means = [rating.rating for rating in ratings]
    axes.axvline(0, color="0.75", linewidth=1)
    axes.errorbar(means, places, xerr=[rating.ci95 for rating in ratings], fmt="o", markersize=4, capsize=4)
    for place, mean in enumerate(means):
        axes.annotate(f"{mean:+.2f}", (mean, place), (0, 7), textcoords="offset points", ha="center", size=8)
    names = [f"{place + 1}  {_short(label(ratings[place].bot))}" for place in places]
    axes.set_yticks(places, names, parse_math=False)
    axes.margins(x=0.12)
    axes.set(title="Rating, with its 95% interval", xlabel="points a hand better than the field's average")
    axes.spines[["top", "right"]].set_visible(False)


def _draw_cross_table(axes: Axes, standings: Standings) -> None:
    names = [rating.bot for rating in standings.ratings]
    margins = np.full((len(names), len(names)), np.nan)
    reach = max(0.1, *(abs(result.margin) for result in standings.matches))
    for row, column in np.argwhere(~np.eye(len(names), dtype=bool)).tolist():
        result = standings.between(names[row], names[column])
        margins[row, column] = result.margin
        ink = "white" if abs(result.margin) > 0.6 * reach else "black"
        text = f"{result.margin:+.2f}\n±{result.ci95:.2f}"
        axes.text(column, row, text, ha="center", va="center", size=8, color=ink)
    axes.imshow(margins, cmap="RdBu", vmin=-reach, vmax=reach, aspect="auto")
    axes.set_xticks(range(len(names)), [str(place + 1) for place in range(len(names))])
    axes.set(title="Margin of row over column", xlabel="opponent")
    axes.tick_params(left=False)


def _short(name: str) -> str:
    """Keep the end of a long name, where paths differ."""
    return name if len(name) <= _LONGEST_NAME else "…" + name[1 - _LONGEST_NAME :]
