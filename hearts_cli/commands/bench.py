"""`hearts bench`."""

import json
import sys
from typing import Annotated

import typer

from hearts_cli.commands.options import BOT_HELP
from hearts_cli.console import say
from hearts_cli.matches import options
from hearts_cli.matches.cluster import executor_at
from hearts_cli.matches.running import one_thread_a_job, progress_bar

_RESUME_HELP = "Go on with a stopped run even if the bot now plays other cards, or start it afresh."


def bench(
    bot: Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)],
    size: Annotated[
        str, typer.Option(metavar="small|full", help="small suits a bot that takes a second a move.")
    ] = "full",
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="What to call the bot.")] = None,
    resume: Annotated[bool | None, typer.Option("--resume/--restart", help=_RESUME_HELP)] = None,
    jobs: options.JobsOption = None,
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Score a bot by a fixed protocol, for a figure to publish.

    After a stop, the same command goes on where it was.
    """
    one_thread_a_job()
    from hearts_agents.bench import run
    from hearts_cli.matches.bench_report import bench_text
    from hearts_env.home import home_folder

    started = False

    def progress(done: int, total: int) -> None:
        nonlocal started
        if done and not started:
            print(f"Going on with a stopped run, of which {done / total:.0%} is done.", file=sys.stderr)
        started = True
        bar(done, total)

    with executor_at(scheduler) as executor, progress_bar("The same command goes on from here.") as bar:
        report = run(
            bot,
            size=size,
            jobs=jobs,
            executor=executor,
            name=name,
            progress=progress,
            keep_in=home_folder() / "bench",
            resume=resume,
        )
    say(json.dumps(report.to_dict()) if as_json else bench_text(report))
