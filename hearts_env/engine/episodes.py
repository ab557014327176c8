"""How long an episode lasts and what it pays."""

from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from hearts_env.checks import one_of, short_repr
from hearts_env.engine import layout as at
from hearts_env.engine.play import rewards
from hearts_env.errors import HeartsError
from hearts_env.options import MAX_GAME_HANDS

Episode: TypeAlias = Literal["hand", "game"]
Reward: TypeAlias = Literal["relative", "points", "win"]

_REWARD_KINDS = {"relative": rewards.RELATIVE, "points": rewards.POINTS, "win": rewards.WIN}


class EpisodeSpec(NamedTuple):
    lone_hands: bool
    reward_kind: int
    dense: bool


def episode_spec(episode: Episode, reward: Reward, dense: bool) -> EpisodeSpec:
    lone_hands = one_of("episode", episode, ("hand", "game")) == "hand"
    kind = _REWARD_KINDS[one_of("reward", reward, _REWARD_KINDS)]
    if kind == rewards.WIN and lone_hands:
        raise HeartsError('reward="win" needs episode="game": a lone hand has no winner')
    if not isinstance(dense, bool | np.bool_):
        raise HeartsError(f"dense must be True or False, not {short_repr(dense)}")
    return EpisodeSpec(lone_hands, kind, bool(dense))


def last_hands(rows: at.Rows) -> at.Ints:
    """Return the number of the hand after which each game is cut, if its episode starts now."""
    return rows[:, at.HAND_NUMBER] + (MAX_GAME_HANDS - 1)
