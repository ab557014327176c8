"""One worker process, which is sent a task once and then the numbers to run it on."""

import contextlib
import functools
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

import cloudpickle
import loky

from hearts_agents.bots.protocol import WorkerDiedError

_pickled_task = b""  # in a worker process


class Worker:
    """Make and use it on one thread other than the main one; any thread may kill it."""

    def __init__(self, task: Callable[[int], Any]) -> None:
        pickled = cloudpickle.dumps(task)  # unlike pickle, it carries a notebook's classes
        self._lifeline = multiprocessing.Pipe(duplex=False)
        self._executor = loky.ProcessPoolExecutor(
            1,
            initializer=_set_up,
            initargs=(pickled, self._lifeline[0]),
            env={"OMP_NUM_THREADS": os.environ.get("OMP_NUM_THREADS", "1")},
        )
        self._process: multiprocessing.process.BaseProcess | None = None

    def load(self) -> None:
        """Start the process, and raise whatever rebuilding the task there does."""
        if sys.platform != "win32":  # the process inherits this, so that Ctrl-C is for its parent alone
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        pid = self._executor.submit(_load).result()
        self._process = next((child for child in multiprocessing.active_children() if child.pid == pid), None)

    def run(self, number: int) -> Any:
        try:
            return self._executor.submit(_run, number).result()
        except loky.BrokenProcessPool:
            status = (self._process and self._process.exitcode) or 0
            how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
            raise WorkerDiedError(f"a worker process {how}") from None

    def kill(self) -> None:
        self._executor.shutdown(kill_workers=True)
        for end in self._lifeline:
            end.close()


def _set_up(pickled_task: bytes, lifeline: Connection) -> None:
    global _pickled_task
    _pickled_task = pickled_task
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a bot prints must not mix with the results
    sys.stdout = sys.stderr
    threading.Thread(target=_end_with_parent, args=(lifeline,), daemon=True).start()


def _end_with_parent(lifeline: Connection) -> None:
    """Leave when the parent does, even by `kill -9` and in mid-task. Loky's workers would stay."""
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)


@functools.cache
def _task() -> Any:
    return pickle.loads(_pickled_task)


def _load() -> int:
    _task()
    return os.getpid()


def _run(number: int) -> Any:
    return _task()(number)
