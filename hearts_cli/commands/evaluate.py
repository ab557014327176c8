"""`hearts eval`."""

import json
from typing import Annotated

import typer

from hearts_cli.commands.options import BOT_HELP, RulesOption
from hearts_cli.console import say


def evaluate(
    a: Annotated[str, typer.Argument(metavar="A", help=BOT_HELP)],
    b: Annotated[str, typer.Argument(metavar="B", help="The bot that A is measured against.")],
    deals: Annotated[int | None, typer.Option(help="Deals to play; 1,000 by default.")] = None,
    games: Annotated[int | None, typer.Option(help="Whole games to play, instead of deals.")] = None,
    rules: RulesOption = "standard",
    seed: Annotated[int, typer.Option(help="Fixes the deals and the bots' choices.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Measure by how many points a hand A beats B."""
    import hearts_agents

    result = hearts_agents.evaluate(a, b, deals=deals, games=games, rules=rules, seed=seed)
    say(json.dumps(result.to_dict()) if as_json else f"{result.margin:+.2f} ± {result.ci95:.2f}")
