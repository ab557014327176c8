"""Reading users' files within a size limit, and writing files atomically."""

import codecs
import contextlib
import os
import secrets
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from hearts_env.errors import FileError

MAX_TOML_BYTES = 64 * 1024

# What copying from a web page or a chat leaves in a file, and which the parser's message does not name.
_PASTED_MARKS = {
    "\N{NO-BREAK SPACE}": "replace its no-break spaces with plain ones",
    "\N{RIGHT DOUBLE QUOTATION MARK}": "replace its curly quotes with straight ones",
    "```": "remove its code fence",
}


def user_path(path: str | Path) -> Path:
    """Expand `~`, and leave alone a `~name` that is no user, for which pathlib would raise."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise FileError(f"{path} is not a file")
        if path.stat().st_size > limit:
            raise FileError(f"{path} is too large: the limit is {limit:,} bytes")
        return path.read_bytes()
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None


def read_text(path: Path, limit: int) -> str:
    """Read UTF-8, or UTF-16 with a byte order mark, with any kind of line ending."""
    data = read_bytes(path, limit)
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError:
        raise FileError(f"{path} is not UTF-8 text; save it as UTF-8") from None


def read_toml(path: Path) -> dict[str, Any]:
    """Read a TOML file whose keys may be in any letter case."""
    text = read_text(path, MAX_TOML_BYTES)
    try:
        return _fold_keys(tomllib.loads(text), path)
    except FileError:
        raise
    except (ValueError, RecursionError) as error:
        hints = "".join(f"; {advice}" for mark, advice in _PASTED_MARKS.items() if mark in text)
        raise FileError(f"{path} is not valid TOML: {error}{hints}") from None


def _fold_keys(table: dict[str, Any], path: Path) -> dict[str, Any]:
    folded: dict[str, Any] = {}
    for key, value in table.items():
        name = key.strip().lower()
        if name in folded:
            raise FileError(f"{path} sets {name!r} twice")
        folded[name] = _fold_keys(value, path) if isinstance(value, dict) else value
    return folded


@contextlib.contextmanager
def atomic_writer(path: Path) -> Iterator[BinaryIO]:
    """Open a file that replaces `path` whole when the block ends well, and otherwise vanishes."""
    draft = path.parent / f".{path.name}.{secrets.token_hex(4)}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_atomically(path: Path, data: bytes | str) -> None:
    with atomic_writer(path) as file:
        file.write(data.encode() if isinstance(data, str) else data)
