"""Runs the networks, payoffs and algorithms that a config names, and explains their failures."""

import contextlib
import sysconfig
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path

import torch

from hearts_env import HeartsError
from hearts_training.distributed.process_group import ProcessGroupError

_LIBRARIES = ("site-packages", "dist-packages", "hearts_training", "hearts_agents", "hearts_env")
_NO_MEMORY = (
    "allocate memory",
    "bad_alloc",
    "not enough memory",
    "bad allocation",
)  # the last two on Windows


class _UsersFaultError(HeartsError):
    """It has been explained already."""


def is_out_of_memory(error: BaseException) -> bool:
    on_cpu = isinstance(error, RuntimeError) and any(words in str(error) for words in _NO_MEMORY)
    return on_cpu or isinstance(error, MemoryError | torch.OutOfMemoryError)


def changed_code(name: str) -> HeartsError:
    return HeartsError(
        f"{name} has changed since this run began, and the run is left as it was. Put the code back to go on "
        "with it, or train the new code in another --out"
    )


@contextlib.contextmanager
def explained(failure: str, blame: Callable[..., object] | None = None) -> Iterator[None]:
    """Turn what the block raises into `failure`, with its first cause and the user's line.

    A fault that shows only after the user's code has returned is put at the first line of `blame`.
    """
    try:
        yield
    except (_UsersFaultError, ProcessGroupError):
        raise
    except (Exception, SystemExit) as error:  # the user's code may raise anything
        if is_out_of_memory(error):
            raise
        cause: BaseException = error
        while cause.__cause__ and not isinstance(cause, HeartsError):  # torch's exporter adds pages of advice
            cause = cause.__cause__
        places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(cause.__traceback__)[1:]]
        if code := getattr(blame, "__code__", None):
            places.insert(0, (code.co_filename, code.co_firstlineno))
        own = [f" ({Path(file).name}, line {line})" for file, line in places if _is_users(Path(file))]
        message = str(cause).strip().partition("\n")[0][:400]
        kind = "" if isinstance(cause, HeartsError) else f"{type(cause).__name__}: "
        raise _UsersFaultError(f"{failure}: {kind}{message}{own[-1] if own else ''}") from error


def _is_users(file: Path) -> bool:
    is_python = file.is_relative_to(sysconfig.get_path("stdlib"))
    return file.is_file() and not is_python and set(_LIBRARIES).isdisjoint(file.parts)
