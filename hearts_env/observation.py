"""The named parts of an observation, and its Gymnasium spaces. docs/environment.md has the table."""

from collections.abc import Mapping
from itertools import accumulate
from types import MappingProxyType
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from hearts_env.kernels import batch, observing, single
from hearts_env.kernels.layout import Floats, Ints, Row, Rows
from hearts_env.rules import MAX_TARGET

Observation: TypeAlias = dict[str, NDArray[Any]]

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


def observe_row(row: Row, seat: int) -> Observation:
    observation: Floats = np.empty(OBSERVATION_SIZE, np.float32)
    mask = np.empty(52, np.int8)
    single.observe(row, seat, observation, mask)
    return {"observation": observation, "action_mask": mask}


def observe_rows(rows: Rows, seats: Ints) -> Observation:
    observations: Floats = np.empty((len(rows), OBSERVATION_SIZE), np.float32)
    masks = np.empty((len(rows), 52), np.int8)
    batch.observe(rows, seats, observations, masks)
    return {"observation": observations, "action_mask": masks}
