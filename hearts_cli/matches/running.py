"""What the terminal does while matches are played."""

import atexit
import contextlib
import os
import signal
import sys
from collections.abc import Callable, Iterator
from typing import TypeVar

import typer

from hearts_cli.console import make_console, printable

Report = TypeVar("Report")


def one_thread_a_job() -> None:
    """Keep the libraries in users' bots from each taking every core. Call it before NumPy is imported."""
    os.environ.setdefault("OMP_NUM_THREADS", "1")


@contextlib.contextmanager
def playing(
    show: Callable[[Report], None],
) -> Iterator[tuple[Callable[[int, int], None], Callable[[Report], None]]]:
    """Yield a match's `progress` and `on_stop`. After Ctrl-C, `show` the result so far, and exit.

    A bar shows on stderr if that is a terminal. What bots print goes there too, clear of the results.
    """
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn, TimeRemainingColumn

    console = make_console(stderr=True)
    bar = Progress(
        "Playing",
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        "spent,",
        TimeRemainingColumn(),
        "left",
        console=console,
        transient=True,
        refresh_per_second=4,
        speed_estimate_period=600,
    )
    task = bar.add_task("", total=None)
    so_far: list[Report] = []
    try:
        with bar if console.is_interactive else contextlib.nullcontext(), stdout_to_stderr():
            yield lambda done, total: bar.update(task, completed=done, total=total), so_far.append
    except KeyboardInterrupt as stop:
        kept = getattr(stop, "__notes__", [] if so_far else ["Nothing was written."])
        print("Stopped.", *map(printable, kept), file=sys.stderr)
        raise typer.Exit(128 + signal.SIGINT) from None
    finally:
        for report in so_far:
            show(report)


@contextlib.contextmanager
def progress_bar(after_a_stop: str | None = None) -> Iterator[Callable[[int, int], None]]:
    """Do as `playing` does, for work that has no result so far."""
    with playing(lambda report: None) as (progress, _):
        try:
            yield progress
        except KeyboardInterrupt:
            stop = KeyboardInterrupt()  # without the note on whichever match was under way
            if after_a_stop:
                stop.add_note(after_a_stop)
            raise stop from None


@contextlib.contextmanager
def stdout_to_stderr() -> Iterator[None]:
    """Redirect descriptor 1 too, to which C libraries and child processes write."""
    _flush_stdout()
    results = os.dup(1)
    os.dup2(2, 1)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    finally:
        _flush_stdout()
        os.dup2(results, 1)
        os.close(results)
        atexit.register(os.dup2, 2, 1)  # a bot's library may still print at exit


def _flush_stdout() -> None:
    """Empty Python's buffer and the C library's."""
    import ctypes

    ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush(None)
    if sys.__stdout__:
        sys.__stdout__.flush()
