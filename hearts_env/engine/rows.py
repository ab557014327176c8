"""Makes rows, and goes between them and the objects that hold them."""

import functools
from collections.abc import Hashable
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from hearts_env.checks import seed_word
from hearts_env.engine import batch, single
from hearts_env.engine import layout as at
from hearts_env.engine.observing import OBSERVATION_SIZE
from hearts_env.options import OPTIONS, PASS_CYCLES, option_bit

Observation: TypeAlias = dict[str, NDArray[Any]]


class RowHolder:
    """The base of `Table` and `View`."""

    __slots__ = ("_row",)
    _row: at.Row


class RowsHolder:
    """The base of `Tables` and `Views`."""

    __slots__ = ("_rows",)
    _rows: at.Rows


_One = TypeVar("_One", bound=RowHolder)
_Many = TypeVar("_Many", bound=RowsHolder)


def row_of(position: RowHolder) -> at.Row:
    """Return the row itself, not a copy."""
    return position._row


def rows_of(positions: RowsHolder) -> at.Rows:
    """Return the rows themselves, not a copy."""
    return positions._rows


def from_row(kind: type[_One], row: at.Row) -> _One:
    """Return a `Table` or a `View` on this very row, unchecked."""
    position = object.__new__(kind)
    position._row = row
    return position


def from_rows(kind: type[_Many], rows: at.Rows) -> _Many:
    """Return `Views` on these very rows, unchecked."""
    positions = object.__new__(kind)
    positions._rows = rows
    return positions


def blank_rows(rules: Hashable, count: int) -> at.Rows:
    """Return tables that hold a `Rules` and have not been dealt."""
    rows = np.zeros((count, at.ROW_SIZE), np.int64)
    rows[:, at.OPTIONS :] = _rule_fields(rules)
    return rows


@functools.lru_cache(maxsize=1024)
def _rule_fields(rules: Any) -> tuple[int, int, int]:
    bits = sum(option_bit(name, getattr(rules, name)) for name, option in OPTIONS.items() if option.choices)
    return bits, PASS_CYCLES[rules.passing], rules.target


def view_rows(rows: at.Rows, chosen: at.Ints) -> at.Rows:
    """Return the chosen tables as the seats to act see them."""
    out = np.empty((len(chosen), at.ROW_SIZE), np.int64)
    batch.views(rows, chosen, rows[chosen, at.TURN], out)
    return out


def observe_row(row: at.Row, seat: int) -> Observation:
    observation: at.Floats = np.empty(OBSERVATION_SIZE, np.float32)
    mask = np.empty(52, np.int8)
    single.observe(row, seat, observation, mask)
    return {"observation": observation, "action_mask": mask}


def observe_rows(rows: at.Rows, seats: at.Ints) -> Observation:
    observations: at.Floats = np.empty((len(rows), OBSERVATION_SIZE), np.float32)
    masks = np.empty((len(rows), 52), np.int8)
    batch.observe(rows, seats, observations, masks)
    return {"observation": observations, "action_mask": masks}


def spread_seed(seed: int | None, count: int, first: int = 0) -> at.Ints:
    """Return independent seeds for the tables numbered from `first`, as signed words."""
    seeds = np.empty(count, np.int64)
    batch.spread_seed(seed_word(seed), first, seeds)
    return seeds
