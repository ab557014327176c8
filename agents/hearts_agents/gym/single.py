"""One seat against bots, as a Gymnasium environment. docs/train/gymnasium.md is its specification."""

from typing import Any, cast

import gymnasium
import numpy as np
from gymnasium import spaces

from hearts_agents.gym.one_seat import Illegal, OneSeatTables, OtherSeats
from hearts_agents.gym.one_seat_step import LEARNER
from hearts_env import HeartsError, IllegalMoveError, Table, Tables, View
from hearts_env.aec import set_up
from hearts_env.cards import CardLike, parse_card
from hearts_env.checks import one_of
from hearts_env.engine import Episode, Reward, episode_spec, observe_row, row_of, rows_of
from hearts_env.engine import layout as at
from hearts_env.observation import Observation, observation_space
from hearts_env.position.render import text
from hearts_env.rules import RulesLike


class HeartsGymEnv(gymnasium.Env[Observation, CardLike]):
    """The learner has seat 0. A step plays its card, and then the bots' until its turn comes again.

    >>> env = gymnasium.make("hearts_agents:Hearts-v0", opponents="low")
    >>> observation, info = env.reset(seed=1)
    >>> observation, reward, terminated, truncated, info = env.step(env.action_masks().argmax())
    """

    metadata = {"render_modes": list(text.MODES), "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        opponents: OtherSeats = "heuristic",
        rules: RulesLike = "standard",
        episode: Episode = "hand",
        reward: Reward = "relative",
        dense: bool = False,
        illegal: Illegal = "random",
        render_mode: str | None = None,
    ) -> None:
        tables = Tables(1, rules, episode=episode, reward=reward, dense=dense)
        self._core = OneSeatTables(tables, episode_spec(episode, reward, dense), opponents, illegal)
        if render_mode is not None:
            self.render_mode = one_of("render_mode", render_mode, text.MODES)
        self.observation_space = cast("spaces.Space[Observation]", observation_space())
        self.action_space = spaces.Discrete(52)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode, with the seeds and options of the PettingZoo environment."""
        core = self._core
        table = set_up(core.tables.rules, core.spec, self._table() if core.started else None, seed, options)
        super().reset(seed=None if seed is None else int(seed))
        core.start(np.zeros(1, np.int64), row_of(table)[None], reseed=seed is not None)
        return self._show(), {"illegal_action": False}

    def step(self, action: CardLike) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        row = self._own_row()
        if row[at.PHASE] >= at.HAND_OVER:
            raise HeartsError("the episode is over; call reset()")
        try:
            rewards, replaced = self._core.step(
                np.array([parse_card(action)], np.int64), np.zeros(1, np.bool_)
            )
        except IllegalMoveError as error:
            raise IllegalMoveError(str(error).removeprefix("table 0: ")) from None
        phase = row.item(at.PHASE)
        truncated = phase == at.HAND_OVER and not self._core.spec.lone_hands
        terminated = phase >= at.HAND_OVER and not truncated
        return self._show(), rewards.item(), terminated, truncated, {"illegal_action": replaced.item()}

    def action_masks(self) -> at.Flags:
        """Return the observation's `action_mask` as booleans, which is how MaskablePPO asks for it."""
        mask: at.Flags = self._core.masks()[0]
        return mask

    def view(self) -> View:
        """Return what the learner knows, in the form that bots take."""
        return self._table().view(LEARNER)

    @property
    def scores(self) -> list[int]:
        """The four game totals, the learner's first, updated when a hand ends."""
        return list(self._table().scores)

    def render(self) -> Any:
        return text.render(self._table(), self.render_mode)

    def close(self) -> None:
        self._core.close()

    def _show(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return observe_row(self._own_row(), LEARNER)

    def _own_row(self) -> at.Row:
        row: at.Row = rows_of(self._core.checked_tables())[0]
        return row

    def _table(self) -> Table:
        return self._core.checked_tables().table(0)
