"""Shares the payoff of played hands out among their D decisions."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hearts_env.engine import layout as at
from hearts_training.batch import Columns


class Account(NamedTuple):
    """What some finished hands paid, by seat."""

    paid: NDArray[np.floating]  # (tables, 4), in the payoff's own unit
    final: at.Floats  # (tables, 4): what is learned from, in points
    so_far: at.Floats  # (D, 4): the part of that which had been paid before each decision


def reward_columns(account: Account, tables: at.Ints, seats: at.Ints) -> Columns:
    each = np.arange(len(tables))
    own_next = functools.cache(lambda: _following(4 * tables + seats))
    next_at_table = functools.cache(lambda: _following(tables))

    def paid_until(following: at.Ints) -> at.Floats:
        then = np.where(following[:, None] < 0, account.final[tables], account.so_far[following])
        return np.asarray(then - account.so_far)

    return {
        "next": own_next,
        "next_at_table": next_at_table,
        "reward": lambda: paid_until(own_next())[each, seats],
        "returns": lambda: account.final[tables, seats] - account.so_far[each, seats],
        "table_rewards": lambda: paid_until(next_at_table())[
            each[:, None], seats[:, None] + np.arange(4) & 3
        ],
    }


def _following(groups: at.Ints) -> at.Ints:
    """Return the index of the next decision in the same group, or -1."""
    order, following = np.argsort(groups, kind="stable"), np.full(len(groups), -1)
    same = groups[order[:-1]] == groups[order[1:]]
    following[order[:-1][same]] = order[1:][same]
    return following
