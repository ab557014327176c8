"""A task on its way to the workers of any executor. Each thread there keeps a copy of its latest one."""

import multiprocessing.util
import pickle
import threading
from typing import Any

from hearts_env import HeartsError, __version__

_copies: dict[int, tuple[str, Any]] = {}  # by thread: the task's key, and the task


class NotHereError(Exception):
    """The worker has no copy of the task."""


class UnsendableError(HeartsError):
    """The task cannot be pickled, or a worker cannot rebuild it."""


def run(version: str, key: str, pickled: bytes | None, number: int) -> Any:
    """Return `task(number)` or its error, so that whatever the future raises is the executor's own."""
    if version != __version__:
        return UnsendableError(f"a worker has hearts-env {__version__}, and needs {version}")
    held, task = _copies.get(thread := threading.get_ident(), ("", None))
    if held != key:
        if pickled is None:
            return NotHereError()
        _close(thread)
        try:
            _copies[thread] = key, (task := pickle.loads(pickled))
        except Exception as error:  # rebuilding a user's bot may raise anything
            return UnsendableError(f"a worker cannot load its work: {error}")
        multiprocessing.util.Finalize(None, close_copies, [key], exitpriority=0)  # workers skip atexit
    try:
        return task(number)
    except Exception as error:  # it is raised again when its turn comes
        return error


def close_copies(key: str) -> None:
    for thread, (held, _) in _copies.copy().items():
        if held == key:
            _close(thread)


def _close(thread: int) -> None:
    if hasattr(task := _copies.pop(thread, ("", None))[1], "close"):
        task.close()
