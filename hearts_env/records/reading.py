"""The one reader of hands. It takes a file of any of the formats, which it tells apart by content."""

import contextlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, TypeAlias

from hearts_env.errors import FileError, HeartsError
from hearts_env.files import open_text, user_path
from hearts_env.position.table import Table
from hearts_env.records import jsonl, open_spiel, pbn, pbn_syntax, saves
from hearts_env.records.entries import Entry, Hand, PassedOver
from hearts_env.records.hands import HandRecord
from hearts_env.records.lines import at_line
from hearts_env.rules import Rules, RulesLike

Format: TypeAlias = Literal["records", "open_spiel", "pbn", "save"]

_READERS = {
    "records": jsonl.entries,
    "open_spiel": open_spiel.entries,
    "pbn": pbn.entries,
    "save": saves.entries,
}
_OPENING_CHARACTERS = 256 * 1024  # titles and comments may come first


def read(path: str | Path, rules: RulesLike | None = None) -> Iterator[HandRecord]:
    """Yield the finished hands of a file, each replayed. A fault raises `FileError`.

    `rules` are for the hands that state none, as OpenSpiel's own trajectories do; the others keep theirs.
    """
    path, assumed, found = user_path(path), None if rules is None else Rules.of(rules), False
    for entry in entries(path):
        if isinstance(hand := parsed(path, entry, assumed), HandRecord):
            found = True
            yield hand
    if not found:
        held = "PBN deals" if format_of(path) == "pbn" else "only deals or positions"
        raise FileError(f"{path} holds {held}, which have no play to the end of a hand")


def read_positions(path: str | Path, rules: RulesLike | None = None) -> Iterator[Table]:
    """Yield a table for each hand, deal or position of a file; a finished hand gives its start.

    The tables have `rules`, or by default the file's own.
    """
    path, chosen = user_path(path), None if rules is None else Rules.of(rules)
    for entry in entries(path):
        with at_line(path, entry.line):
            hand = _as_played(entry, chosen)
            table = under_rules(hand.replay(0) if isinstance(hand, HandRecord) else hand, chosen)
        yield table


def entries(path: Path, passed_over: Counter[str] | None = None) -> Iterator[Entry]:
    """Yield the file's hands unchecked, and count what else it has in `passed_over`."""
    passed_over, found = Counter() if passed_over is None else passed_over, False
    for entry in _READERS[format_of(path)](path):
        if isinstance(entry, PassedOver):
            passed_over[entry.what] += 1
        else:
            found = True
            yield entry
    if not found:
        raise FileError(f"{path} holds no hands" + (f", only {counted(passed_over)}" if passed_over else ""))


def parsed(path: Path, entry: Entry, rules: Rules | None = None) -> Hand:
    with at_line(path, entry.line):
        return entry.parse(rules)


def under_rules(table: Table, rules: Rules | None) -> Table:
    return table if rules in (None, table.rules) else Table.from_dict(table.to_dict() | {"rules": rules})


def format_of(path: Path) -> Format:
    """JSON Lines of positions count as records, and so does whatever is in no format."""
    with open_text(path, errors="replace") as file:
        opening = file.read(_OPENING_CHARACTERS)
    if jsonl.opens(opening):
        return "save" if saves.opens(opening) else "records"
    if pbn_syntax.opens(opening):  # before trajectories, since a comment may hold numbers
        return "pbn"
    return "open_spiel" if open_spiel.opens(opening) else "records"


def counted(things: Counter[str]) -> str:
    """Spell out some counts.

    >>> counted(Counter({"hand": 1200, "deal": 1}))
    '1,200 hands and 1 deal'
    """
    return " and ".join(f"{count:,} {noun}{'' if count == 1 else 's'}" for noun, count in things.items())


def _as_played(entry: Entry, rules: Rules | None) -> Hand:
    """Any play must be sound under `rules`, or under the format's usual ones."""
    try:
        return entry.parse(rules)
    except HeartsError:
        with contextlib.suppress(HeartsError):
            return entry.parse(None)
        raise
