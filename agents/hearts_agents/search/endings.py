"""An option's finished hands as arrays, for asking of all the deals at once what happened in them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hearts_agents.search.advice import Rollouts
from hearts_agents.search.rollouts import Figures
from hearts_agents.tricks import tricks_of
from hearts_agents.value.game_payoff import game_payoffs
from hearts_env import Table
from hearts_env.engine import layout as at
from hearts_env.engine import row_of


class Endings(NamedTuple):
    cards: at.Ints  # (deal, trick, place in the trick)
    seats: at.Ints  # that played them
    takers: at.Ints  # (deal, trick)
    points: at.Ints  # (deal, seat), for the hand
    totals: at.Ints  # (deal, seat), after it
    winners: at.Flags  # (deal, seat), all false while the game goes on
    shooter: at.Ints  # (deal,), or -1
    payoffs: Figures  # (deal,), to the seat that was asked for

    def first(self, deals: int) -> "Endings":
        return Endings._make(array[:deals] for array in self)


def endings(hands: Sequence[Table], seat: int) -> Endings:
    rows, swaps = hands.played() if isinstance(hands, Rollouts) else (np.array([*map(row_of, hands)]), {})
    cards, players, takers = (array[:, : rows[0, at.PLAY_COUNT] // 4] for array in tricks_of(rows))
    seats = np.arange(4)
    payoffs = np.empty((len(rows), 4), np.float32)
    game_payoffs(rows, np.full(len(rows), seat), payoffs)
    return Endings(
        cards=np.array([swaps.get(card, card) for card in range(52)])[cards],
        seats=players,
        takers=takers,
        points=rows[:, at.POINTS + seats],
        totals=rows[:, at.TOTAL + seats],
        winners=rows[:, at.WINNERS, None] >> seats & 1 == 1,
        shooter=rows[:, at.SHOOTER],
        payoffs=payoffs[:, 0].astype(float),
    )
