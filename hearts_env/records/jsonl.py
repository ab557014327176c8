"""JSON Lines: records, one object a hand, and positions, one object a table."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from hearts_env.cards import Card, card_name
from hearts_env.checks import short_repr
from hearts_env.errors import HeartsError
from hearts_env.files import atomic_writer, user_path
from hearts_env.records.hands import HandRecord, each_record
from hearts_env.records.lines import MAX_LINE_LENGTH, at_line, numbered_lines
from hearts_env.records.schema import KEYS, checked_record, plain_record
from hearts_env.rules import PRESETS, Rules
from hearts_env.table import Table

FORMAT_VERSION = 1

_ASCII_NAMES = [card_name(card, symbols=False) for card in range(52)]
_START = re.compile(r'[\s\[]*(\{\s*)?"\s*\w+\s*"\s*:')


def is_start(line: str) -> bool:
    return bool(_START.match(line))


def read_hands(path: Path, rules: Rules | None) -> Iterator[HandRecord]:
    for number, fields in _objects(path):
        with at_line(path, number):
            record = _record(fields)
            if rules not in (None, record.rules):
                raise HeartsError(f"a record names its own rules, and these are {record.rules}, not {rules}")
        yield record


def read_positions(path: Path, rules: Rules | None) -> Iterator[Table]:
    chosen = {} if rules is None else {"rules": rules}
    for number, fields in _objects(path):
        with at_line(path, number):
            table = _record(fields).replay() if _is_record(fields) else Table.from_dict(fields | chosen)
            if table.hand_over:
                table = Table.from_dict(table.to_dict() | {"actions": ()} | chosen)
        yield table


def has_play(path: Path) -> bool:
    return any(_is_record(fields) for _, fields in islice(_objects(path), 1))


def write(path: str | Path, records: Iterable[HandRecord]) -> None:
    """Check the hands as `read` would, and write them. The file appears whole, or not at all."""
    with atomic_writer(user_path(path)) as file:
        if not sum(file.write(to_line(plain_record(record))) for record in each_record(records)):
            raise HeartsError("there are no hands to write")


def hand_lines(records: Iterable[HandRecord]) -> Iterator[str]:
    return (to_line(record).decode() for record in records)


def position_lines(tables: Iterable[Table]) -> Iterator[str]:
    return (_line(table.to_dict() | {"rules": table.rules}) for table in tables)


def to_line(record: HandRecord) -> bytes:
    """Spell a record that came from a table or from `checked_record`."""
    return _line({"version": FORMAT_VERSION, **vars(record)}).encode()


def _line(fields: dict[str, Any]) -> str:
    rules = fields["rules"]
    fields["rules"] = str(rules) if rules in PRESETS.values() else rules.to_dict()
    fields["seed"] = str(fields["seed"])  # many JSON tools would round a number of 64 bits
    fields["hands"] = [_spelled(hand) for hand in fields["hands"]]
    fields["actions"] = _spelled(fields["actions"])
    line = json.dumps(fields, separators=(",", ":")) + "\n"
    if len(line) > MAX_LINE_LENGTH:
        raise HeartsError(f"the players' names do not fit in a line of {MAX_LINE_LENGTH:,} characters")
    return line


def _spelled(cards: Iterable[Card]) -> str:
    return " ".join(map(_ASCII_NAMES.__getitem__, cards))


def _objects(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in numbered_lines(path):
        if line.strip():
            with at_line(path, number):
                fields = _json_object(line)
            yield number, fields


def _is_record(fields: dict[str, Any]) -> bool:
    return "players" in fields or "points" in fields


def _record(fields: dict[str, Any]) -> HandRecord:
    version = fields.get("version")
    if version not in (None, FORMAT_VERSION):
        raise HeartsError(
            f"this release reads records of version {FORMAT_VERSION}, not {short_repr(version)}"
        )
    if missing := [key for key in ("version", *KEYS) if fields.get(key) is None]:
        raise HeartsError(f"this is not a hand's record: it lacks {', '.join(missing)}")
    return checked_record(fields)


def _json_object(line: str) -> dict[str, Any]:
    try:
        fields = json.loads(line, object_pairs_hook=_folded, parse_float=_whole_if_exact)
    except HeartsError:
        raise
    except (ValueError, RecursionError):
        if line.lstrip().startswith("{") and not line.endswith("\n"):
            raise HeartsError("the file is truncated: it ends in the middle of a hand") from None
        others = "" if is_start(line) else " (or else OpenSpiel trajectories, or PBN deals)"
        raise HeartsError(
            f"expected one whole JSON object a line{others}, not {short_repr(line.strip())}"
        ) from None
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
