"""Reads a file of any of the formats, which it tells apart by content."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Literal, TypeAlias, TypeVar

from hearts_env.errors import FileError
from hearts_env.files import user_path
from hearts_env.records import jsonl, open_spiel, pbn
from hearts_env.records.hands import HandRecord
from hearts_env.records.lines import numbered_lines
from hearts_env.rules import Rules, RulesLike
from hearts_env.table import Table

Format: TypeAlias = Literal["records", "open_spiel", "pbn"]

_Item = TypeVar("_Item")
_OPENING_LINES = 1000  # titles and comments may come first


def read(path: str | Path, rules: RulesLike | None = None) -> Iterator[HandRecord]:
    """Yield the hands of records or OpenSpiel trajectories, each replayed. A fault raises `FileError`.

    `rules` are those of trajectories, which name none; by default OpenSpiel's own.
    """
    path = user_path(path)
    if (found := format_of(path)) == "pbn":
        raise FileError(f"{path} holds PBN deals, which have no play")
    reader = open_spiel.read_hands if found == "open_spiel" else jsonl.read_hands
    yield from _some(path, reader(path, None if rules is None else Rules.of(rules)))


def read_positions(path: str | Path, rules: RulesLike | None = None) -> Iterator[Table]:
    """Yield a table for each hand, deal or position of a file; a finished hand gives its start.

    The tables have `rules`, or by default the file's own.
    """
    path = user_path(path)
    module = {"records": jsonl, "open_spiel": open_spiel, "pbn": pbn}[format_of(path)]
    yield from _some(path, module.read_positions(path, None if rules is None else Rules.of(rules)))


def format_of(path: Path) -> Format:
    """Go by the first line that belongs to a format. JSON Lines of positions count as records."""
    for _, line in islice(numbered_lines(path, errors="replace"), _OPENING_LINES):
        if jsonl.is_start(line):
            break
        if open_spiel.is_start(line):
            return "open_spiel"
        if pbn.is_start(line):
            return "pbn"
    return "records"


def has_play(path: Path) -> bool:
    """Say whether a file is for `read`, or holds only deals or positions."""
    found = format_of(path)
    return found != "pbn" and (open_spiel.has_play if found == "open_spiel" else jsonl.has_play)(path)


def _some(path: Path, items: Iterator[_Item]) -> Iterator[_Item]:
    if (first := next(items, None)) is None:
        raise FileError(f"{path} holds no hands")
    yield first
    yield from items
