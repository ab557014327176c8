"""The named parts of an observation, and its Gymnasium spaces. docs/train/environment.md has the table."""

from collections.abc import Mapping
from itertools import accumulate
from types import MappingProxyType
from typing import TypeAlias

import numpy as np
from gymnasium import spaces

from hearts_env.engine import observing, rows
from hearts_env.options import MAX_TARGET

Observation: TypeAlias = rows.Observation

OBSERVATION_SIZE: int = observing.OBSERVATION_SIZE
STATE_SIZE: int = observing.STATE_SIZE
OBSERVATION_LAYOUT: Mapping[str, slice] = MappingProxyType(
    {
        name: slice(end - size, end)
        for (name, size), end in zip(
            observing.SIZES.items(), accumulate(observing.SIZES.values()), strict=True
        )
    }
)

# Every other part lies between 0 and 1.
_BOUNDS = {
    "points": (-36 / 26, 1),
    "totals": (-observing.TOTAL_LIMIT / 100, observing.TOTAL_LIMIT / 100),
    "target": (0, MAX_TARGET / 100),
}


def observation_space() -> spaces.Dict:
    return spaces.Dict(observation=_box(OBSERVATION_SIZE), action_mask=spaces.Box(0, 1, (52,), np.int8))


def state_space() -> spaces.Box:
    return _box(STATE_SIZE)


def _box(size: int) -> spaces.Box:
    low, high = np.zeros(size, np.float32), np.ones(size, np.float32)
    for name, bounds in _BOUNDS.items():
        low[OBSERVATION_LAYOUT[name]], high[OBSERVATION_LAYOUT[name]] = bounds
    return spaces.Box(low, high, dtype=np.float32)
