"""`hearts sweep`."""

import contextlib
from pathlib import Path
from typing import Annotated

import typer

from hearts_cli.commands.train import CONFIG_HELP, INTERRUPTED, SetOption
from hearts_cli.console import fail, say, shell_quote
from hearts_cli.extras import require_train_extra
from hearts_cli.matches.cluster import executor_at
from hearts_cli.matches.options import SchedulerOption


def sweep(
    configs: Annotated[list[str], typer.Argument(metavar="CONFIG", help=f"One or more. {CONFIG_HELP}")],
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Where the runs go, in a folder for each setting and seed.")
    ],
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="SECTION.KEY=A,B", help="Try each of these values; repeatable."),
    ] = None,
    seeds: Annotated[
        int, typer.Option(metavar="N", help="Runs of each setting, counting up from train.seed.")
    ] = 3,
    overrides: SetOption = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Runs at once; by default as the cores allow.")
    ] = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Train every combination of some settings, with several seeds.

    After a stop, the same command goes on from each run's last checkpoint.
    """
    require_train_extra("sweep")
    from hearts_cli.training.status_display import summary
    from hearts_env.files import user_path
    from hearts_training.experiments.sweep import plan, run_jobs

    planned = plan(
        configs,
        vary or (),
        seeds,
        user_path(out),
        overrides or (),
        lambda message: say(f"Warning: {message}"),
    )
    say(f"Training {len(planned)} {'run' if len(planned) == 1 else 'runs'} in {out}")
    failures = 0
    try:
        with (
            executor_at(scheduler) as executor,
            contextlib.closing(run_jobs(planned, jobs, executor)) as ends,
        ):
            for number, (job, end) in enumerate(ends, 1):
                if isinstance(end, str):
                    failures += 1
                    outcome = f"failed: {end}"
                else:
                    outcome = summary(end)
                say(f"[{number}/{len(planned)}] {job.folder}: {outcome}")
    except KeyboardInterrupt:
        say("Stopped. The same command goes on from each run's last checkpoint.")
        raise typer.Exit(INTERRUPTED) from None
    if failures:
        fail(f"{failures} of the {len(planned)} runs failed")
    say(f"Next:  hearts compare {shell_quote(str(out))} --plot curves.png")
