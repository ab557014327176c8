"""Finished hands as JSON Lines, replayed and checked when read. docs/records.md has the format.

The names in `__all__` are the public interface.
"""

import codecs
import dataclasses
import json
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from hearts_env.cards import Card, card_name
from hearts_env.checks import one_of, shown, suggestion, whole_number
from hearts_env.errors import FileError, HeartsError
from hearts_env.files import atomic_writer, user_path
from hearts_env.kernels import layout as at
from hearts_env.kernels import single
from hearts_env.observation import OBSERVATION_SIZE
from hearts_env.rules import PRESETS, Rules
from hearts_env.table import Table, card_list

__all__ = ["HandRecord", "read", "to_arrays", "write"]

FORMAT_VERSION = 1
MAX_LINE_LENGTH = 65_536
MAX_DECISIONS = 1_000_000

_ASCII_NAMES = [card_name(card, symbols=False) for card in range(52)]


@dataclasses.dataclass(frozen=True, kw_only=True)
class HandRecord:
    """One finished hand. Whatever comes in fours is by seat."""

    players: tuple[str, ...]
    rules: Rules
    seed: int  # the table's, which the hands of one game share
    hand_number: int
    dealer: int
    scores: tuple[int, ...]  # the game totals before this hand
    hands: tuple[tuple[Card, ...], ...]  # as dealt, before passing
    actions: tuple[Card, ...]  # the passes and then the plays
    points: tuple[int, ...]  # this hand's scores

    @staticmethod
    def of(table: Table, players: Sequence[str]) -> "HandRecord":
        """Record the hand that has just ended at `table`, whose seats had these names."""
        if not isinstance(table, Table) or not table.hand_over:
            raise HeartsError("only a table whose hand is over can be recorded")
        return HandRecord(
            players=_four("players", players, str),
            rules=table.rules,
            seed=table.seed,
            hand_number=table.hand_number,
            dealer=table.dealer,
            scores=tuple(total - points for total, points in zip(table.scores, table.points, strict=True)),
            hands=table.deal,
            actions=table.actions,
            points=table.points,
        )

    def replay(self, actions: int | None = None) -> Table:
        """Return the table after so many of the actions; by default after all, with the points checked."""
        table = Table(
            self.rules,
            self.seed,
            hand_number=self.hand_number,
            hands=self.hands,
            dealer=self.dealer,
            scores=self.scores,
        )
        count = None if actions is None else whole_number("actions", actions, 0, len(self.actions))
        for number, card in enumerate(self.actions[:count], 1):
            try:
                table.play(card)
            except HeartsError as error:
                raise type(error)(f"action {number}: {error}") from None
        if actions is None and not table.hand_over:
            raise HeartsError(f"the hand is not over after its {len(self.actions)} actions")
        if actions is None and table.points != tuple(self.points):
            raise HeartsError(
                f"points is {shown(list(self.points))}, but the play gives {list(table.points)}"
            )
        return table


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
        for record in _each(records):
            record.replay()
            file.write(to_line(record))


def to_arrays(
    records: str | Path | Iterable[HandRecord], player: str | None = None
) -> tuple[at.Floats, at.Bytes, at.Ints]:
    """Return (observations, masks, actions) of a file or of some hands: every seat's, or one player's."""
    names: set[str] = set()
    hands, size, wanted = [], 0, None if player is None else _tidy(str(player))
    for record in read(records) if isinstance(records, str | Path) else _each(records):
        names.update(record.players)
        if seats := [seat for seat, name in enumerate(record.players) if wanted in (None, _tidy(name))]:
            hands.append((record, seats))
            size += len(record.actions) // 4 * len(seats)
        if size > MAX_DECISIONS:
            raise HeartsError(
                f"at most {MAX_DECISIONS:,} decisions fit in one call; take fewer hands at a time"
            )
    if names and not hands:
        raise HeartsError(f"no seat was played by {shown(player)}; {suggestion(player, sorted(names)[:20])}")

    observations = np.empty((size, OBSERVATION_SIZE), np.float32)
    masks, actions, filled = np.empty((size, 52), np.int8), np.empty(size, np.int64), 0
    for record, seats in hands:
        record.replay()  # only a whole hand gives each seat a quarter of the actions
        table = record.replay(0)
        for card in record.actions:
            if table.turn in seats:
                single.observe(table._row, table.turn, observations[filled], masks[filled])
                actions[filled] = card
                filled += 1
            table.play(card)
    return observations, masks, actions


