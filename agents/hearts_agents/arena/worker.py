"""A worker process on this machine, which ends when its parent does."""

import _thread
import contextlib
import multiprocessing
import multiprocessing.util
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, wait
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any, NoReturn

import loky

CLOSING_TIME = 5.0  # seconds that a worker has to close its task


class Worker:
    """A pool of one, so that a death costs one task. Unlike the standard pools, loky runs no script again."""

    def __init__(self, lifeline: Connection) -> None:
        env = {"OMP_NUM_THREADS": os.environ.get("OMP_NUM_THREADS", "1"), "LOKY_MAX_MEMORY_LEAK_SIZE": "1e18"}
        self._lifeline = lifeline
        self.pool = loky.ProcessPoolExecutor(1, initializer=_set_up, initargs=(lifeline,), env=env)

    def submit(self, *call: Any) -> Future[Any]:
        with contextlib.ExitStack() as stack:
            if sys.platform != "win32":  # the process inherits this, so that Ctrl-C is for its parent alone
                resource_tracker.ensure_running()  # whose first start would lift the block
                earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
                stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, earlier)
            try:
                future: Future[Any] = self.pool.submit(*call)
            except loky.BrokenProcessPool:
                self.pool = Worker(self._lifeline).pool
                future = self.pool.submit(*call)
        return future


@contextlib.contextmanager
def local_workers(count: int) -> Iterator[list[Worker]]:
    lifeline, held = multiprocessing.Pipe(duplex=False)
    workers = [Worker(lifeline) for _ in range(count)]
    with lifeline, contextlib.ExitStack() as stack:
        stack.callback(lambda: [worker.pool.shutdown(kill_workers=True) for worker in workers])
        try:
            yield workers
        finally:
            leaving = []
            for worker in workers:
                with contextlib.suppress(loky.BrokenProcessPool):
                    leaving.append(worker.pool.submit(_leave))
            held.close()
            wait(leaving, CLOSING_TIME)


def _set_up(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _leave)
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


def _leave(*_: object) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    try:
        # This closes the task's bots. A library's locks would otherwise be reported as leaked.
        multiprocessing.util._run_finalizers(0)  # type: ignore[attr-defined]  # noqa: SLF001
        sys.stderr.flush()
    finally:
        os._exit(128 + signal.SIGTERM)
