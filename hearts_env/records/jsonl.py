"""JSON Lines: records, one object a hand, and positions, one object a table."""

import functools
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from hearts_env.cards import Card, card_name
from hearts_env.checks import check_version, short_repr
from hearts_env.errors import HeartsError
from hearts_env.files import atomic_writer, user_path
from hearts_env.position.table import DICT_KEYS, Table
from hearts_env.records.entries import Entry, Hand
from hearts_env.records.hands import HandRecord, each_record, finished_or_not
from hearts_env.records.lines import MAX_LINE_LENGTH, numbered_lines
from hearts_env.records.schema import KEYS, checked_record, plain_record
from hearts_env.rules import PRESETS, Rules

FORMAT_VERSION = 1

_ASCII_NAMES = [card_name(card, symbols=False) for card in range(52)]
_OPENING = re.compile(r'\s*\{\s*"[^"\n]*"\s*:')
_PART_OF_JSON = re.compile(r'[\s\[]*(\{\s*)?"\s*\w+\s*"\s*:')


def opens(text: str) -> bool:
    return bool(_OPENING.match(text))


def entries(path: Path) -> Iterator[Entry]:
    for number, line in numbered_lines(path):
        if line.strip():
            yield Entry(number, functools.partial(_hand, line))


def write(path: str | Path, records: Iterable[HandRecord]) -> None:
    """Check the hands as `read` would, and write them. The file appears whole, or not at all."""
    with atomic_writer(user_path(path)) as file:
        if not sum(file.write(to_line(plain_record(record))) for record in each_record(records)):
            raise HeartsError("there are no hands to write")


def spelled(hand: Hand) -> str:
    if isinstance(hand, HandRecord):
        return to_line(hand).decode()
    return _line(hand.to_dict() | {"rules": hand.rules})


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


def _hand(line: str, rules: Rules | None) -> Hand:
    fields = _json_object(line)
    if fields.get("rules") is None:
        fields["rules"] = rules
    return _record(fields) if "players" in fields or "points" in fields else _position(fields)


def _position(fields: dict[str, Any]) -> Hand:
    """Any number is a seed, so it gives the deal only if the line is plainly ours, or its actions fit."""
    table = Table.from_dict(fields)
    foreign = [key for key in fields if key not in ("version", *DICT_KEYS)]
    if foreign and fields.get("hands") is None and not table.actions:
        raise HeartsError(
            f"this is in none of the formats of hearts-env: it has a seed but no hands, and its key "
            f"{short_repr(foreign[0])} belongs to no record or position"
        )
    return finished_or_not(table)


def _record(fields: dict[str, Any]) -> HandRecord:
    if fields.get("version") is not None:
        check_version("records", fields["version"], FORMAT_VERSION)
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
        others = "" if _PART_OF_JSON.match(line) else " (or else trajectories, PBN or a saved game)"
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
