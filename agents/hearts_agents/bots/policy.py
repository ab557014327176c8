"""A trained network as a bot."""

import math
from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias

import numpy as np

from hearts_agents.bots.choosing import choose
from hearts_agents.bots.protocol import BuiltInBot, rows_to_act
from hearts_env import HeartsError, View, Views
from hearts_env.checks import short_repr
from hearts_env.engine import layout as at

Safeguard: TypeAlias = Callable[[at.Rows, at.Floats], None]  # it changes the scores of some cards


class Scorer(Protocol):
    def scores(self, rows: at.Rows) -> at.Floats:
        """Return the scores of the legal cards of the seats to act, row by row in order of id."""
        ...


class Safeguarded:
    def __init__(self, policy: Scorer, safeguards: Sequence[Safeguard]) -> None:
        self._policy, self._safeguards = policy, safeguards

    def scores(self, rows: at.Rows) -> at.Floats:
        scores = self._policy.scores(rows)
        for mark in self._safeguards:
            mark(rows, scores)
        return scores


class PolicyBot(BuiltInBot):
    """Plays its best-scored card or, at a temperature above 0, draws one."""

    def __init__(self, model: Scorer, name: str, seed: int | None = None, temperature: float = 0.0) -> None:
        super().__init__(seed)
        if not isinstance(temperature, int | float | np.floating) or not 0 <= temperature < math.inf:
            raise HeartsError(f"temperature must be a number from 0 up, not {short_repr(temperature)}")
        self.name, self._model, self._temperature = name, model, float(temperature)

    def probabilities(self, view: View) -> at.Floats:
        """Return the 52 cards' probabilities at the bot's temperature, or at 1 if it has none."""
        probabilities: at.Floats = self.probabilities_batch(Views.of([view]))[0]
        return probabilities

    def probabilities_batch(self, views: Views) -> at.Floats:
        scores = np.full((len(views), 52), -np.inf, np.float32)
        scores[views.masks().view(np.bool_)] = self._model.scores(rows_to_act(views))
        odds = np.exp((scores - scores.max(axis=1, keepdims=True)) / (self._temperature or 1.0))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)

    def _choose(self, rows: at.Rows) -> at.Ints:
        legal = rows[:, at.LEGAL]
        cards = np.bitwise_count(legal - 1).astype(np.int64)  # right wherever the card is forced
        free = legal & legal - 1 != 0
        if free.any():
            open_rows = rows[free]
            chosen, picks = np.empty((2, len(open_rows)), np.int64)
            seed = self._rng.bit_generator.random_raw() >> 1
            choose(open_rows, self._model.scores(open_rows), self._temperature, seed, chosen, picks)
            cards[free] = chosen
        return cards
