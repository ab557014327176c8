"""Results as text and as CSV."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence

from rich.cells import cell_len

from hearts_agents import Result
from hearts_agents.tournament import Standings
from hearts_cli.console import printable
from hearts_env.options import MAX_GAME_HANDS

_CSV_COLUMNS = (
    *("bot", "rating", "rating_ci95", "opponent", "margin", "ci95", "deals", "hands", "points_per_hand"),
    *("moons_shot", "moons_conceded", "games", "win_share", "win_share_ci95", "mean_place"),
    *("rules", "seed", "games_cut", "queen_rate", "moon_rate", "moon_conceded_rate", "interrupted"),
)
_INTERRUPTED = "Play was stopped early. This is the partial result so far.\n\n"


def label(name: str) -> str:
    """Return a bot's name as one harmless line."""
    return printable(name).replace("\n", "\\n")


def setting(result: Result, after_length: str) -> str:
    length = f"{result.deals:,} deals" if result.games is None else f"{result.games:,} games"
    if result.interrupted:
        length = f"interrupted after {length}"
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
    rows += _profile_rows(result)
    if abs(result.margin) <= result.ci95:
        verdict = "Neither is clearly better."
    else:
        verdict = f"{a if result.margin > 0 else b} is better."
    headline = f"Margin of {a} over {b}: {margin_text(result)} points a hand (95% interval)."
    footer = setting(result, f" ({result.hands:,} hands)") + cut_note([result]) + rules_note([result])
    return f"{_INTERRUPTED if result.interrupted else ''}{headline}\n{verdict}\n\n{columns(rows)}\n\n{footer}"


def cut_note(results: Sequence[Result]) -> str:
    """Return a further line if any game reached the limit of hands."""
    cut, games = (sum(getattr(result, key) or 0 for result in results) for key in ("games_cut", "games"))
    note = f"\nGames cut at {MAX_GAME_HANDS:,} hands and scored as they stood: {cut:,} of {games:,}."
    return note if cut else ""


def rules_note(results: Iterable[Result]) -> str:
    """Return a further line for each bot that played under rules that it was not trained on."""
    return untrained_note(
        pair for result in results for pair in zip(result.bots, result.untrained_rules, strict=True)
    )


def untrained_note(bots: Iterable[tuple[str, Sequence[str]]]) -> str:
    unmet: dict[str, dict[str, None]] = {}
    for bot, options in bots:
        unmet.setdefault(bot, {}).update(dict.fromkeys(options))
    return "".join(
        f"\nNote: {label(bot)} was not trained with {', '.join(options)}."
        for bot, options in unmet.items()
        if options
    )


def _profile_rows(result: Result) -> list[list[str]]:
    rates = {
        "takes Q♠": result.queen_rate,
        "shoots the moon": result.moon_rate,
        "concedes a moon": result.moon_conceded_rate,
    }
    rows = [["", "", ""], ["share of hands", "", ""]]
    rows += [[f"  {event}", *(f"{rate:.1%}" for rate in pair)] for event, pair in rates.items()]
    rows.append(["margin by pass", "", ""])
    for way, margin in result.margin_by_pass.items():
        interval = "" if (ci95 := result.ci95_by_pass[way]) is None else f" ± {ci95:.2f}"
        rows.append([f"  {way}", *(f"{own:+.2f}{interval}" for own in (margin, 0.0 - margin))])
    return rows


def standings_text(standings: Standings) -> str:
    ratings = [
        [f"{rank} {label(rating.bot)}", f"{rating.rating:+.2f} ± {rating.ci95:.2f}"]
        for rank, rating in enumerate(standings.ratings, 1)
    ]
    parts = [
        "Ratings: points a hand better than the field's average, with 95% intervals\n" + columns(ratings),
        "Margin of the row over the column\n" + _cross_table(standings, margin_text),
    ]
    if standings.matches[0].games is not None:
        shares = _cross_table(standings, lambda result: _share(result.win_share or 0.0, result))
        draws = "; a third bot's win counts half for each" if standings.mixed else ""
        parts.append(f"Share of wins of the row against the column{draws}\n{shares}")
    parts.append(standings_footer(standings))
    return (_INTERRUPTED if standings.interrupted else "") + "\n\n".join(parts)


def standings_footer(standings: Standings) -> str:
    each = " a pair, at tables of four different bots" if standings.mixed else " a pair"
    return setting(standings.matches[0], each) + cut_note(standings.matches) + rules_note(standings.matches)


def standings_csv(standings: Standings) -> str:
    """Return one row for each bot and opponent."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _CSV_COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for own in standings.ratings:
        for other in standings.ratings:
            if other is own:
                continue
            result = standings.between(own.bot, other.bot)
            row = {
                key: value[0] if isinstance(value, tuple) else value for key, value in vars(result).items()
            }
            names = {"bot": text_cell(own.bot), "opponent": text_cell(other.bot)}
            writer.writerow(row | names | {"rating": own.rating, "rating_ci95": own.ci95})
    return text.getvalue()


def text_cell(name: str) -> str:
    """Keep a spreadsheet from running a name as a formula."""
    is_formula = name.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{label(name)}" if is_formula else label(name)


def margin_text(result: Result) -> str:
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
    return columns(rows)


def columns(rows: Sequence[Sequence[str]]) -> str:
    """Align cells, the first of a row to the left. A Rich table would cut figures on a narrow screen."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for first, *rest in rows:
        cells = (" " * (width - cell_len(cell)) + cell for cell, width in zip(rest, widths[1:], strict=True))
        lines.append("   ".join([first + " " * (widths[0] - cell_len(first)), *cells]).rstrip())
    return "\n".join(lines)
