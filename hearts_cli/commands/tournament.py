"""`hearts tournament`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from hearts_cli.commands.options import BOT_HELP, MatchRulesOption
from hearts_cli.console import say
from hearts_cli.matches import options
from hearts_cli.matches.running import one_thread_a_job, progress_bar, unwinding_on_signals


def tournament(
    bots: Annotated[list[str], typer.Argument(metavar="BOT", help=f"Two or more. {BOT_HELP}")],
    deals: options.DealsOption = None,
    games: options.GamesOption = None,
    deal_file: options.DealFileOption = None,
    names: options.NameOption = None,
    rules: MatchRulesOption = None,
    seed: options.SeedOption = 0,
    jobs: options.JobsOption = None,
    as_json: options.JsonOption = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Write the results as CSV.")] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Plot them, as PNG, SVG or PDF.")
    ] = None,
    record: options.RecordOption = None,
) -> None:
    """Play every pair of bots on the same deals, and rate them."""
    one_thread_a_job()
    from hearts_agents.tournament import play
    from hearts_cli.matches.report import standings_csv, standings_text
    from hearts_env.files import write_atomically

    csv = options.output_path("--csv", csv, ".csv")
    plot = options.output_path("--plot", plot, ".png", ".svg", ".pdf")
    record = options.record_path(record, deal_file)
    with progress_bar() as progress:
        standings = play(
            bots,
            deals=deals,
            games=games,
            rules=rules,
            seed=seed,
            jobs=jobs,
            record=record,
            progress=progress,
            names=names or None,
            deal_file=deal_file,
        )
    try:
        say(json.dumps(standings.to_dict()) if as_json else standings_text(standings))
    finally:  # a closed pipe must not cost the files
        with unwinding_on_signals():
            if csv:
                write_atomically(csv, standings_csv(standings))
            if plot:
                from hearts_cli.matches.plot import save_plot

                save_plot(standings, plot)
