"""What the terminal does while matches are played."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator

import typer

from hearts_cli.console import make_console

_INTERRUPTED = 130


def one_thread_a_job() -> None:
    """Keep the libraries in users' bots from each taking every core. Call it before NumPy is imported."""
    os.environ.setdefault("OMP_NUM_THREADS", "1")


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Show a bar on stderr if that is a terminal. What bots print goes there too, clear of the results."""
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn, TimeRemainingColumn

    console = make_console(stderr=True)
    bar = Progress(
        *("Playing", BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), "spent,"),
        *(TimeRemainingColumn(), "left"),
        console=console,
        transient=True,
        refresh_per_second=4,
        speed_estimate_period=600,
    )
    task = bar.add_task("", total=None)
    try:
        with (
            bar if console.is_interactive else contextlib.nullcontext(),
            contextlib.redirect_stdout(sys.stderr),
        ):
            yield lambda done, total: bar.update(task, completed=done, total=total)
    except KeyboardInterrupt:
        print("Stopped. Nothing was written.", file=sys.stderr)
        raise typer.Exit(_INTERRUPTED) from None
