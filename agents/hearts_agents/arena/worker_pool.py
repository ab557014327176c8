"""Spreads numbered tasks over the cores.

The calling process starts on the tasks at once, and workers join it only if the work turns out to last, so
quick work never waits for a process. Each worker is a loky executor of its own: loky does not run the
caller's script again as the standard pools do, and with one task in flight a death names its task.
"""

import threading
import warnings
from collections.abc import Callable
from typing import Generic, Self, TypeVar

import loky

from hearts_agents.arena.worker import Worker
from hearts_agents.bots.protocol import WorkerDiedError
from hearts_env.checks import whole_number

MAX_JOBS = 256
START_DELAY = 0.75  # seconds of work before the first worker is started
_STAGGER = 0.05  # seconds between workers, so that short work does not start a large machine's all

Value = TypeVar("Value")


class WorkerPool(Generic[Value]):
    """Works out `task(0)` to `task(count - 1)` in up to `jobs` processes, this one included.

    Ask for the results in order. An error is raised when its task's turn comes, so which one is seen does
    not depend on the number of jobs. Leaving the `with` block ends the workers, each of which first calls
    `close()` on its copy of the task, if that has one.
    """

    def __init__(
        self, task: Callable[[int], Value], count: int, jobs: int | None, *, known_slow: bool = False
    ) -> None:
        jobs = loky.cpu_count() if jobs is None else whole_number("jobs", jobs, 1, MAX_JOBS)
        self._task, self._next, self._count = task, 0, count
        self._finished: dict[int, Value | Exception] = {}
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._workers: list[Worker] = []
        self._known_slow = known_slow
        self._feeders = [
            threading.Thread(target=self._run_worker, args=(rank,), daemon=True)
            for rank in range(min(jobs, count) - 1)
        ]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._closed.set()
            self._count = 0
        for worker in self._workers:
            worker.dismiss()
        for worker in self._workers:
            worker.kill()
        for feeder in self._feeders:
            if feeder.is_alive():
                feeder.join(5)

    def result(self, number: int) -> Value:
        # The first task may be slow only because it compiles kernels, which the workers would then repeat.
        if number == (0 if self._known_slow else 1):
            for feeder in self._feeders:
                feeder.start()
        while number not in self._finished:
            if (claimed := self._claim()) is not None:
                self._finish(claimed, _attempt(self._task, claimed))
                continue
            with self._changed:
                self._changed.wait_for(lambda: number in self._finished, timeout=0.2)  # Ctrl-C on Windows
        outcome = self._finished.pop(number)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _claim(self) -> int | None:
        with self._changed:
            if self._next >= self._count:
                return None
            self._next += 1
            return self._next - 1

    def _finish(self, number: int, outcome: Value | Exception) -> None:
        with self._changed:
            self._finished[number] = outcome
            if isinstance(outcome, Exception):
                self._count = 0  # the earlier tasks are all under way, and the later ones are of no use
            self._changed.notify_all()

    def _run_worker(self, rank: int) -> None:
        """Start one worker if there is still work for it, and keep it fed."""
        if self._closed.wait(START_DELAY + rank * _STAGGER) or self._count - self._next <= rank:
            return
        try:
            with self._changed:
                if self._closed.is_set():
                    return
                self._workers.append(worker := Worker(self._task))
            worker.load()
        except Exception as error:  # pickling or rebuilding a user's bot may raise anything
            if not self._closed.is_set():
                warnings.warn(f"going on without a worker process: {error}", RuntimeWarning, stacklevel=1)
            return
        while (number := self._claim()) is not None:
            try:
                self._finish(number, _attempt(worker.run, number))
            except KeyboardInterrupt:  # a task's answer to a signal, which is no result
                self._finish(number, WorkerDiedError("a worker process was told to stop"))


def _attempt(task: Callable[[int], Value], number: int) -> Value | Exception:
    try:
        return task(number)
    except Exception as error:  # it is raised again when its turn comes
        return error
