"""One seat at each of many tables, as a native Gymnasium vector environment. See docs/gymnasium.md."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from hearts_agents.gym.one_seat import Illegal, OneSeatTables, Opponents
from hearts_env import HeartsError, Tables
from hearts_env.aec import set_up
from hearts_env.checks import MAX_SEED, one_of, seed_word, short_repr, whole_numbers
from hearts_env.engine import Episode, Reward, batch, episode_spec, row_of, rows_of, spread_seed
from hearts_env.engine import layout as at
from hearts_env.observation import Observation, observation_space
from hearts_env.render import text
from hearts_env.rules import RulesLike

_RENDER_MODES = ("ansi", "rgb_array")


class HeartsVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """The learner has seat 0 everywhere. By default the step after a table's last resets it.

    >>> import gymnasium
    >>> envs = gymnasium.make_vec("hearts_agents:Hearts-v0", num_envs=64, opponents="random")
    >>> observations, infos = envs.reset(seed=1)
    >>> observations, rewards, terminated, truncated, infos = envs.step(envs.action_masks().argmax(axis=1))
    >>> rewards.shape
    (64,)
    """

    metadata = {  # noqa: RUF012
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": list(_RENDER_MODES),
        "render_fps": 2,
    }

    def __init__(
        self,
        num_envs: int = 1,
        opponents: Opponents = "heuristic",
        rules: RulesLike = "standard",
        episode: Episode = "hand",
        reward: Reward = "relative",
        dense: bool = False,
        illegal: Illegal = "raise",
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        tables = Tables(num_envs, rules, episode=episode, reward=reward, dense=dense)
        self._core = OneSeatTables(tables, episode_spec(episode, reward, dense), opponents, illegal)
        self.num_envs = len(tables)
        if render_mode is not None:
            self.render_mode = one_of("render_mode", render_mode, _RENDER_MODES)
        self.autoreset_mode = _checked_mode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.single_observation_space = observation_space()
        self.single_action_space = spaces.Discrete(52)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start episodes from one seed for the batch, or one a table.

        `options["reset_mask"]` picks the tables, by default all; the other options set up each of them.
        """
        chosen = np.arange(self.num_envs)
        if isinstance(options, Mapping):
            options = dict(options)
            if "reset_mask" in options:
                chosen = self._masked_tables(options.pop("reset_mask"))
        seeds = None if seed is None else self._table_seeds(seed)
        rows = self._first_rows(chosen, seeds, options)
        if seeds is not None:
            super().reset(seed=int(seed) if isinstance(seed, int | np.integer) else int(seeds[0]) & MAX_SEED)
        self._core.start(chosen, rows, reseed=seed is not None)
        return self._core.observe(), self._infos(np.zeros(self.num_envs, np.bool_))

    def step(self, actions: ArrayLike) -> tuple[Observation, at.Floats, at.Flags, at.Flags, dict[str, Any]]:
        """Take one card a table. If any is refused, no table changes."""
        if self.autoreset_mode is AutoresetMode.DISABLED and (finished := self._core.finished()).any():
            raise HeartsError(f"table {finished.argmax()}: the episode is over; reset it with a reset_mask")
        rewards, replaced = self._core.step(whole_numbers("actions", actions, self.num_envs))
        observations, truncated = self._core.observe(), np.zeros(self.num_envs, np.bool_)
        return observations, rewards, self._core.finished(), truncated, self._infos(replaced)

    def action_masks(self) -> at.Flags:
        """Return the observations' `action_mask` as booleans, of shape (tables, 52)."""
        return self._core.masks()

    @property
    def scores(self) -> at.Ints:
        """(tables, 4): the game totals, the learner's first, updated when a hand ends."""
        return self._core.checked_tables().scores

    def render(self) -> tuple[Any, ...]:
        tables = self._core.checked_tables()
        return tuple(text.render(tables.table(index), self.render_mode) for index in range(len(tables)))

    def _masked_tables(self, mask: Any) -> at.Ints:
        if not isinstance(mask, np.ndarray) or (mask.dtype, mask.shape) != (np.bool_, (self.num_envs,)):
            raise HeartsError(
                f"reset_mask must be a bool array of shape ({self.num_envs},), not {short_repr(mask)}"
            )
        return np.flatnonzero(mask)

    def _table_seeds(self, seed: Any) -> at.Ints:
        if not (isinstance(seed, list | tuple | range) or np.ndim(seed)):
            return spread_seed(seed, self.num_envs)
        if len(seed) != self.num_envs:
            raise HeartsError(
                f"give one seed, or one for each of the {self.num_envs} tables, not {len(seed)}"
            )
        return np.array([seed_word(one) for one in seed], np.int64)

    def _first_rows(self, chosen: at.Ints, seeds: at.Ints | None, options: dict[str, Any] | None) -> at.Rows:
        """Deal on copies, so that a refused option changes no table."""
        tables, spec = self._core.tables, self._core.spec
        rows = rows_of(tables)[chosen]
        if seeds is None:
            batch.restart(rows, np.arange(len(rows)), spec.lone_hands)
        else:
            batch.start(rows, seeds[chosen], np.full(len(rows), -1 if spec.lone_hands else 0))
        if options:
            for row in rows:
                row[:] = row_of(set_up(tables.rules, spec, None, row.item(at.SEED) & MAX_SEED, options))
        return rows

    def _infos(self, replaced: at.Flags) -> dict[str, Any]:
        return {"illegal_action": replaced, "_illegal_action": np.ones(self.num_envs, np.bool_)}


def _checked_mode(mode: AutoresetMode | str) -> AutoresetMode:
    for offered in (AutoresetMode.NEXT_STEP, AutoresetMode.DISABLED):
        if mode in (offered, offered.value):
            return offered
    raise HeartsError(f"autoreset_mode must be 'NextStep' or 'Disabled', not {short_repr(mode)}")
