"""What a payoff function is given."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hearts_agents.tricks import tricks_of
from hearts_env.cards import card_flags
from hearts_env.engine import layout as at


@dataclass(frozen=True, kw_only=True)
class FinishedHands:
    """A batch of hands that have just ended, by table and then by seat."""

    points: NDArray[np.int64]  # (tables, 4): the hand's scores, with any moon and bonus
    totals: NDArray[np.int64]  # (tables, 4): the game totals before the hand
    taken: NDArray[np.bool_]  # (tables, 4, 52): the cards in each seat's tricks
    shooter: NDArray[np.int64]  # (tables,): the seat that shot the moon, or -1
    winners: NDArray[np.bool_]  # (tables, 4): all false unless the hand ended a game
    tricks: NDArray[np.int64]  # (tables, 13, 4): each seat's card in each trick, or -1 past the last trick
    trick_winners: NDArray[np.int64]  # (tables, 13): the seat that took each, or -1


def finished_hands(rows: at.Rows) -> FinishedHands:
    points = rows[:, at.POINTS : at.POINTS + 4].copy()
    cards, seats, takers = tricks_of(rows)
    by_seat = np.take_along_axis(cards, seats.argsort(axis=2), axis=2)
    was_played = 4 * np.arange(13) < rows[:, [at.PLAY_COUNT]]
    return FinishedHands(
        points=points,
        totals=rows[:, at.TOTAL : at.TOTAL + 4] - points,
        taken=card_flags(rows[:, at.TAKEN : at.TAKEN + 4]),
        shooter=rows[:, at.SHOOTER].copy(),
        winners=rows[:, [at.WINNERS]] >> np.arange(4) & 1 != 0,
        tricks=np.where(was_played[:, :, None], by_seat, -1),
        trick_winners=np.where(was_played, takers, -1),
    )
