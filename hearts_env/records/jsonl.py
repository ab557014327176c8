"""Reads and writes record files, one JSON object a hand."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from hearts_env.cards import Card, card_name
from hearts_env.checks import short_repr
from hearts_env.errors import FileError, HeartsError
from hearts_env.files import atomic_writer, open_text, user_path
from hearts_env.records.hands import HandRecord, each_record
from hearts_env.rules import PRESETS

FORMAT_VERSION = 1
MAX_LINE_LENGTH = 65_536

_ASCII_NAMES = [card_name(card, symbols=False) for card in range(52)]


def read(path: str | Path) -> Iterator[HandRecord]:
    """Yield a file's hands one by one, each replayed and checked. A fault raises `FileError`."""
    path, found = user_path(path), False
    for number, line in enumerate(_lines(path), 1):
        if line.isspace() and len(line) <= MAX_LINE_LENGTH:
            continue
        try:
            record = _from_line(line)
            record.replay()
        except HeartsError as error:
            raise FileError(f"{path}, line {number}: {error}") from None
        found = True
        yield record
    if not found:
        raise FileError(f"{path} holds no hands")


def write(path: str | Path, records: Iterable[HandRecord]) -> None:
    """Check the hands and write them. The file appears whole, or not at all."""
    with atomic_writer(user_path(path)) as file:
        for record in each_record(records):
            record.replay()
            file.write(to_line(record))


def to_line(record: HandRecord) -> bytes:
    fields = {"version": FORMAT_VERSION, **vars(record)}
    fields["rules"] = str(record.rules) if record.rules in PRESETS.values() else record.rules.to_dict()
    fields["seed"] = str(record.seed)  # many JSON tools would round a number of 64 bits
    fields["hands"] = [_spelled(hand) for hand in record.hands]
    fields["actions"] = _spelled(record.actions)
    return json.dumps(fields, separators=(",", ":")).encode() + b"\n"


def _spelled(cards: Iterable[Card]) -> str:
    return " ".join(map(_ASCII_NAMES.__getitem__, cards))


def _lines(path: Path) -> Iterator[str]:
    """Stream a file that may be larger than memory. An overlong line is cut just past the limit."""
    with open_text(path) as file:
        while line := file.readline(MAX_LINE_LENGTH + 1):
            yield line.replace("\ufeff", " ", line.startswith("\ufeff"))  # joined files have several


def _from_line(line: str) -> HandRecord:
    from hearts_env.records.schema import checked_record  # pydantic is slow to import, and writers do without

    fields = _json_object(line)
    version = fields.get("version")
    if version not in (None, FORMAT_VERSION):
        raise HeartsError(
            f"this release reads records of version {FORMAT_VERSION}, not {short_repr(version)}"
        )
    return checked_record(fields)


def _json_object(line: str) -> dict[str, Any]:
    if len(line) > MAX_LINE_LENGTH:
        raise HeartsError(f"a line may have at most {MAX_LINE_LENGTH:,} characters")
    try:
        fields = json.loads(line, object_pairs_hook=_folded, parse_float=_whole_if_exact)
    except HeartsError:
        raise
    except (ValueError, RecursionError):
        if line.lstrip().startswith("{") and not line.endswith("\n"):
            raise HeartsError("the file is truncated: it ends in the middle of a hand") from None
        raise HeartsError(f"expected one whole JSON object a line, not {short_repr(line.strip())}") from None
    if not isinstance(fields, dict):
        raise HeartsError(f"expected one JSON object a line, not {short_repr(fields)}")
    return fields


def _whole_if_exact(text: str) -> int | float:
    """Read 12.0 as 12, as data frames write it, but not a seed that a float has rounded."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _folded(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if (name := key.strip().lower()) in fields:
            raise HeartsError(f"{short_repr(name)} is set twice")
        fields[name] = value
    return fields
