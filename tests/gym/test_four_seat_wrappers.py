"""Other libraries' PettingZoo wrappers, over the four-agent environment."""

import numpy as np
import pytest

import hearts_env

pytestmark = pytest.mark.libraries


def test_torchrl_plays_a_hand_and_sees_every_reward():
    from torchrl.envs import PettingZooWrapper

    env = hearts_env.env(reward="points", dense=True)
    rollout = PettingZooWrapper(env, use_mask=True, return_state=True, seed=0).rollout(100)
    returns = [rollout["next", agent, "reward"].sum().item() for agent in env.possible_agents]
    assert rollout["next", "done"][-1]
    assert sum(env.scores) in (26, 78)
    assert returns == [-score for score in env.scores]


def test_tianshou_plays_a_hand_and_sees_every_reward():
    from tianshou.env import PettingZooEnv

    env = hearts_env.env(reward="points", dense=True)
    wrapped, returns, terminated = PettingZooEnv(env), np.zeros(4), False
    observation, _ = wrapped.reset(seed=0)
    while not terminated:
        observation, rewards, terminated, *_ = wrapped.step(np.argmax(observation["mask"]))
        returns += rewards
    assert sum(env.scores) in (26, 78)
    assert returns.tolist() == [-score for score in env.scores]
