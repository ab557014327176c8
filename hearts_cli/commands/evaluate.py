"""`hearts eval`."""

import json
from typing import Annotated

import typer

from hearts_cli.commands.options import BOT_HELP, RulesOption
from hearts_cli.console import say
from hearts_cli.matches import options
from hearts_cli.matches.running import one_thread_a_job, progress_bar


def evaluate(
    a: Annotated[str, typer.Argument(metavar="A", help=BOT_HELP)],
    b: Annotated[str, typer.Argument(metavar="B", help="The bot that A is measured against.")],
    deals: options.DealsOption = None,
    games: options.GamesOption = None,
    solo: Annotated[
        bool, typer.Option("--solo", help="Seat one A against three B, not two against two.")
    ] = False,
    rules: RulesOption = "standard",
    seed: options.SeedOption = 0,
    jobs: options.JobsOption = None,
    as_json: options.JsonOption = False,
    record: options.RecordOption = None,
) -> None:
    """Measure by how many points a hand A beats B."""
    one_thread_a_job()
    import hearts_agents
    from hearts_cli.matches.report import match_text

    record = options.output_path("--record", record, ".jsonl")
    with progress_bar() as progress:
        result = hearts_agents.evaluate(
            a,
            b,
            deals=deals,
            games=games,
            rules=rules,
            seed=seed,
            solo=solo,
            jobs=jobs,
            record=record,
            progress=progress,
        )
    say(json.dumps(result.to_dict()) if as_json else match_text(result))
