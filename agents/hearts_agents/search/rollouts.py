"""Plays candidate cards out to the end of the hand, all on the same sampled deals."""

from collections.abc import Sequence

import numpy as np

from hearts_agents.bots.choosing import skip_to_decisions
from hearts_agents.bots.protocol import BuiltInBot
from hearts_agents.networks.payoff import payoffs
from hearts_env import Views
from hearts_env.engine import batch, from_rows, view_rows
from hearts_env.engine import layout as at


def advance(tables: at.Rows, player: BuiltInBot, moves: int) -> None:
    """Let `player` make the next moves at every table."""
    everywhere = np.arange(len(tables))
    for _ in range(moves):
        batch.move(tables, everywhere, player.act_batch(from_rows(Views, view_rows(tables, everywhere))))


def roll_out(worlds: at.Rows, cards: Sequence[int], player: BuiltInBot) -> at.Rows:
    """Return the finished tables, as (card, world, field). Each seat still sees only its own view."""
    tables = np.tile(worlds, (len(cards), 1))
    live = np.arange(len(tables))
    batch.move(tables, live, np.repeat(cards, len(worlds)))
    while len(live := live[: skip_to_decisions(tables, live)]):
        batch.move(tables, live, player.act_batch(from_rows(Views, view_rows(tables, live))))
    return tables.reshape(len(cards), len(worlds), at.ROW_SIZE)


def worth(finished: at.Rows, seat: int) -> at.Floats:
    """Return the seat's payoffs, as (card, world)."""
    rows = finished.reshape(-1, at.ROW_SIZE)
    out = np.empty((len(rows), 4), np.float32)
    payoffs(rows, np.full(len(rows), seat), out)
    return out[:, 0].reshape(finished.shape[:2])


def mean_and_error(values: at.Floats | at.Ints) -> tuple[at.Floats, at.Floats]:
    """Return each card's mean over the worlds, and its standard error."""
    return values.mean(axis=1), values.std(axis=1, ddof=1) / np.sqrt(values.shape[1])
