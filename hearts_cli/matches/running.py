"""What the terminal does while matches are played."""

import atexit
import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator

import typer

from hearts_cli.console import make_console

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class _Signalled(KeyboardInterrupt):
    """Like Ctrl-C, it passes the handlers of bots' errors. Its argument is the signal."""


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
            unwinding_on_signals(),
            bar if console.is_interactive else contextlib.nullcontext(),
            stdout_to_stderr(),
        ):
            yield lambda done, total: bar.update(task, completed=done, total=total)
    except KeyboardInterrupt as stop:
        print("Stopped. Nothing was written.", file=sys.stderr)
        raise typer.Exit(128 + (stop.args[0] if isinstance(stop, _Signalled) else signal.SIGINT)) from None


@contextlib.contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Let SIGTERM and SIGHUP stop a block as Ctrl-C does, so that it removes its drafts and processes."""

    def stop(number: int, _: object) -> None:
        if not isinstance(sys.exception(), KeyboardInterrupt):  # `timeout` signals twice
            raise _Signalled(number)

    with contextlib.ExitStack() as stack:
        for number in _STOP_SIGNALS if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) == signal.SIG_DFL:  # `nohup` ignores one, and must go on doing so
                stack.callback(signal.signal, number, signal.signal(number, stop))
        yield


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
