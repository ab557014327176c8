"""Games in progress, so that training meets the totals that its own play produces."""

import numpy as np
import torch
from torch import Tensor, nn

from hearts_env.engine import batch
from hearts_env.engine import layout as at

GAMES = 2048
_MOST_HANDS = 60  # under some rules the totals drift down, and such games would crowd out the rest


def goes_on(finished: at.Rows) -> at.Flags:
    """Say which finished hands are followed by another of the same game."""
    return np.asarray((finished[:, at.PHASE] == at.HAND_OVER) & (finished[:, at.HAND_NUMBER] < _MOST_HANDS))


class Games(nn.Module):
    """A module, so that its games go into checkpoints, and from rank 0 to the others."""

    last_hands: Tensor

    def __init__(self, share: float) -> None:
        super().__init__()
        self._share = share
        self.register_buffer("last_hands", torch.zeros(GAMES, at.ROW_SIZE, dtype=torch.int64))

    def carry_on(self, rows: at.Rows, rng: np.random.Generator) -> tuple[at.Ints, at.Ints]:
        """Make some fresh tables the next hands of games, and return those tables and their games.

        Where a game is over, the fresh table stays as it is, and begins another.
        """
        tables = np.flatnonzero(rng.random(len(rows)) < self._share)[:GAMES]
        games = rng.choice(GAMES, len(tables), replace=False)
        last = self.last_hands.numpy()[games]
        # Several ranks may carry one game on, each with its own deal.
        last[:, at.SEED] = rows[tables, at.SEED]
        carried = goes_on(last)
        rows[tables[carried]] = last[carried]
        batch.next_hands(rows, tables[carried])
        return tables, games

    def remember(self, finished: at.Rows, tables: at.Ints, games: at.Ints) -> None:
        self.last_hands.numpy()[games] = finished[tables]
