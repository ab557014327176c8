"""One seat at each of many tables, as a native Gymnasium vector environment. See docs/train/gymnasium.md."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from hearts_agents.gym.one_seat import Illegal, OneSeatTables, OtherSeats
from hearts_agents.gym.one_seat_step import LEARNER
from hearts_env import HeartsError, Tables, Views
from hearts_env.aec import set_up
from hearts_env.checks import MAX_SEED, one_of, seed_word, short_repr, whole_number, whole_numbers
from hearts_env.engine import Episode, Reward, batch, episode_spec, observe_rows, row_of, rows_of, spread_seed
from hearts_env.engine import layout as at
from hearts_env.observation import Observation, observation_space
from hearts_env.position.render import text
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
        opponents: OtherSeats = "heuristic",
        rules: RulesLike = "standard",
        episode: Episode = "hand",
        reward: Reward = "relative",
        dense: bool = False,
        illegal: Illegal = "raise",
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
    ) -> None:
        tables = Tables(num_envs, rules, episode=episode, reward=reward, dense=dense)
        self._core = OneSeatTables(tables, episode_spec(episode, reward, dense), opponents, illegal)
        self.num_envs = len(tables)
        if render_mode is not None:
            self.render_mode = one_of("render_mode", render_mode, _RENDER_MODES)
        self.autoreset_mode = _checked_mode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.max_episode_steps = _checked_limit(max_episode_steps)
        self._steps = np.zeros(self.num_envs, np.int64)
        self._ended = np.zeros(self.num_envs, np.bool_)
        self.single_observation_space = observation_space()
        self.single_action_space = spaces.Discrete(52)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start episodes from one seed for the batch, or one a table, where None goes on with its stream.

        `options["reset_mask"]` picks the tables, by default all; the other options set up each of them.
        """
        chosen = np.arange(self.num_envs)
        if isinstance(options, Mapping):
            options = dict(options)
            if "reset_mask" in options:
                chosen = self._masked_tables(options.pop("reset_mask"))
        seeds, seeded = self._table_seeds(seed)
        rows = self._first_rows(chosen, seeds, seeded, options)
        if reseed := bool(seeded.any()):
            first = seeds.item(seeded.argmax()) & MAX_SEED
            super().reset(seed=int(seed) if isinstance(seed, int | np.integer) else first)
        self._core.start(chosen, rows, reseed=reseed)
        self._steps[chosen], self._ended[chosen] = 0, False
        return self._core.observe(), self._infos(np.zeros(self.num_envs, np.bool_))

    def step(self, actions: ArrayLike) -> tuple[Observation, at.Floats, at.Flags, at.Flags, dict[str, Any]]:
        """Take one card a table. If any is refused, no table changes."""
        core, restarted = self._core, self._ended
        if self.autoreset_mode is AutoresetMode.DISABLED and restarted.any():
            raise HeartsError(f"table {restarted.argmax()}: the episode is over; reset it with a reset_mask")
        rewards, replaced = core.step(whole_numbers("actions", actions, self.num_envs), restarted)
        self._ended = core.finished()
        truncated = core.tables.truncated
        terminated = self._ended & ~truncated
        if self.max_episode_steps is not None:
            self._steps = np.where(restarted, 0, self._steps + 1)
            truncated |= self._steps >= self.max_episode_steps
            self._ended |= truncated
        infos = self._infos(replaced)
        if self.autoreset_mode is AutoresetMode.SAME_STEP and self._ended.any():
            infos = self._restart_at_once(replaced)
        return core.observe(), rewards, terminated, truncated, infos

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Return, for each table, what this method or attribute of the single environment gives."""
        member = one_of("the name to call", name, _CALLABLE)
        if args or kwargs:
            raise HeartsError(f"{member} takes no arguments")
        return tuple(_CALLABLE[member](self))

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def action_masks(self) -> at.Flags:
        """Return the observations' `action_mask` as booleans, of shape (tables, 52)."""
        return self._core.masks()

    def views(self) -> Views:
        """Return what the learner knows at each table, in the form that a bot's `act_batch` takes."""
        return self._core.views()

    @property
    def scores(self) -> at.Ints:
        """(tables, 4): the game totals, the learner's first, updated when a hand ends."""
        return self._core.checked_tables().scores

    def render(self) -> tuple[Any, ...]:
        tables = self._core.checked_tables()
        return tuple(text.render(tables.table(index), self.render_mode) for index in range(len(tables)))

    def close_extras(self, **kwargs: Any) -> None:
        self._core.close()

    def _restart_at_once(self, replaced: at.Flags) -> dict[str, Any]:
        """Restart the ended tables, and return infos that hold their last step as `SyncVectorEnv`'s do."""
        ended, chosen = self._ended, np.flatnonzero(self._ended)
        last = observe_rows(self._core.rows[chosen], np.full(len(chosen), LEARNER))
        final = np.full(self.num_envs, None, object)
        final[chosen] = [dict(zip(last, parts, strict=True)) for parts in zip(*last.values(), strict=True)]
        self._core.restart(chosen)
        self._steps[chosen], self._ended = 0, np.zeros_like(ended)
        return self._infos(replaced & ~ended) | {
            "final_obs": final,
            "_final_obs": ended,
            "final_info": {"illegal_action": replaced & ended, "_illegal_action": ended.copy()},
            "_final_info": ended.copy(),
        }

    def _masked_tables(self, mask: Any) -> at.Ints:
        if not isinstance(mask, np.ndarray) or (mask.dtype, mask.shape) != (np.bool_, (self.num_envs,)):
            raise HeartsError(
                f"reset_mask must be a bool array of shape ({self.num_envs},), not {short_repr(mask)}"
            )
        return np.flatnonzero(mask)

    def _table_seeds(self, seed: Any) -> tuple[at.Ints, at.Flags]:
        """Return each table's seed, and whether it was given one."""
        if seed is None:
            return np.zeros(self.num_envs, np.int64), np.zeros(self.num_envs, np.bool_)
        if not (isinstance(seed, list | tuple | range) or np.ndim(seed)):
            return spread_seed(seed, self.num_envs), np.ones(self.num_envs, np.bool_)
        if len(seed) != self.num_envs:
            raise HeartsError(
                f"give one seed, or one for each of the {self.num_envs} tables, not {len(seed)}"
            )
        words = [0 if one is None else seed_word(one) for one in seed]
        return np.array(words, np.int64), np.array([one is not None for one in seed])

    def _first_rows(
        self, chosen: at.Ints, seeds: at.Ints, seeded: at.Flags, options: dict[str, Any] | None
    ) -> at.Rows:
        """Deal on copies, so that a refused option changes no table."""
        tables, spec = self._core.tables, self._core.spec
        rows = rows_of(tables)[chosen]
        batch.restart(rows, np.flatnonzero(~seeded[chosen]), spec.lone_hands)
        seeds = np.where(seeded[chosen], seeds[chosen], rows[:, at.SEED])
        batch.start(rows, seeds, np.full(len(rows), -1 if spec.lone_hands else 0))
        if options:
            for row in rows:
                row[:] = row_of(set_up(tables.rules, spec, None, row.item(at.SEED) & MAX_SEED, options))
        return rows

    def _infos(self, replaced: at.Flags) -> dict[str, Any]:
        return {"illegal_action": replaced, "_illegal_action": np.ones(self.num_envs, np.bool_)}


_CALLABLE: Mapping[str, Callable[[HeartsVectorEnv], Iterable[Any]]] = {
    "action_masks": HeartsVectorEnv.action_masks,
    "render": HeartsVectorEnv.render,
    "view": HeartsVectorEnv.views,
    "scores": lambda envs: envs.scores.tolist(),
    "action_space": lambda envs: [envs.single_action_space] * envs.num_envs,
    "observation_space": lambda envs: [envs.single_observation_space] * envs.num_envs,
    "render_mode": lambda envs: [envs.render_mode] * envs.num_envs,
    "metadata": lambda envs: [envs.metadata] * envs.num_envs,
    "spec": lambda envs: [envs.spec] * envs.num_envs,
}


def _checked_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        raise HeartsError(
            f"autoreset_mode must be 'SameStep', 'NextStep' or 'Disabled', not {short_repr(mode)}"
        ) from None


def _checked_limit(steps: int | None) -> int | None:
    """`gymnasium.make` takes -1 for no limit."""
    return None if steps is None or steps == -1 else whole_number("max_episode_steps", steps, 1, 2**63 - 1)
