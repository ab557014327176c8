"""The statistics of a match."""

import dataclasses
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearts_env import Rules
from hearts_env.kernels.layout import Flags, Ints


class Outcomes(NamedTuple):
    """What happened, by round, play and seat."""

    is_a: Flags
    totals: Ints
    hands: Ints  # by round and play only
    moons: Ints
    winners: Ints

    @staticmethod
    def join(parts: Sequence["Outcomes"]) -> "Outcomes":
        return Outcomes(*map(np.concatenate, zip(*parts, strict=True)))

    def side_means(self, values: NDArray[Any]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Return, for each round, the mean of `values` over A's seats and over B's."""
        a, b = (values.mean(axis=(1, 2), where=seats) for seats in (self.is_a, ~self.is_a))
        return a, b


@dataclasses.dataclass(frozen=True)
class Result:
    """A against B. Pairs are (A, B), and every `ci95` is the half-width of a 95% interval."""

    bots: tuple[str, str]
    rules: Rules
    seed: int
    seats: tuple[int, int]
    deals: int
    hands: int
    margin: float  # B's points per hand and seat minus A's
    ci95: float
    points_per_hand: tuple[float, float]
    moons_shot: int  # by A
    moons_conceded: int  # shot by B
    games: int | None = None  # this and the rest are for whole games only
    win_share: float | None = None
    win_share_ci95: float | None = None
    mean_place: tuple[float, float] | None = None

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in dataclasses.asdict(self).items() if value is not None}


def mean_with_interval(amounts: NDArray[Any], sizes: NDArray[Any] | None = None) -> tuple[float, float]:
    """Return `sum(amounts) / sum(sizes)` over independent rounds, and the half-width of its t interval."""
    from scipy.special import stdtrit  # slow to import

    sizes = np.ones(len(amounts)) if sizes is None else sizes
    mean = amounts.sum() / sizes.sum()
    error = (amounts - mean * sizes).std(ddof=1) / sizes.mean() / np.sqrt(len(amounts))
    return float(mean), float(stdtrit(len(amounts) - 1, 0.975) * error)


def summarise(
    outcomes: Outcomes, bots: tuple[str, str], rules: Rules, seed: int, whole_games: bool
) -> Result:
    hands = outcomes.hands.mean(axis=1)
    points_a, points_b = outcomes.side_means(outcomes.totals)
    margin, ci95 = mean_with_interval(points_b - points_a, hands)
    seats_a = int(outcomes.is_a[0, 0].sum())
    result = Result(
        bots=bots,
        rules=rules,
        seed=seed,
        seats=(seats_a, 4 - seats_a),
        deals=int(outcomes.hands.max(axis=1).sum()),
        hands=int(outcomes.hands.sum()),
        margin=margin,
        ci95=ci95,
        points_per_hand=(float(points_a.sum() / hands.sum()), float(points_b.sum() / hands.sum())),
        moons_shot=int(outcomes.moons[outcomes.is_a].sum()),
        moons_conceded=int(outcomes.moons[~outcomes.is_a].sum()),
    )
    if not whole_games:
        return result
    shares = outcomes.winners / outcomes.winners.sum(axis=2, keepdims=True)
    win_share, win_share_ci95 = mean_with_interval(seats_a * outcomes.side_means(shares)[0])
    place_a, place_b = outcomes.side_means(_places(outcomes.totals))
    return dataclasses.replace(
        result,
        games=outcomes.hands.size,
        win_share=win_share,
        win_share_ci95=win_share_ci95,
        mean_place=(float(place_a.mean()), float(place_b.mean())),
    )


def _places(totals: Ints) -> NDArray[np.float64]:
    """Rank the seats from 1 to 4; tied seats share the mean of their places."""
    return np.asarray(2.5 + np.sign(totals[..., :, None] - totals[..., None, :]).sum(axis=-1) / 2)
