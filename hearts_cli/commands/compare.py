"""`hearts compare`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from hearts_cli.console import say
from hearts_cli.matches import options
from hearts_cli.matches.running import one_thread_a_job, progress_bar


def compare(
    folders: Annotated[
        list[Path], typer.Argument(metavar="DIR", help="Run folders, or folders that hold some.")
    ],
    against: Annotated[
        list[str] | None, typer.Option(metavar="BOT", help="The opponent, heuristic by default; repeatable.")
    ] = None,
    deals: Annotated[
        int, typer.Option(metavar="N", min=2, help="Deals to play with each run's latest policy.")
    ] = 2000,
    curve_deals: Annotated[
        int, typer.Option(metavar="N", min=2, help="Deals for each snapshot; never more than --deals.")
    ] = 500,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Plot the learning curves, as PNG, SVG or PDF.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE.csv", help="Write every measurement as CSV.")
    ] = None,
    seed: options.SeedOption = 0,
    jobs: options.JobsOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Measure runs on fresh deals, with intervals over their seeds."""
    one_thread_a_job()
    from hearts_agents.arena.inputs import input_files
    from hearts_cli.training import comparison
    from hearts_env.files import user_path, write_atomically
    from hearts_training.experiments.compare import compare

    inputs = input_files(against or ())
    csv = options.output_path("--csv", csv, ".csv", inputs=inputs)
    plot = options.output_path("--plot", plot, ".png", ".svg", ".pdf", inputs=inputs)
    with progress_bar() as progress:
        groups = compare(
            list(map(user_path, folders)),
            against or ["heuristic"],
            deals=deals,
            curve_deals=min(curve_deals, deals) if plot or csv or as_json else None,
            seed=seed,
            jobs=jobs,
            progress=progress,
        )
    try:
        say(
            json.dumps(comparison.comparison_dict(groups, deals))
            if as_json
            else comparison.comparison_text(groups, deals)
        )
    finally:  # a closed pipe must not cost the files
        if csv:
            write_atomically(csv, comparison.comparison_csv(groups))
        if plot:
            comparison.save_curves(groups, plot)
