"""The PettingZoo environment."""

import math
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from hearts_env import observation
from hearts_env.cards import CardLike, parse_card
from hearts_env.checks import MAX_SEED, one_of, short_repr, whole_number
from hearts_env.engine import single
from hearts_env.engine.episodes import Episode, EpisodeSpec, Reward, episode_spec
from hearts_env.engine.layout import Floats
from hearts_env.engine.rows import observe_row
from hearts_env.errors import HeartsError
from hearts_env.observation import Observation
from hearts_env.options import MAX_GAME_HANDS
from hearts_env.position.render import text
from hearts_env.position.set_up import card_list, nearest_key
from hearts_env.position.table import Table
from hearts_env.position.view import View
from hearts_env.rules import Rules, RulesLike

AGENTS = ("player_0", "player_1", "player_2", "player_3")
_SEATS = {agent: seat for seat, agent in enumerate(AGENTS)}
_SET_UP_KEYS = ("hands", "hand_number", "dealer", "scores")
_EPISODE_OVER = "the episode is over; call reset()"


class HeartsEnv(AECEnv):  # type: ignore[misc]
    """Hearts for four agents; docs/train/environment.md is its specification.

    It checks the order of calls and every action itself, since PettingZoo's wrappers for that
    would cost several times what a step does.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "hearts_v0",
        "render_modes": list(text.MODES),
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: RulesLike = "standard",
        episode: Episode = "hand",
        reward: Reward = "relative",
        dense: bool = False,
        render_mode: str | None = None,
        max_cycles: int | None = None,
    ) -> None:
        super().__init__()
        self._rules = Rules.of(rules)
        self._spec = episode_spec(episode, reward, dense)
        self.render_mode = None if render_mode is None else one_of("render_mode", render_mode, text.MODES)
        self.max_cycles = None if max_cycles is None else whole_number("max_cycles", max_cycles, 1, 2**63 - 1)
        self.possible_agents = list(AGENTS)
        self.observation_spaces = {agent: observation.observation_space() for agent in AGENTS}
        self.action_spaces = {agent: spaces.Discrete(52) for agent in AGENTS}
        self.state_space = observation.state_space()
        self._table: Table | None = None

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def scores(self) -> list[int]:
        """The four game totals, updated when a hand ends."""
        return list(self._started().scores)

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Start an episode. Without a seed, it takes one that follows from the last episode's."""
        self._table = set_up(self._rules, self._spec, self._table, seed, options)
        self._paid = np.zeros(4, np.int64)
        self._last_hand = self._table.hand_number + MAX_GAME_HANDS - 1
        self._steps_left = math.inf if self.max_cycles is None else 4 * self.max_cycles
        self._rewards_shown = False
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}
        self.agent_selection = AGENTS[self._table.turn]
        self._skip_agent_selection = None
        if self.render_mode == "human":
            self.render()

    def step(self, action: CardLike | None) -> None:
        table, agent = self._started(), self.agent_selection
        if not self.agents:
            raise HeartsError(_EPISODE_OVER)
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        card = action if type(action) is int and 0 <= action < 52 else parse_card(action)  # type: ignore[arg-type]
        outcome = single.try_move(table._row, card)
        if outcome == single.REFUSED:
            table.play(card)  # raises the error that names the rule
        self._cumulative_rewards[agent] = 0.0
        if self._rewards_shown:
            self.rewards, self._rewards_shown = dict.fromkeys(AGENTS, 0.0), False
        self.agent_selection = AGENTS[outcome & 3]
        if outcome & 4 and (self._spec.dense or table.hand_over):
            self._pay_and_deal(table)
        self._steps_left -= 1
        if not self._steps_left and not table.hand_over:
            self.truncations, self.agent_selection = dict.fromkeys(AGENTS, True), AGENTS[0]
        if self.render_mode == "human":
            self.render()

    def _pay_and_deal(self, table: Table) -> None:
        rewards = np.zeros(4)
        single.pay_and_deal(table._row, self._spec[:], self._last_hand, self._paid, rewards)
        self.rewards, self._rewards_shown = dict(zip(AGENTS, rewards.tolist(), strict=True)), True
        self._accumulate_rewards()
        if table.game_over or (table.hand_over and self._spec.lone_hands):
            self.terminations = dict.fromkeys(AGENTS, True)
        elif table.hand_over:
            self.truncations = dict.fromkeys(AGENTS, True)
        self.agent_selection = AGENTS[0 if table.hand_over else table.turn]

    def last(self, observe: bool = True) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        self._started()
        if not self.agents:
            raise HeartsError(_EPISODE_OVER)
        agent = self.agent_selection
        seen, reward = self.observe(agent) if observe else None, self._cumulative_rewards[agent]
        return seen, reward, self.terminations[agent], self.truncations[agent], self.infos[agent]

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        self._started()
        agents: Iterable[str] = super().agent_iter(max_iter)
        return agents

    def observe(self, agent: str) -> Observation:
        return observe_row(self._started()._row, _seat(agent))

    def view(self, agent: str) -> View:
        """Return what an agent knows, in the form that bots take."""
        return self._started().view(_seat(agent))

    def state(self) -> Floats:
        state = np.empty(observation.STATE_SIZE, np.float32)
        single.state(self._started()._row, state)
        return state

    def render(self) -> str | NDArray[np.uint8] | None:
        return text.render(self._started(), self.render_mode)

    def close(self) -> None:
        """Nothing is held open."""

    def _started(self) -> Table:
        if self._table is None:
            raise HeartsError("call reset() before using the environment")
        return self._table


def _seat(agent: str) -> int:
    try:
        return _SEATS[agent]
    except (KeyError, TypeError):
        raise HeartsError(f"there is no agent {short_repr(agent)}; they are player_0 to player_3") from None


def set_up(
    rules: Rules,
    spec: EpisodeSpec,
    previous: Table | None,
    seed: int | None,
    options: Mapping[str, Any] | None,
) -> Table:
    """Return the table that `reset(seed, options)` asks for."""
    options = {} if options is None else options
    if not isinstance(options, Mapping):
        raise HeartsError(f"options must be a dict, not {short_repr(options)}")
    # Libraries pass keys of their own, so an unknown key is no error; a near miss is probably a typo.
    for key in options.keys() - {*_SET_UP_KEYS, "actions"}:
        if near := nearest_key(key, [*_SET_UP_KEYS, "actions"]):
            warnings.warn(f"reset() ignores the option {key!r}; did you mean {near!r}?", stacklevel=3)
    if seed is None and previous is not None:
        seed = single.next_seed(previous._row) & MAX_SEED
    given = {key: options[key] for key in _SET_UP_KEYS if options.get(key) is not None}
    table = Table(rules, seed, **{"hand_number": None if spec.lone_hands else 0, **given})
    for card in card_list("actions", () if options.get("actions") is None else options["actions"]):
        table.play(card)
        if table.hand_over and (spec.lone_hands or table.game_over):
            raise HeartsError("actions play the episode to its end; leave at least one card to play")
        if table.hand_over:
            table.next_hand()
    return table


env = raw_env = HeartsEnv  # it needs no wrapper, so it is its own `unwrapped`
