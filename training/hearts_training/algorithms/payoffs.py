"""What a hand is worth to each seat: a built-in payoff, or a function of the user's."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from hearts_agents.bots.users_code import import_named
from hearts_agents.networks.game_payoff import game_payoffs
from hearts_agents.networks.payoff import payoffs
from hearts_env import HeartsError
from hearts_env.checks import short_repr
from hearts_env.engine import layout as at
from hearts_training.finished_hands import FinishedHands
from hearts_training.users_code import explained


class Payoff(Protocol):
    counts_only_scores: bool  # if so, the rest of a hand whose score is settled needs no playing

    def final(self, rows: at.Rows) -> at.Floats:
        """Return (tables, 4) by seat, for finished hands."""

    def so_far(self, rows: at.Rows) -> at.Floats:
        """Return what needs no predicting, in seat order from the seat to act."""


class _BuiltIn:
    counts_only_scores = True

    def __init__(self, write: Callable[[at.Rows, at.Ints, at.Floats], None]) -> None:
        self._write = write

    def final(self, rows: at.Rows) -> at.Floats:
        return self._from_seats(rows, np.zeros(len(rows), np.int64))

    def so_far(self, rows: at.Rows) -> at.Floats:
        return self._from_seats(rows, rows[:, at.TURN].copy())

    def _from_seats(self, rows: at.Rows, seats: at.Ints) -> at.Floats:
        out = np.empty((len(rows), 4), np.float32)
        self._write(rows, seats, out)
        return out


def _write_points(rows: at.Rows, seats: at.Ints, out: at.Floats) -> None:
    points = np.take_along_axis(rows, at.POINTS + (seats[:, None] + np.arange(4)) % 4, axis=1)
    out[:] = points.mean(axis=1, keepdims=True) - points


class _Users:
    counts_only_scores = False

    def __init__(self, spec: str) -> None:
        self._name = f"train.payoff {spec!r}"
        with explained(f"{self._name} cannot be imported"):
            self._function = import_named(spec)

    def final(self, rows: at.Rows) -> at.Floats:
        points = rows[:, at.POINTS : at.POINTS + 4].copy()
        hands = FinishedHands(
            points=points,
            totals=rows[:, at.TOTAL : at.TOTAL + 4] - points,
            taken=rows[:, at.TAKEN : at.TAKEN + 4, None] >> np.arange(52) & 1 != 0,
            shooter=rows[:, at.SHOOTER].copy(),
            winners=rows[:, [at.WINNERS]] >> np.arange(4) & 1 != 0,
        )
        with explained(f"{self._name} failed"):
            answer = self._function(hands)
            paid = np.asarray(answer).astype(np.float32, order="C")
        if paid.shape != points.shape:
            found = f"shape {paid.shape}" if paid.ndim else short_repr(answer)
            raise HeartsError(f"{self._name} must return shape {points.shape}, tables by seats, not {found}")
        if not np.isfinite(paid).all():
            raise HeartsError(f"{self._name} returned a payoff that is NaN or infinite")
        return paid

    def so_far(self, rows: at.Rows) -> at.Floats:
        return np.zeros((len(rows), 4), np.float32)


_BUILT_IN = {"blend": payoffs, "points": _write_points, "game": game_payoffs}


def load_payoff(spec: str) -> Payoff:
    return _BuiltIn(_BUILT_IN[spec]) if spec in _BUILT_IN else _Users(spec)
