"""Ctrl-C and `kill`, as a request to stop after the iteration."""

import signal
import sys
import threading
from typing import Any, Self

GRACE_SECONDS = 10.0  # on top of three iterations' time


class StopRequest:
    """A second Ctrl-C raises `KeyboardInterrupt`, and so does an iteration that hangs after the first."""

    def __init__(self) -> None:
        self.is_set = False
        self.iteration_seconds = 0.0
        self._earlier: dict[int, Any] = {}
        self._deadline: threading.Timer | None = None

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            self._earlier = {
                number: signal.signal(number, self._request) for number in (signal.SIGINT, signal.SIGTERM)
            }
        return self

    def __exit__(self, *_: object) -> None:
        self.granted()
        for number, handler in self._earlier.items():
            signal.signal(number, handler)

    def granted(self) -> None:
        """Note that the iteration has ended, so that saving may take as long as it needs."""
        if self._deadline:
            self._deadline.cancel()

    def _request(self, number: int, frame: object) -> None:
        if not self.is_set:
            self.is_set = True
            seconds = GRACE_SECONDS + 3 * self.iteration_seconds
            self._deadline = threading.Timer(seconds, _interrupt_main_thread)
            self._deadline.start()
        elif number == signal.SIGINT:
            raise KeyboardInterrupt


def _interrupt_main_thread() -> None:
    """Wake it from a wait too. On Windows `os.kill` would end the process outright."""
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
