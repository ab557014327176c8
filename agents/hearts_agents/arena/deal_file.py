"""The starting positions of a match, from a file."""

from pathlib import Path

import numpy as np

from hearts_env import FileError, Rules, records
from hearts_env.engine import layout as at
from hearts_env.engine import row_of
from hearts_env.rules import RulesLike

MAX_POSITIONS = 250_000  # every worker process gets a copy


def read_deal_file(path: str | Path, rules: RulesLike | None, count: int | None) -> tuple[Rules, at.Rows]:
    """Return the file's rules and its first `count` distinct positions, or all of them.

    A record holds each deal once a seating, and repeats would narrow the interval falsely.
    """
    found: dict[bytes, None] = {}
    shared = None
    for number, table in enumerate(records.read_positions(path, rules), 1):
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
        found[row.tobytes()] = None
        if len(found) > MAX_POSITIONS:
            raise FileError(f"{path}: a match takes up to {MAX_POSITIONS:,} positions; ask for fewer deals")
        if len(found) == count:
            break
    if shared is None or len(found) < (count or 2):
        need = "an interval needs 2" if count is None else f"{count:,} were asked for"
        raise FileError(f"{path} has too few distinct deals: it holds {len(found):,}, and {need}")
    return shared, np.frombuffer(b"".join(found), np.int64).reshape(-1, at.ROW_SIZE)