def to_line(record: HandRecord) -> bytes:
    fields = {"version": FORMAT_VERSION, **vars(record)}
    fields["rules"] = str(record.rules) if record.rules in PRESETS.values() else record.rules.to_dict()
    fields["seed"] = str(record.seed)  # many JSON tools would round a number of 64 bits
    fields["hands"] = [_spelled(hand) for hand in record.hands]
    fields["actions"] = _spelled(record.actions)
    return json.dumps(fields, separators=(",", ":")).encode() + b"\n"


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip())  # macOS keeps a file name's accents apart


def _spelled(cards: Iterable[Card]) -> str:
    return " ".join(map(_ASCII_NAMES.__getitem__, cards))


def _each(records: Iterable[HandRecord]) -> Iterator[HandRecord]:
    for record in records if isinstance(records, Iterable) else [records]:
        if not isinstance(record, HandRecord):
            raise HeartsError(f"expected a HandRecord, not {shown(record)}")
        yield record


def _lines(path: Path) -> Iterator[str]:
    """Stream a file that may be larger than memory. An overlong line is cut just past the limit."""
    try:
        if path.exists() and not path.is_file():
            raise FileError(f"{path} is not a file")
        with path.open("rb") as raw:
            is_wide = raw.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        with path.open(encoding="utf-16" if is_wide else "utf-8") as file:
            while line := file.readline(MAX_LINE_LENGTH + 1):
                yield line.replace("\ufeff", " ", line.startswith("\ufeff"))  # joined files have several
    except UnicodeError:
        raise FileError(f"{path} is not a record file: it is not UTF-8 text") from None
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from None


def _from_line(line: str) -> HandRecord:
    fields = _json_object(line)
    version = fields.get("version")
    if version not in (None, FORMAT_VERSION):
        raise HeartsError(f"this release reads records of version {FORMAT_VERSION}, not {shown(version)}")
    if missing := [key for key in ("version", *HandRecord.__dataclass_fields__) if fields.get(key) is None]:
        raise HeartsError(f"this is not a hand's record: it lacks {', '.join(missing)}")
    rules, seed = fields["rules"], fields["seed"]
    if isinstance(seed, str) and seed.strip().isdecimal() and len(seed) < 30:
        seed = int(seed)
    return HandRecord(
        players=_four("players", fields["players"], str),
        # Text is a preset's name only: a record must not be able to name a file.
        rules=Rules.of(rules if isinstance(rules, dict) else one_of("rules", rules, PRESETS)),
        seed=seed,
        hand_number=fields["hand_number"],
        dealer=fields["dealer"],
        scores=_four("scores", fields["scores"], int),
        hands=tuple(tuple(card_list("a hand", hand)) for hand in _four("hands", fields["hands"], str, list)),
        actions=tuple(card_list("actions", fields["actions"])),
        points=_four("points", fields["points"], int),
    )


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
        raise HeartsError(f"expected one whole JSON object a line, not {shown(line.strip())}") from None
    if not isinstance(fields, dict):
        raise HeartsError(f"expected one JSON object a line, not {shown(fields)}")
    return fields


def _whole_if_exact(text: str) -> int | float:
    """Read 12.0 as 12, as data frames write it, but not a seed that a float has rounded."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _folded(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if (name := key.strip().lower()) in fields:
            raise HeartsError(f"{shown(name)} is set twice")
        fields[name] = value
    return fields


def _four(name: str, values: Any, *kinds: type) -> tuple[Any, ...]:
    is_four = isinstance(values, list | tuple) and len(values) == 4
    if not is_four or any(isinstance(value, bool) or not isinstance(value, kinds) for value in values):
        wanted = "whole numbers" if int in kinds else "strings"
        raise HeartsError(f"{name} must be a list of four {wanted}, one for each seat, not {shown(values)}")
    return tuple(values)
