"""Results as text and as CSV."""

import csv
import io
from collections.abc import Callable, Sequence

from rich.cells import cell_len

from hearts_agents import Result
from hearts_agents.tournament import Standings
from hearts_cli.console import printable

_CSV_COLUMNS = (
    *("bot", "rating", "rating_ci95", "opponent", "margin", "ci95", "deals", "hands", "points_per_hand"),
    *("moons_shot", "moons_conceded", "games", "win_share", "win_share_ci95", "mean_place"),
)


def label(name: str) -> str:
    """Return a bot's name as one harmless line."""
    return printable(name).replace("\n", "\\n")


def setting(result: Result, after_length: str) -> str:
    length = f"{result.deals:,} deals" if result.games is None else f"{result.games:,} games"
    return f"{length}{after_length}; rules: {result.rules}; seed {result.seed}"


def match_text(result: Result) -> str:
    a, b = map(label, result.bots)
    rows = [
        ["", a, b],
        ["seats", *map(str, result.seats)],
        ["points per hand", *(f"{points:.2f}" for points in result.points_per_hand)],
        ["moons shot", f"{result.moons_shot:,}", f"{result.moons_conceded:,}"],
        ["moons conceded", f"{result.moons_conceded:,}", f"{result.moons_shot:,}"],
    ]
    if result.win_share is not None and result.mean_place is not None:
        shares = (_share(share, result) for share in (result.win_share, 1 - result.win_share))
        rows += [["share of wins", *shares], ["mean place", *(f"{place:.2f}" for place in result.mean_place)]]
    if abs(result.margin) <= result.ci95:
        verdict = "Neither is clearly better."
    else:
        verdict = f"{a if result.margin > 0 else b} is better."
    headline = f"Margin of {a} over {b}: {_margin(result)} points a hand (95% interval)."
    return f"{headline}\n{verdict}\n\n{_columns(rows)}\n\n{setting(result, f' ({result.hands:,} hands)')}"


def standings_text(standings: Standings) -> str:
    ratings = [
        [f"{rank} {label(rating.bot)}", f"{rating.rating:+.2f} ± {rating.ci95:.2f}"]
        for rank, rating in enumerate(standings.ratings, 1)
    ]
    parts = [
        "Ratings: points a hand better than the field's average, with 95% intervals\n" + _columns(ratings),
        "Margin of the row over the column\n" + _cross_table(standings, _margin),
    ]
    if standings.matches[0].games is not None:
        shares = _cross_table(standings, lambda result: _share(result.win_share or 0.0, result))
        parts.append(f"Share of wins of the row against the column\n{shares}")
    parts.append(setting(standings.matches[0], " a pair"))
    return "\n\n".join(parts)


def standings_csv(standings: Standings) -> str:
    """Return one row for each bot and opponent."""
    text = io.StringIO()
    writer = csv.DictWriter(text, [*_CSV_COLUMNS, "rules", "seed"], extrasaction="ignore")
    writer.writeheader()
    for own in standings.ratings:
        for other in standings.ratings:
            if other is own:
                continue
            result = standings.between(own.bot, other.bot)
            row = {
                key: value[0] if isinstance(value, tuple) else value for key, value in vars(result).items()
            }
            names = {"bot": _text_cell(own.bot), "opponent": _text_cell(other.bot)}
            writer.writerow(row | names | {"rating": own.rating, "rating_ci95": own.ci95})
    return text.getvalue()


def _text_cell(name: str) -> str:
    """Keep a spreadsheet from running a name as a formula."""
    return "'" * name.lstrip().startswith(("=", "+", "-", "@")) + label(name)


def _margin(result: Result) -> str:
    return f"{result.margin:+.2f} ± {result.ci95:.2f}"


def _share(share: float, result: Result) -> str:
    return f"{share:.1%} ± {result.win_share_ci95:.1%}"


def _cross_table(standings: Standings, cell: Callable[[Result], str]) -> str:
    names = [rating.bot for rating in standings.ratings]
    rows = [["", *(str(rank) for rank in range(1, len(names) + 1))]]
    for rank, a in enumerate(names, 1):
        rows.append(
            [f"{rank} {label(a)}", *("-" if a == b else cell(standings.between(a, b)) for b in names)]
        )
    return _columns(rows)


def _columns(rows: Sequence[Sequence[str]]) -> str:
    """Align cells, the first of a row to the left. A Rich table would cut figures on a narrow screen."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for first, *rest in rows:
        cells = (" " * (width - cell_len(cell)) + cell for cell, width in zip(rest, widths[1:], strict=True))
        lines.append("   ".join([first + " " * (widths[0] - cell_len(first)), *cells]))
    return "\n".join(lines)
