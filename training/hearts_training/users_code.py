"""Runs the networks and payoffs that a config names, and explains their failures."""

import contextlib
import traceback
from collections.abc import Iterator
from pathlib import Path

import torch

from hearts_env import HeartsError

_LIBRARIES = ("site-packages", "dist-packages", "hearts_training", "hearts_agents")
_NO_MEMORY = (
    "allocate memory",
    "bad_alloc",
    "not enough memory",
    "bad allocation",
)  # the last two on Windows


def is_out_of_memory(error: BaseException) -> bool:
    on_cpu = isinstance(error, RuntimeError) and any(words in str(error) for words in _NO_MEMORY)
    return on_cpu or isinstance(error, MemoryError | torch.OutOfMemoryError)


def changed_code(name: str) -> HeartsError:
    return HeartsError(
        f"{name} has changed since this run began, and the run is left as it was. Put the code back to go on "
        "with it, or train the new code in another --out"
    )


@contextlib.contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turn what the block raises into `failure`, with its first cause and the user's line."""
    try:
        yield
    except (Exception, SystemExit) as error:  # the user's code may raise anything
        if is_out_of_memory(error):
            raise
        cause: BaseException = error
        while cause.__cause__:  # torch's exporter wraps it in a page of advice
            cause = cause.__cause__
        own = [
            frame
            for frame in traceback.extract_tb(cause.__traceback__)[1:]
            if Path(frame.filename).is_file()
            and frame.filename != contextlib.__file__
            and set(_LIBRARIES).isdisjoint(Path(frame.filename).parts)
        ]
        where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
        message = str(cause).strip().partition("\n")[0][:400]
        raise HeartsError(f"{failure}: {type(cause).__name__}: {message}{where}") from error
