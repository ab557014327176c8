"""Spreads numbered tasks over the cores.

The calling process starts on the tasks at once, and workers join it only if the work turns out to last, so
quick work never waits for a process. The standard pools cannot do that, nor stop a worker in mid-task, and
they run the caller's script again in every worker.
"""

import contextlib
import math
import os
import pickle
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, Generic, Self, TypeVar

from hearts_env import HeartsError
from hearts_env.checks import whole_number

MAX_JOBS = 256
PATIENCE = 0.75  # seconds of work before the first worker is started
_STAGGER = 0.05  # seconds between workers, so that short work does not start a large machine's all

Value = TypeVar("Value")


class WorkerDiedError(HeartsError):
    """A worker process ended in the middle of a task."""


def usable_cores() -> int:
    """Count the cores that this process may use, within a container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with contextlib.suppress(OSError, ValueError):  # no such file, or no quota in it
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores, math.ceil(quota / period))
    return min(cores, MAX_JOBS)


class Crew(Generic[Value]):
    """Works out `task(0)` to `task(count - 1)` in up to `jobs` processes, this one included.

    Ask for the results in order. An error is raised when its task's turn comes, so which one is seen does
    not depend on the number of jobs. Leaving the `with` block ends the workers.
    """

    def __init__(
        self, task: Callable[[int], Value], count: int, jobs: int | None, *, known_slow: bool = False
    ) -> None:
        jobs = usable_cores() if jobs is None else whole_number("jobs", jobs, 1, MAX_JOBS)
        self._task, self._next, self._count = task, 0, count
        self._finished: dict[int, Value | Exception] = {}
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._workers: list[subprocess.Popen[bytes]] = []
        self._known_slow = known_slow
        self._minders = [
            threading.Thread(target=self._mind_worker, args=(rank,), daemon=True)
            for rank in range(min(jobs, count) - 1)
        ]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._closed.set()
            for worker in self._workers:
                worker.kill()
        for minder in self._minders:
            if minder.is_alive():
                minder.join(5)  # a process that a bot forked may keep the pipe open

    def result(self, number: int) -> Value:
        # The first task may be slow only because it compiles kernels, which the workers would then repeat.
        if number == (0 if self._known_slow else 1):
            for minder in self._minders:
                minder.start()
        while number not in self._finished:
            if (claimed := self._claim()) is not None:
                self._finish(claimed, attempt(self._task, claimed))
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

    def _mind_worker(self, rank: int) -> None:
        """Start one worker if there is still work for it, and keep it fed."""
        if self._closed.wait(PATIENCE + rank * _STAGGER) or self._count - self._next <= rank:
            return
        try:
            import cloudpickle  # type: ignore[import-untyped]  # unlike pickle, it carries a notebook's classes

            task = cloudpickle.dumps(self._task)
            with self._changed:
                if self._closed.is_set():
                    return
                self._workers.append(worker := _start_worker())
            with contextlib.suppress(BrokenPipeError), worker:
                try:
                    if (refusal := _ask(worker, task)) is not None:
                        raise refusal
                    self._feed(worker)
                finally:
                    worker.kill()
        except Exception as error:  # pickling a user's bot may raise anything
            if not self._closed.is_set():
                warnings.warn(f"going on without a worker process: {error}", RuntimeWarning, stacklevel=1)

    def _feed(self, worker: "subprocess.Popen[bytes]") -> None:
        while (number := self._claim()) is not None:
            try:
                outcome = _ask(worker, number)
            except Exception as error:  # whatever it is, somebody waits for this task
                outcome = error
            self._finish(number, outcome)


def attempt(task: Callable[[int], Value], number: int) -> Value | Exception:
    try:
        return task(number)
    except Exception as error:  # it is raised again when its turn comes
        return error


def send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _start_worker() -> "subprocess.Popen[bytes]":
    """Start a worker in a session of its own, where Ctrl-C does not reach it: this process ends it."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "hearts_agents.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={"OMP_NUM_THREADS": "1", **os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _ask(worker: "subprocess.Popen[bytes]", message: object) -> Any:
    assert worker.stdin is not None
    assert worker.stdout is not None
    try:
        send(worker.stdin, message)
        return pickle.load(worker.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        with contextlib.suppress(subprocess.TimeoutExpired):
            worker.wait(2)
        worker.kill()
        status = worker.wait()
        how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        raise WorkerDiedError(f"a worker process {how}") from None
