"""Weighs all of a hand's passes together, since one deal says little about any one of them.

Two passes differ by some 9 points on a deal, and the good ones by under a point on average. So their worths
get a Gaussian prior: a pass is worse for each nat by which the policy finds it less likely, and passes with
cards in common stray from that line together. The rollouts update all of them at once. A pass that was
merely lucky is drawn back towards its like, so the best one's lead is not overstated.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hearts_agents.search.rollouts import Figures, Trials
from hearts_env.engine import layout as at

# Fitted by maximum likelihood to rollouts of some 30 passes from each of 40 hands, and the spreads then
# widened. They are in points where one deal's payoff has the typical spread, and grow with that spread.
_TYPICAL_SPREAD = 7.5
_LOSS_PER_NAT, _SLOPE_SPREAD = 0.085, 0.03
_CARD_SPREAD, _OWN_SPREAD, _WIDENING_PER_NAT = 0.15, 0.1, 0.1
# In about one hand in ten, often one with a moon in it, the passes stray much further. The deals tell which.
_STRAYINGS, _STRAYING_CHANCES = (1, 2, 4), np.array([0.85, 0.12, 0.03])
_UNKNOWN = 100.0  # the variance of the worth that all of a hand's passes share
_CORRELATIONS = np.array([0.2, 0.28, 0.4, 1.0])  # of two passes' payoffs on a deal, by the cards in common
_POOLED = 50  # deals' worth of trust that one pass's payoffs spread as the others' do

_ROUNDS = ((16, 40), (10, 64), (8, 80), (5, 128), (5, 128))  # so many passes meet so many more deals
_ROUNDS_ARE_FOR = 1024  # samples
_HOPE = 1.5  # standard errors by which a pass may yet be better than it seems
FINALISTS = 5


def first_deals(samples: int) -> int:
    """Return how many deals a pass meets in the first round."""
    return _scaled(_ROUNDS[0][1], samples)


def _scaled(deals: int, samples: int) -> int:
    return max(deals * samples // _ROUNDS_ARE_FOR, 2)


class _Fit(NamedTuple):
    """A Gaussian prior over every pass, updated by the mean payoffs of those that were tried."""

    prior: Figures  # (pass, pass)
    tried: at.Ints
    weights: Figures  # (pass, tried pass)
    shifts: Figures  # of each pass's worth
    log_evidence: float

    @staticmethod
    def of(prior: Figures, tried: at.Ints, noise: Figures, surprises: Figures) -> "_Fit":
        inverse = np.linalg.inv(prior[np.ix_(tried, tried)] + noise)
        weights = prior[:, tried] @ inverse
        log_evidence = (np.linalg.slogdet(inverse)[1] - surprises @ inverse @ surprises) / 2
        return _Fit(prior, tried, weights, weights @ surprises, float(log_evidence))

    def variances_from(self, leader: int) -> Figures:
        """Return the variance of each pass's difference from one of them."""
        own = self.prior.diagonal() - np.einsum("ij,ij->i", self.weights, self.prior[:, self.tried])
        shared = self.prior[leader] - self.weights @ self.prior[self.tried, leader]
        return np.asarray(own + own[leader] - 2 * shared)


class PassModel:
    """`trials` has every pass as an option, the likeliest first, and `chances` are the policy's."""

    def __init__(self, trials: Trials, chances: Sequence[float]) -> None:
        self._nats = np.log(chances[0] / (np.array(chances) + 1e-30))
        holds = np.zeros((len(chances), 52))
        np.put_along_axis(holds, np.array(trials.options), 1, axis=1)
        self._common = (holds @ holds.T).astype(int)
        widths = 1 + _WIDENING_PER_NAT * self._nats
        alike = _CARD_SPREAD**2 * self._common + _OWN_SPREAD**2 * np.eye(len(chances))
        self._prior = alike * np.outer(widths, widths) + _SLOPE_SPREAD**2 * np.outer(self._nats, self._nats)

    def behind(self, trials: Trials, leader: int | None = None) -> tuple[Figures, Figures]:
        """Return how far each pass trails the leader, by default the best, and the standard errors."""
        tried = np.flatnonzero(trials.counts)
        counts, payoffs = trials.counts[tried], [trials.payoffs[option] for option in tried]
        variances = np.array([own.var(ddof=1) for own in payoffs])
        pooled = max(float(np.average(variances, weights=counts)), 1e-4)
        spreads = np.sqrt((counts * variances + _POOLED * pooled) / (counts + _POOLED))
        noise = _CORRELATIONS[self._common[np.ix_(tried, tried)]] * np.outer(spreads, spreads)
        noise /= np.maximum.outer(counts, counts)  # since each pass meets the first so many deals

        scale = np.sqrt(pooled) / _TYPICAL_SPREAD
        expected = -scale * _LOSS_PER_NAT * self._nats
        surprises = np.array([own.mean() for own in payoffs]) - expected[tried]
        priors = [(scale * straying) ** 2 * self._prior + _UNKNOWN for straying in _STRAYINGS]
        fits = [_Fit.of(prior, tried, noise, surprises - surprises.mean()) for prior in priors]
        evidence = np.array([fit.log_evidence for fit in fits])
        chances = _STRAYING_CHANCES * np.exp(evidence - evidence.max())
        chances /= chances.sum()

        worths = expected + np.array([fit.shifts for fit in fits])  # (straying, pass)
        leader = int((chances @ worths).argmax()) if leader is None else leader
        losses = worths[:, [leader]] - worths
        variances = np.array([fit.variances_from(leader) for fit in fits]) + (losses - chances @ losses) ** 2
        errors = np.sqrt(np.maximum(chances @ variances, 0))
        errors[leader] = 0
        return chances @ losses, errors

    def search(self, trials: Trials, samples: int, times: int) -> at.Ints:
        """Go through the rounds so many more times. Return the finalists' numbers, the best first."""
        rounds = [(passes, _scaled(deals, samples)) for passes, deals in _ROUNDS]
        full = trials.counts.max() + times * sum(deals for _, deals in rounds)
        for passes, deals in rounds * times:
            counts = trials.counts
            counts[self._most_hopeful(trials)[:passes]] += deals
            trials.extend(counts)
        while True:  # the best must have met every deal, and the others enough of them to explain
            finalists, counts = np.argsort(self.behind(trials)[0], kind="stable")[:FINALISTS], trials.counts
            counts[finalists] = np.maximum(counts[finalists], max(full // 4, 2))
            counts[finalists[0]] = full
            if np.array_equal(counts, trials.counts):
                return finalists
            trials.extend(counts)

    def _most_hopeful(self, trials: Trials) -> at.Ints:
        if not trials.counts.any():
            return np.arange(len(trials.options))
        losses, errors = self.behind(trials)
        return np.argsort(np.where(errors, losses - _HOPE * errors, -np.inf), kind="stable")
