"""What a hand is worth to each seat: a built-in payoff, or a function of the user's."""

import contextlib
from collections.abc import Callable
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from hearts_agents.arena.entrant import Entrant
from hearts_agents.arena.lineup import Lineup
from hearts_agents.arena.results import Estimate
from hearts_agents.bots.protocol import Bot
from hearts_agents.value.game_payoff import game_payoffs
from hearts_agents.value.payoff import payoffs
from hearts_env.engine import layout as at
from hearts_training.config.schema import Config
from hearts_training.experience.deals import Dealer
from hearts_training.experience.rewards import Account
from hearts_training.experience.trial_hands import trial_hands
from hearts_training.experience.users_payoff import UsersPayoff


class Payoff(Protocol):
    counts_only_scores: bool  # if so, the rest of a hand whose score is settled needs no playing

    def paid(self, rows: at.Rows) -> NDArray[np.floating]:
        """Return (tables, 4) by seat, for finished hands, in the payoff's own unit."""

    def account(self, finished: at.Rows, decisions: at.Rows, tables: at.Ints) -> Account:
        """Return that; what is learned from, which is the same in points, with what the hand means for its
        game; and what had been paid before each of the decisions, which were at these tables.
        """


class _BuiltIn:
    counts_only_scores = True

    def __init__(self, write: Callable[[at.Rows, at.Ints, at.Floats], None]) -> None:
        self._write = write

    def final(self, rows: at.Rows) -> at.Floats:
        out = np.empty((len(rows), 4), np.float32)
        self._write(rows, np.zeros(len(rows), np.int64), out)
        return out

    paid = final

    def account(self, finished: at.Rows, decisions: at.Rows, tables: at.Ints) -> Account:
        by_table = np.argsort(tables, kind="stable")  # a payoff may reuse work within a hand
        final, so_far = self.final(finished), np.empty((len(decisions), 4), np.float32)
        so_far[by_table] = self.final(decisions[by_table])
        return Account(final, final, so_far)


def _write_points(rows: at.Rows, seats: at.Ints, out: at.Floats) -> None:
    points = np.take_along_axis(rows, at.POINTS + (seats[:, None] + np.arange(4)) % 4, axis=1)
    out[:] = points.mean(axis=1, keepdims=True) - points


_BUILT_IN = {"blend": payoffs, "points": _write_points, "game": game_payoffs}


def load_payoff(spec: str) -> Payoff:
    return _BuiltIn(_BUILT_IN[spec]) if spec in _BUILT_IN else UsersPayoff(spec)


def payoff_against(bot: Bot, other: str, config: Config, seed: int) -> Estimate:
    """Measure the run's own payoff a hand, on hands like the run's, with two seats of each bot."""
    tables = max(config.eval.deals // 4, 2) if config.mix.games else 2 * config.eval.deals
    is_other = np.random.default_rng(seed).random((tables, 4)).argsort(axis=1) < 2
    with contextlib.closing(Lineup([Entrant(bot), Entrant(other)], is_other.astype(np.int64))) as lineup:
        rows = trial_hands(Dealer(config), lineup, seed)
    paid = load_payoff(config.train.payoff).paid(rows.reshape(-1, at.ROW_SIZE)).reshape(-1, tables, 4)
    return Estimate.of(paid.mean(axis=0, dtype=np.float64).mean(axis=1, where=~is_other))
