"""When a match has been played for long enough."""

import math

import numpy as np

from hearts_agents.arena.results import Reals
from hearts_env import HeartsError
from hearts_env.checks import short_repr

MIN_ROUNDS = 36  # every seating with every pass
_UNSEEN_SWING = 26.0  # points


class StoppingRule:
    """Chow and Robbins's rule: stop once the interval is narrow enough even with one more large swing in it.

    Without that swing, two bots that seldom differ would stop before they first did, at 0 ± 0.
    """

    def __init__(self, precision: float) -> None:
        is_number = isinstance(precision, int | float | np.number) and not isinstance(precision, bool)
        if not (is_number and 0 < precision < math.inf):
            raise HeartsError(f"precision must be a number of points above 0, not {short_repr(precision)}")
        self._precision = float(precision)
        self._sums = np.zeros((3, 3))  # of the products of 1, amount and size

    def add(self, amounts: Reals, sizes: Reals) -> None:
        """Take in further rounds, as `Estimate.of` does."""
        columns = np.stack([np.ones(len(amounts)), amounts, sizes])
        self._sums += columns @ columns.T

    def rounds_needed(self) -> int:
        """Forecast the rounds in all. It is the number played so far once that is enough."""
        from scipy.special import stdtrit  # slow to import

        rounds, amount, size = self._sums[0].tolist()
        if rounds < MIN_ROUNDS:
            return MIN_ROUNDS
        residual = np.array([0, 1, -amount / size])
        variance = (residual @ self._sums @ residual + _UNSEEN_SWING**2) / (rounds - 1)
        spread = float(stdtrit(rounds - 1, 0.975)) * math.sqrt(variance) / (size / rounds)
        return math.ceil(max(min(spread / self._precision, 1e9) ** 2, rounds))
