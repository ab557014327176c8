"""Spends rollouts on advice, until each card is clearly worse than the best or level with it."""

import math

import numpy as np

from hearts_agents.search.racing import first_round, plays_left, put_off_defeat, unseen_swing
from hearts_agents.search.rollouts import Figures, Trials
from hearts_env.engine import layout as at

NOISE = 2.5  # standard errors each way: more than the usual 2, since a hand has a dozen decisions to judge
TRIFLE, SMALL = 0.5, 1.0  # points: a mistake is surely above the first, and a level option below the second

_SURE = 3.0  # standard errors, and more than `NOISE`, since the figures are looked at after every round
_FINE, _FINEST, _SHARE = 0.2, 0.1, 0.2  # errors: of a level option, of any, and as a share of a clear loss
_COST = 80  # the most cards played, for each sample allowed


def settle(trials: Trials, most: int, depth: int = 1) -> int:
    """Sample on, up to `most` deals an option, and return the best one's number.

    `depth` multiplies the deals of every option. When the budget runs out, sampling still goes on for any
    option that seems to beat the best on fewer deals.
    """
    view, most = trials.view, most * depth
    budget = most * _COST // plays_left(view)
    first = min(2 * first_round(view) * depth, most)
    counts = np.maximum(trials.counts, first)
    while True:
        trials.extend(counts)
        means = [own.mean() if len(own) == counts.max() else -np.inf for own in trials.payoffs]
        leader = int(np.argmax(means))
        losses, errors = trials.behind(leader)
        errors = np.hypot(errors, unseen_swing(view) / counts)
        grown = np.minimum(counts + np.maximum(counts // 2, first), most)
        wanted = np.where(losses < 0, np.minimum(grown, counts.max()), counts)
        is_open = _is_open(losses, errors, depth)
        for option in np.argsort(-errors):
            more = wanted.copy()
            more[option] = grown[option]
            more[leader] = more.max()
            if option != leader and is_open[option] and more.sum() <= budget:
                wanted = more
        if np.array_equal(wanted, counts):
            return put_off_defeat(trials, leader, np.array_equal)  # advice must agree with its figures
        counts = wanted


def _is_open(losses: Figures, errors: Figures, depth: int) -> at.Flags:
    rough = errors * math.sqrt(depth)  # a deeper search asks for finer figures
    is_worse = (losses - _SURE * errors >= TRIFLE) & (rough <= _SHARE * losses)
    is_level = (losses + NOISE * errors <= SMALL) & (rough <= _FINE)
    return ~(is_worse | is_level) & (rough > _FINEST)
