"""One worker process, which is sent a task once and then the numbers to run it on."""

import _thread
import contextlib
import multiprocessing
import multiprocessing.util
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from multiprocessing.connection import Connection
from typing import Any, NoReturn

import cloudpickle
import loky

from hearts_agents.bots.protocol import WorkerDiedError

CLOSING_TIME = 5.0  # seconds that a worker has to close its task

# In a worker process:
_pickled_task = b""
_task: Any = None
_busy = False


class Worker:
    """Make and use it on one thread other than the main one; any thread may dismiss and kill it."""

    def __init__(self, task: Callable[[int], Any]) -> None:
        pickled = cloudpickle.dumps(task)  # unlike pickle, it carries a notebook's classes
        self._lifeline = multiprocessing.Pipe(duplex=False)
        self._executor = loky.ProcessPoolExecutor(
            1,
            initializer=_set_up,
            initargs=(pickled, self._lifeline[0]),
            env={
                "OMP_NUM_THREADS": os.environ.get("OMP_NUM_THREADS", "1"),
                "LOKY_MAX_MEMORY_LEAK_SIZE": "1e18",
            },
        )
        self._process: multiprocessing.process.BaseProcess | None = None
        self._leaving: Future[None] | None = None

    def load(self) -> None:
        """Start the process, and raise whatever rebuilding the task there does."""
        if sys.platform != "win32":  # the process inherits this, so that Ctrl-C is for its parent alone
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        pid = self._executor.submit(os.getpid).result()
        self._process = next((child for child in multiprocessing.active_children() if child.pid == pid), None)
        self._executor.submit(_load).result()

    def run(self, number: int) -> Any:
        try:
            return self._executor.submit(_run, number).result()
        except loky.BrokenProcessPool:
            status = (self._process and self._process.exitcode) or 0
            how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
            raise WorkerDiedError(f"a worker process {how}") from None

    def dismiss(self) -> None:
        """Ask the process to drop its work, close its task and leave."""
        if self._process:  # before that it has no task
            with contextlib.suppress(loky.BrokenProcessPool):
                self._leaving = self._executor.submit(_leave)
        self._lifeline[1].close()

    def kill(self) -> None:
        if self._leaving:
            with contextlib.suppress(TimeoutError):
                self._leaving.exception(CLOSING_TIME)
        self._executor.shutdown(kill_workers=True)
        for end in self._lifeline:
            end.close()


class _Dismissed(BaseException):
    """Unwinds a worker's task, past the handlers of bots' errors."""


def _set_up(pickled_task: bytes, lifeline: Connection) -> None:
    global _pickled_task
    _pickled_task = pickled_task
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _on_sigterm)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a bot prints must not mix with the results
    sys.stdout = sys.stderr
    threading.Thread(target=_end_with_parent, args=(lifeline,), daemon=True).start()


def _end_with_parent(lifeline: Connection) -> None:
    """Leave when the parent does, even by `kill -9` and in mid-task. Loky's workers would stay."""
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv()
    if sys.platform == "win32":
        _thread.interrupt_main(signal.SIGTERM)
    else:  # a real signal also breaks a sleep or a read
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
    time.sleep(CLOSING_TIME)
    os._exit(1)


def _on_sigterm(*_: object) -> None:
    if not _busy:
        _leave()
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise _Dismissed


def _leave() -> NoReturn:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    try:
        if hasattr(_task, "close"):
            _task.close()
        # A library's locks, such as tqdm's, would otherwise be reported as leaked.
        multiprocessing.util._run_finalizers(0)  # type: ignore[attr-defined]  # noqa: SLF001
        sys.stderr.flush()
    finally:
        os._exit(128 + signal.SIGTERM)


@contextlib.contextmanager
def _working() -> Iterator[None]:
    global _busy
    try:
        _busy = True
        yield
    except _Dismissed:
        _leave()
    finally:
        _busy = False


def _load() -> None:
    global _task
    with _working():
        _task = pickle.loads(_pickled_task)


def _run(number: int) -> Any:
    if _task is None:  # some versions of loky replace a process that has grown, whatever they are told
        _load()
    with _working():
        return _task(number)
