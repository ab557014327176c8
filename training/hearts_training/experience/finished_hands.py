"""What a payoff function is given."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hearts_env.engine import layout as at


@dataclass(frozen=True, kw_only=True)
class FinishedHands:
    """A batch of hands that have just ended, by table and then by seat."""

    points: NDArray[np.int64]  # (tables, 4): the hand's scores, with any moon and bonus
    totals: NDArray[np.int64]  # (tables, 4): the game totals before the hand
    taken: NDArray[np.bool_]  # (tables, 4, 52): the cards in each seat's tricks
    shooter: NDArray[np.int64]  # (tables,): the seat that shot the moon, or -1
    winners: NDArray[np.bool_]  # (tables, 4): all false unless the hand ended a game


def finished_hands(rows: at.Rows) -> FinishedHands:
    points = rows[:, at.POINTS : at.POINTS + 4].copy()
    return FinishedHands(
        points=points,
        totals=rows[:, at.TOTAL : at.TOTAL + 4] - points,
        taken=rows[:, at.TAKEN : at.TAKEN + 4, None] >> np.arange(52) & 1 != 0,
        shooter=rows[:, at.SHOOTER].copy(),
        winners=rows[:, [at.WINNERS]] >> np.arange(4) & 1 != 0,
    )
