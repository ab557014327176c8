"""How long an episode lasts and what it pays."""

from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from hearts_env.checks import one_of, shown
from hearts_env.errors import HeartsError
from hearts_env.kernels import rewarding

Episode: TypeAlias = Literal["hand", "game"]
Reward: TypeAlias = Literal["relative", "points", "win"]

_REWARD_KINDS = {"relative": rewarding.RELATIVE, "points": rewarding.POINTS, "win": rewarding.WIN}


class Terms(NamedTuple):
    lone_hands: bool
    reward_kind: int
    dense: bool


def checked_terms(episode: Episode, reward: Reward, dense: bool) -> Terms:
    lone_hands = one_of("episode", episode, ("hand", "game")) == "hand"
    kind = _REWARD_KINDS[one_of("reward", reward, _REWARD_KINDS)]
    if kind == rewarding.WIN and lone_hands:
        raise HeartsError('reward="win" needs episode="game": a lone hand has no winner')
    if not isinstance(dense, bool | np.bool_):
        raise HeartsError(f"dense must be True or False, not {shown(dense)}")
    return Terms(lone_hands, kind, bool(dense))
