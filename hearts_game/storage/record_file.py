"""A file of records that any number of tables, threads and windows add hands to."""

import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import BinaryIO

import filelock

from hearts_env import FileError
from hearts_env.files import check_output, open_text
from hearts_env.records import HandRecord, reading
from hearts_env.records.jsonl import to_line
from hearts_env.records.lines import MAX_LINE_LENGTH

_LOCK_SECONDS = 10


class RecordFile:
    """Each line also names its `game`, so that a hand that is offered twice is written once."""

    def __init__(self, path: Path) -> None:
        """Refuse a file that cannot be written, or that holds something else."""
        check_output(path)
        self.path = path.resolve()
        self._lock = filelock.FileLock(
            self.path.with_name(f".{self.path.name[:100]}.lock"), timeout=_LOCK_SECONDS
        )
        if path.exists():
            _check_holds_records(path)

    def add(self, game_id: str, hands: Sequence[HandRecord], *, surely_new: bool = False) -> None:
        """Write all that the file lacks, or none and raise `OSError`. `surely_new` saves reading it."""
        tag = f',"game":"{game_id}"}}\n'.encode()
        lines = [to_line(hand).removesuffix(b"}\n") + tag for hand in hands]
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._lock, self.path.open("a+b") as file:
            _end_last_line(file)
            file.seek(0)
            known = set() if surely_new else _plays(line for line in file if game_id.encode() in line)
            _append(self.path, b"".join(line for line in lines if not _plays([line]) <= known))


def _check_holds_records(path: Path) -> None:
    with open_text(path, errors="replace") as file:
        encoding, opening = file.encoding, file.read(MAX_LINE_LENGTH)
    if not encoding.startswith("utf-8"):
        raise FileError(f"cannot add hands to {path}: it is not UTF-8 text")
    if opening.strip():
        try:
            if reading.format_of(path) != "records":
                raise FileError("it is in another format")
            reading.parsed(path, next(reading.entries(path)))
        except FileError as error:
            raise FileError(f"cannot add hands to {path}, which is not a file of records: {error}") from None


def _plays(lines: Iterable[bytes]) -> set[str]:
    """Tell hands apart by their play and not by their players, whose names may change within a game."""
    return {str((fields.get("hand_number"), fields.get("actions"))) for fields in map(_fields, lines)}


def _fields(line: bytes) -> dict[str, object]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


def _end_last_line(file: BinaryIO) -> None:
    """An editor may drop the last line end. Half a line, from a power cut, would hide all later ones."""
    size = file.seek(0, os.SEEK_END)
    file.seek(max(size - MAX_LINE_LENGTH, 0))
    last = file.read().rpartition(b"\n")[2]
    if last.startswith(b'{"') and not _fields(last) and b"\r" not in last:
        file.truncate(size - len(last))
    elif last:
        file.write(b"\n")
        file.flush()


def _append(path: Path, lines: bytes) -> None:
    with path.open("ab", buffering=0) as file:
        size = file.tell()
        try:
            while lines:
                lines = lines[file.write(lines) :]
            os.fsync(file.fileno())
        except BaseException:
            file.truncate(size)
            raise
