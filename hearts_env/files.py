"""Reading users' files within a size limit, and writing files atomically."""

import contextlib
import io
import json
import math
import os
import secrets
import sys
import time
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from hearts_env.errors import FileError

MAX_TOML_BYTES = 64 * 1024

# Windows will not replace a file that another program has open, as virus scanners do for a moment.
_REPLACE_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0) if sys.platform == "win32" else ()


def user_path(path: str | Path) -> Path:
    """Expand `~`, and leave alone a `~name` that is no user, for which pathlib would raise."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


@contextlib.contextmanager
def _reading(path: Path, limit: float) -> Iterator[io.BufferedReader]:
    try:
        if path.exists() and not path.is_file():
            raise FileError(f"{path} is not a file")
        if path.stat().st_size > limit:
            raise FileError(f"{path} is too large: the limit is {limit:,} bytes")
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None


def read_bytes(path: Path, limit: int) -> bytes:
    with _reading(path, limit) as file:
        return file.read()


@contextlib.contextmanager
def open_text(path: Path, limit: float = math.inf, errors: str = "strict") -> Iterator[TextIO]:
    """Open UTF-8 or UTF-16, with any kind of line ending."""
    with (
        _reading(path, limit) as file,
        io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), errors) as text,
    ):
        try:
            yield text
        except UnicodeError:
            raise FileError(f"{path} is not UTF-8 text; save it as UTF-8") from None


def read_text(path: Path, limit: int) -> str:
    with open_text(path, limit) as file:
        return file.read()


def read_toml(path: Path, keep_case_in: str | None = None) -> dict[str, Any]:
    """Read a TOML file whose keys may be in any letter case, except within a table named `keep_case_in`."""
    text = read_text(path, MAX_TOML_BYTES)
    try:
        return _fold_keys(tomllib.loads(text), path, keep_case_in)
    except FileError:
        raise
    except (ValueError, RecursionError) as error:
        raise FileError(f"{path} is not valid TOML: {error}") from None


def _fold_keys(table: dict[str, Any], path: Path, keep_case_in: str | None) -> dict[str, Any]:
    folded: dict[str, Any] = {}
    for key, value in table.items():
        name = key.strip().lower()
        if name in folded:
            raise FileError(f"{path} sets {name!r} twice")
        folds = isinstance(value, dict) and name != keep_case_in
        folded[name] = _fold_keys(value, path, keep_case_in) if folds else value
    return folded


@contextlib.contextmanager
def atomic_writer(path: Path) -> Iterator[BinaryIO]:
    """Open a file that replaces `path` whole when the block ends well, and otherwise vanishes.

    A failure to write is a `FileError` that names `path`. The block's other errors pass unchanged.
    """
    draft = path.parent / f".{path.name[:40]}.{secrets.token_hex(4)}.part"
    try:
        with _writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            raw = _Draft(draft, path)
        file = io.BufferedWriter(raw)
        try:
            yield file
            with _writing(path):
                file.flush()
                os.fsync(file.fileno())
        finally:
            with contextlib.suppress(OSError):
                raw.close()  # without a flush, whose failure would hide the block's own error
        with _writing(path):
            _replace(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


class _Draft(io.FileIO):
    def __init__(self, draft: Path, path: Path) -> None:
        super().__init__(draft, "xb")
        self._path = path

    def write(self, data: Any) -> int:
        with _writing(self._path):
            return super().write(data)


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}") from None


def _replace(draft: Path, path: Path) -> None:
    for pause in _REPLACE_PAUSES:
        with contextlib.suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def write_atomically(path: Path, data: bytes | str) -> None:
    with atomic_writer(path) as file:
        file.write(data.encode() if isinstance(data, str) else data)
