"""What SIGTERM and SIGHUP do to a command. Either way, it leaves no half-written file."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_INTERRUPTED = 128 + signal.SIGINT


class Signalled(KeyboardInterrupt):
    """Like Ctrl-C, it passes the handlers of bots' errors. Its argument is the signal."""


@contextlib.contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Stop the block as Ctrl-C does, but exit with the status of the signal that came."""
    received: list[int] = []
    report_unraisable = sys.unraisablehook

    def stop(number: int, _: object) -> None:
        if not isinstance(sys.exception(), KeyboardInterrupt):  # `timeout` signals twice
            received.append(number)
            raise Signalled(number)

    def send_again(unraisable: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that falls in a destructor or a C callback, of which Numba has many."""
        if isinstance(unraisable.exc_value, Signalled):
            threading.Timer(0.05, os.kill, (os.getpid(), received[-1])).start()
        else:
            report_unraisable(unraisable)

    sys.unraisablehook = send_again
    try:
        with _handling(stop):
            yield
    except Signalled:
        sys.exit(128 + received[0])
    except SystemExit as ending:
        if received and ending.code == _INTERRUPTED:
            sys.exit(128 + received[0])
        raise
    finally:
        sys.unraisablehook = report_unraisable
        if received:
            _remove_drafts()  # those of other threads


def ending_on_signals() -> contextlib.AbstractContextManager[None]:
    """Let the signal end the process at once, for a game, which takes Ctrl-C as one of its keys."""

    def end(number: int, _: object) -> None:
        _remove_drafts()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    return _handling(end)


@contextlib.contextmanager
def _handling(handler: Callable[[int, object], None]) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        for number in _STOP_SIGNALS if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) == signal.SIG_DFL:  # `nohup` ignores one, and must go on doing so
                stack.callback(signal.signal, number, signal.signal(number, handler))
        yield


def _remove_drafts() -> None:
    # Importing the module would load Numba, and until it is imported there is no draft.
    if remove := getattr(sys.modules.get("hearts_env.files"), "remove_drafts", None):
        remove()
