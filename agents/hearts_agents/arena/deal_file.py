"""The starting positions of a match, from a file."""

from pathlib import Path

import numpy as np

from hearts_env import FileError, Rules, records
from hearts_env.cards import to_bitboard
from hearts_env.engine import layout as at
from hearts_env.engine import row_of
from hearts_env.rules import RulesLike

MAX_POSITIONS = 250_000  # every worker process gets a copy


def read_deal_file(
    path: str | Path, rules: RulesLike | None, count: int | None
) -> tuple[Rules, at.Rows, at.Ints]:
    """Return the file's rules, its distinct positions deal after deal, and the number of each one's deal.

    A deal is four hands as dealt, whoever holds them. Reading ends at the first deal past `count`.
    """
    numbers: dict[tuple[int, ...], int] = {}
    deal_of: dict[bytes, int] = {}
    shared = None
    for number, table in enumerate(records.read_positions(path, rules), 1):
        deal = tuple(sorted(map(to_bitboard, table.deal)))
        if len(numbers) == count and deal not in numbers:
            break
        shared = shared or table.rules
        if table.rules != shared:
            raise FileError(
                f"{path}: position {number:,} has the rules {table.rules}, and the first has {shared}; "
                "name the rules to play them all by"
            )
        if table.hand_over:
            raise FileError(f"{path}: position {number:,} has no card left to play")
        row = row_of(table).copy()
        row[at.SEED] = 0
        deal_of[row.tobytes()] = numbers.setdefault(deal, len(numbers))
        if len(deal_of) > MAX_POSITIONS:
            raise FileError(f"{path}: a match takes up to {MAX_POSITIONS:,} positions; ask for fewer deals")
    if shared is None or len(numbers) < (count or 2):
        need = "an interval needs 2" if count is None else f"{count:,} were asked for"
        raise FileError(f"{path} has too few distinct deals: it holds {len(numbers):,}, and {need}")
    positions = np.frombuffer(b"".join(sorted(deal_of, key=deal_of.__getitem__)), np.int64)
    return shared, positions.reshape(-1, at.ROW_SIZE), np.array(sorted(deal_of.values()))
