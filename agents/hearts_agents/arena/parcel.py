"""A task on its way to the workers of any executor. Each is sent it once, and keeps a copy while in use."""

import pickle
import threading
from typing import Any

from hearts_env import HeartsError, __version__

IDLE_SECONDS = 3.0  # an executor has no way to tell each of its workers that the work is over

_idle: dict[threading.Timer, tuple[str, Any]] = {}


class NotHereError(Exception):
    """The worker has no copy of the task."""


class UnsendableError(HeartsError):
    """The task cannot be pickled, or a worker cannot rebuild it."""


def run(version: str, key: str, pickled: bytes | None, number: int) -> Any:
    """Return `task(number)` or its error, so that whatever the future raises is the executor's own."""
    if version != __version__:
        return UnsendableError(f"a worker has hearts-env {__version__}, and needs {version}")
    timers = [timer for timer, (held, _) in _idle.copy().items() if held == key]
    task = next((task for task in map(_take, timers) if task is not None), None)
    if task is None and pickled is None:
        return NotHereError()
    try:
        task = pickle.loads(pickled or b"") if task is None else task
    except Exception as error:  # rebuilding a user's bot may raise anything
        return UnsendableError(f"a worker cannot load its work: {error}")
    try:
        return task(number)
    except Exception as error:  # it is raised again when its turn comes
        return error
    finally:
        timer = threading.Timer(IDLE_SECONDS, lambda: _close(timer))
        timer.daemon, _idle[timer] = False, (key, task)  # a worker that exits waits for it
        timer.start()


def close_copies(key: str | None = None) -> None:
    """Call `close()` on this process's idle copies of one task, or of all."""
    for timer, (held, _) in _idle.copy().items():
        if key in (None, held):
            _close(timer)


def _take(timer: threading.Timer) -> Any:
    timer.cancel()
    return _idle.pop(timer, (None, None))[1]  # of several threads, only one gets it


def _close(timer: threading.Timer) -> None:
    if hasattr(task := _take(timer), "close"):
        task.close()
