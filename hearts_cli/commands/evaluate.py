"""`hearts eval`."""

import json
import sys
from typing import Annotated

import typer

from hearts_cli.commands.options import BOT_HELP, MatchRulesOption
from hearts_cli.console import say
from hearts_cli.matches import options
from hearts_cli.matches.cluster import executor_at
from hearts_cli.matches.running import one_thread_a_job, playing


def evaluate(
    a: Annotated[str, typer.Argument(metavar="A", help=BOT_HELP)],
    b: Annotated[str, typer.Argument(metavar="B", help="The bot that A is measured against.")],
    deals: options.DealsOption = None,
    games: options.GamesOption = None,
    precision: Annotated[
        float | None,
        typer.Option(
            metavar="X", help="Play until the interval is ±X. --deals or --games is then the limit."
        ),
    ] = None,
    solo: Annotated[
        bool, typer.Option("--solo", help="Seat one A against three B, not two against two.")
    ] = False,
    deal_file: options.DealFileOption = None,
    names: options.NameOption = None,
    rules: MatchRulesOption = None,
    seed: options.SeedOption = 0,
    jobs: options.JobsOption = None,
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
    record: options.RecordOption = None,
) -> None:
    """Measure by how many points a hand A beats B."""
    one_thread_a_job()
    import hearts_agents
    from hearts_cli.matches.report import match_text

    def show(result: hearts_agents.Result) -> None:
        say(json.dumps(result.to_dict()) if as_json else match_text(result))

    record = options.output_path("--record", record, ".jsonl")  # `evaluate` checks it against the inputs
    with executor_at(scheduler) as executor, playing(show) as (progress, on_stop):
        result = hearts_agents.evaluate(
            a,
            b,
            deals=deals,
            games=games,
            rules=rules,
            seed=seed,
            solo=solo,
            jobs=jobs,
            executor=executor,
            record=record,
            progress=progress,
            names=names or None,
            deal_file=deal_file,
            precision=precision,
            on_stop=on_stop,
        )
    show(result)
    if precision is not None and result.ci95 > precision:
        print(f"Play reached its limit before the interval narrowed to ±{precision:g}.", file=sys.stderr)
