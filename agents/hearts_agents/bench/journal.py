"""The parts that a benchmark has finished, kept on disk until it is whole.

The file has a line for the bot's signature, and then one for each part. Its name is a hash of all that the
results depend on, so another bot, size or release never opens it.
"""

import contextlib
import hashlib
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import filelock

from hearts_env import FileError, HeartsError


@contextlib.contextmanager
def open_journal(
    folder: Path, identity: object, signature: str, resume: bool | None
) -> Iterator[tuple[list[Any], Callable[[Any], None]]]:
    """Yield the parts that were kept, and a function that keeps the next. Success removes the file."""
    path = folder / f"{hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:24]}.jsonl"
    with contextlib.ExitStack() as stack:
        with _writing(path):
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(filelock.FileLock(path.with_suffix(".lock"), timeout=0))
            file = stack.enter_context(path.open("a+b", buffering=0))
            lines, size = _whole_lines(b"" if resume is False else path.read_bytes())
        if lines[1:] and lines[0] != signature and not resume:
            raise HeartsError(
                "a stopped benchmark of this bot was kept, but the bot now plays other cards. If it has "
                "changed, add --restart. If it is the same, and its play just does not follow from its seed, "
                "add --resume (in Python, resume=False or True)"
            )

        def keep(value: Any) -> None:
            line = json.dumps(value, separators=(",", ":")).encode() + b"\n"
            with _writing(path):
                while line:
                    line = line[file.write(line) :]

        with _writing(path):
            file.truncate(size if lines[1:] else 0)
        if not lines[1:]:
            keep(signature)
        yield lines[1:], keep
        file.close()
        with contextlib.suppress(OSError):  # it must not cost the result
            path.unlink()


def _whole_lines(data: bytes) -> tuple[list[Any], int]:
    """Return the values before any line that a kill or a full disk tore, and the bytes that they take."""
    values, size = [], 0
    with contextlib.suppress(ValueError):
        for line in data.split(b"\n")[:-1]:
            values.append(json.loads(line))
            size += len(line) + 1
    return values, size


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except filelock.Timeout:
        raise FileError("another process is running the same benchmark of this bot") from None
    except OSError as error:
        raise FileError(f"cannot keep the benchmark's progress in {path.parent}: {error.strerror}") from None
