"""Spreads numbered tasks over the user's executor, or else over this machine's cores."""

import re
import time
import uuid
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from typing import Any, TypeVar

import cloudpickle
import loky

from hearts_agents.arena import parcel
from hearts_agents.arena.worker import Worker, local_workers
from hearts_agents.bots.protocol import WorkerDiedError
from hearts_env import HeartsError, __version__
from hearts_env.checks import short_repr, whole_number

MAX_JOBS = 256
START_SECONDS = 1.5  # about what a worker takes to start, and so the least work that is worth one
_BYTES_IN_FLIGHT = 2**29

Value = TypeVar("Value")


def check_workers(jobs: int | None, executor: object) -> int:
    """Return the number of jobs, which is one a core for None."""
    if not (executor is None or isinstance(executor, Executor)):
        raise HeartsError(
            f"executor must be an Executor, such as client.get_executor(), not {short_repr(executor)}"
        )
    return int(loky.cpu_count()) if jobs is None else whole_number("jobs", jobs, 1, MAX_JOBS)


def spread(
    task: Callable[[int], Value],
    numbers: Sequence[int],
    jobs: int | None,
    executor: Executor | None = None,
    *,
    known_slow: bool = False,
    on_death: Callable[[int, WorkerDiedError], Value],
) -> Generator[Value, None, None]:
    """Yield `task(number)` for each number, in order, and raise an error only when its task's turn comes.

    With no executor the work starts in this process, and moves to `jobs` others if it turns out to last.
    Close the generator to end them. A worker calls `close()` on its copy of the task, if that has one.
    """
    jobs = check_workers(jobs, executor)
    if executor is not None:
        pickled = _pickled(task)
        at_once = min(max(_BYTES_IN_FLIGHT // len(pickled), 8), MAX_JOBS)
        yield from _sent(pickled, numbers, [executor] * at_once, on_death)
        return
    done, started = 0, time.monotonic()
    while left := len(numbers) - done:
        spent = time.monotonic() - started
        worth = spent / done * left / START_SECONDS if done and spent > START_SECONDS / 2 else 0
        if (count := int(min(jobs, left, jobs if known_slow else worth))) < 2:
            yield task(numbers[done])
            done += 1
            continue
        try:
            pickled = _pickled(task)
            with local_workers(count) as workers:
                for value in _sent(pickled, numbers[done:], [*workers], on_death):
                    yield value
                    done += 1
        except parcel.UnsendableError as error:
            warnings.warn(f"going on without a worker process: {error}", RuntimeWarning, stacklevel=1)
            jobs = 1


def _pickled(task: object) -> bytes:
    try:
        return bytes(cloudpickle.dumps(task))  # unlike pickle, it carries a notebook's classes
    except Exception as error:  # a user's bot may hold anything
        raise parcel.UnsendableError(f"the work cannot be sent to a worker: {error}") from None


def _sent(
    pickled: bytes, numbers: Sequence[int], free: list[Executor | Worker], on_death: Callable[..., Any]
) -> Iterator[Any]:
    """Keep one task in flight for each entry of `free`."""
    key, unsent, finished = uuid.uuid4().hex, iter(numbers), dict[int, Any]()
    running: dict[Future[Any], tuple[Executor | Worker, int]] = {}

    def send(place: Executor | Worker, number: int, data: bytes | None) -> None:
        try:
            running[place.submit(parcel.run, __version__, key, data, number)] = place, number
        except Exception as error:  # each executor breaks in its own way
            raise HeartsError(f"the executor takes no more work: {_cause(error)}") from None

    try:
        for turn in numbers:
            while turn not in finished:
                while free and (number := next(unsent, None)) is not None:
                    send(free.pop(), number, None)
                for future in wait(running, 0.2, FIRST_COMPLETED).done:  # the limit is for Ctrl-C on Windows
                    place, number = running.pop(future)
                    if error := "it was cancelled" if future.cancelled() else future.exception():
                        finished[number] = WorkerDiedError(_cause(error))
                    elif isinstance(future.result(), parcel.NotHereError):
                        send(place, number, pickled)
                        continue
                    else:
                        finished[number] = future.result()
                    free.append(place)
            if isinstance(outcome := finished.pop(turn), WorkerDiedError):
                outcome = on_death(turn, outcome)
            if isinstance(outcome, Exception):
                raise outcome
            yield outcome
    finally:
        for future, (place, _) in running.items():
            if isinstance(place, Executor):
                future.cancel()
        parcel.close_copies(key)


def _cause(error: object) -> str:
    if found := re.search(r"exit codes of the workers are \{\w+\((-?)(\d+)\)", str(error)):  # loky's words
        return f"a worker process {'was killed by signal' if found[1] else 'exited with status'} {found[2]}"
    return f"a worker failed ({str(error).strip() or repr(error)})"
