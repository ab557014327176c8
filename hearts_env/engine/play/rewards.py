"""What a table pays its seats."""

import numpy as np
from numpy.typing import NDArray

from hearts_env.engine import layout as at
from hearts_env.engine.compiler import helper
from hearts_env.engine.layout import Ints, Row
from hearts_env.engine.play.facts import is_over
from hearts_env.engine.primitives.bits import count, holds

RELATIVE, POINTS, WIN = range(3)


@helper
def add_rewards(table: Row, kind: int, dense: bool, paid: Ints, rewards: NDArray[np.floating]) -> None:
    """Add what has come due to `rewards`; `paid` holds the points of this hand that were paid before."""
    if kind == WIN:
        for seat in range(4):
            if holds(table[at.WINNERS], seat):
                rewards[seat] += 1 / count(table[at.WINNERS])
    elif dense or is_over(table):
        all_due = 0
        for seat in range(4):
            all_due += table[at.POINTS + seat] - paid[seat]
        for seat in range(4):
            due = table[at.POINTS + seat] - paid[seat]
            rewards[seat] += (all_due - 4 * due) / 3 if kind == RELATIVE else -due
            paid[seat] = 0 if is_over(table) else table[at.POINTS + seat]
