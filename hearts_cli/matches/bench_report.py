"""A benchmark's result as text."""

from hearts_agents import Result
from hearts_agents.bench import Report
from hearts_cli.matches.report import columns, cut_note, label, margin_text, rules_note


def bench_text(report: Report) -> str:
    games, score = report.games, f"{report.score:+.2f} ± {report.ci95:.2f}"
    wins = f"{games.win_share:.1%} ± {games.win_share_ci95:.1%}"
    rows = [
        ["Single hands: margin, whose mean is the score", "", ""],
        *(_row(f"over {opponent}", result) for opponent, result in report.hands.items()),
        ["Whole games: share of wins", "", ""],
        [f"  against {games.bots[1]}", wins, f"{games.games:,} games"],
        ["Other rules: margin", "", ""],
        *(_row(f"{rules}, over {result.bots[1]}", result) for rules, result in report.rules.items()),
        ["Attack: gain on three of it; lower is better", "", ""],
        _row(f"by one seat of {report.attack.bots[0]}", report.attack),
        ["Probes: endgames with a proven best card", "", ""],
        *(
            [
                f"  {theme.replace('_', ' ')}",
                f"{score.passed / score.probes:.0%}",
                f"{score.passed} of {score.probes}",
            ]
            for theme, score in report.probes.items()
        ),
    ]
    results = [*report.hands.values(), games, *report.rules.values(), report.attack]
    hashes = "".join(f"\nSHA-256 of {label(file)}: {digest}" for file, digest in report.sha256.items())
    return (
        f"Score of {label(report.bot)}: {score} points a hand (95% interval).\n\n"
        f"{columns(rows)}\n\n"
        f"{report.protocol}, size {report.size}; hearts-env {report.version}"
        f"{hashes}{cut_note([games])}{rules_note(results)}"
    )


def _row(title: str, result: Result) -> list[str]:
    return [f"  {title}", margin_text(result), f"{result.deals:,} deals"]
