"""`hearts tournament`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hearts_cli.commands.options import BOT_HELP, MatchRulesOption
from hearts_cli.console import printable, say
from hearts_cli.matches import options
from hearts_cli.matches.cluster import executor_at
from hearts_cli.matches.running import one_thread_a_job, playing

if TYPE_CHECKING:
    from hearts_agents.tournament import Standings


def tournament(
    bots: Annotated[list[str], typer.Argument(metavar="BOT", help=f"Two or more. {BOT_HELP}")],
    deals: options.DealsOption = None,
    games: options.GamesOption = None,
    mixed: Annotated[
        bool, typer.Option("--mixed", help="Seat four different bots at each table, not two against two.")
    ] = False,
    deal_file: options.DealFileOption = None,
    names: options.NameOption = None,
    rules: MatchRulesOption = None,
    seed: options.SeedOption = 0,
    jobs: options.JobsOption = None,
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Write the results as CSV.")] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Plot them, as PNG, SVG or PDF.")
    ] = None,
    record: options.RecordOption = None,
) -> None:
    """Play every pair of bots on the same deals, and rate them."""
    one_thread_a_job()
    from hearts_agents.arena.inputs import input_files
    from hearts_agents.arena.ledger import partial_path
    from hearts_agents.tournament import play
    from hearts_cli.matches.report import standings_text

    inputs = input_files(bots, rules, deal_file)
    csv = options.output_path("--csv", csv, ".csv", inputs=inputs)
    plot = options.output_path("--plot", plot, ".png", ".svg", ".pdf", inputs=inputs)
    record = options.output_path("--record", record, ".jsonl", inputs=inputs)

    def show(standings: "Standings") -> None:
        paths = [partial_path(path) if path and standings.interrupted else path for path in (csv, plot)]
        try:
            say(json.dumps(standings.to_dict()) if as_json else standings_text(standings))
        finally:  # a closed pipe must not cost the files
            _save(standings, *paths)

    with executor_at(scheduler) as executor, playing(show) as (progress, on_stop):
        standings = play(
            bots,
            deals=deals,
            games=games,
            rules=rules,
            seed=seed,
            mixed=mixed,
            jobs=jobs,
            executor=executor,
            record=record,
            progress=progress,
            names=names or None,
            deal_file=deal_file,
            on_stop=on_stop,
        )
    show(standings)


def _save(standings: "Standings", csv: Path | None, plot: Path | None) -> None:
    from hearts_cli.matches.report import standings_csv
    from hearts_env.files import write_atomically

    if csv:
        write_atomically(csv, standings_csv(standings))
    if plot:
        from hearts_cli.matches.plot import save_plot

        save_plot(standings, plot)
    for path in (csv, plot):
        if path and standings.interrupted:
            print(printable(f"The results so far are in {path}."), file=sys.stderr)
