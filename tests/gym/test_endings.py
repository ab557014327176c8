"""Truncation, the modes of autoreset and `call`, held against Gymnasium's own vectoriser."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from hearts_env import HeartsError
from hearts_env.options import MAX_GAME_HANDS
from rigging import ENDLESS_RULES, ENDLESS_START

ID = "hearts_agents:Hearts-v0"


def both(mode="NextStep", **arguments):
    arguments = {"opponents": ["random", "low", "heuristic"], "illegal": "random", **arguments}
    native = gymnasium.make_vec(ID, np.uint64(4), autoreset_mode=mode, **arguments)
    looped = gymnasium.make_vec(ID, 4, "sync", {"autoreset_mode": mode}, **arguments)
    assert native.metadata["autoreset_mode"] is looped.metadata["autoreset_mode"]
    assert data_equivalence(native.reset(seed=[7, 8, 9, 10]), looped.reset(seed=7), exact=True)
    return native, looped


@pytest.mark.parametrize("limit", [None, 1, 13, 15])
@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
def test_every_mode_and_limit_equals_gymnasiums(mode, limit):
    native, looped = both(mode, max_episode_steps=limit, dense=True)
    rng, endings = np.random.default_rng(0), 0
    for _ in range(50):
        cards = rng.integers(52, size=4)
        ours, theirs = list(native.step(cards)), list(looped.step(cards))
        theirs[1] = theirs[1].astype(np.float32)
        assert data_equivalence(ours, theirs, exact=True)
        endings += (ended := ours[2] | ours[3]).sum()
        if mode == "Disabled" and ended.any():
            first = (envs.reset(options={"reset_mask": ended})[0] for envs in (native, looped))
            assert data_equivalence(*first, exact=True)
    assert endings >= 8


@pytest.mark.parametrize("seeds", [[None, 3, None, 4], [None] * 4])
def test_none_among_seeds_goes_on_with_that_tables_stream(seeds):
    native, looped = both()
    assert data_equivalence(native.reset(seed=seeds), looped.reset(seed=seeds), exact=True)


def test_call_gives_what_the_single_environments_do():
    native, looped = both(render_mode="ansi")
    for name in ("action_masks", "render", "scores", "render_mode"):
        assert data_equivalence(native.call(name), looped.call(name), exact=True), name
    for name in ("view", "action_space", "observation_space"):
        assert native.get_attr(name) == looped.get_attr(name)
    with pytest.raises(HeartsError, match="did you mean 'action_masks'"):
        native.call("action_mask")


@pytest.mark.parametrize("limit", [0, 2.5, "3"])
def test_a_wrong_limit_is_refused(limit):
    with pytest.raises(HeartsError, match="max_episode_steps must be"):
        gymnasium.make_vec(ID, 2, max_episode_steps=limit)


def test_the_single_environment_truncates_an_endless_game():
    env = gymnasium.make(ID, opponents="random", rules=ENDLESS_RULES, episode="game")
    env.reset(seed=0, options=ENDLESS_START)
    endings = [env.step(0)[2:4] for _ in range(7 * MAX_GAME_HANDS)]
    assert (set(endings[:-1]), endings[-1]) == ({(False, False)}, (False, True))


def test_the_vector_environment_truncates_an_endless_game_and_starts_afresh():
    envs = gymnasium.make_vec(ID, 1, opponents="low", rules=ENDLESS_RULES, episode="game", illegal="random")
    envs.reset(seed=0, options=ENDLESS_START)
    endings = [tuple(flags.item() for flags in envs.step([0])[2:4]) for _ in range(7 * MAX_GAME_HANDS)]
    assert (set(endings[:-1]), endings[-1]) == ({(False, False)}, (False, True))
    assert envs.step([0])[0]["action_mask"].any()
    assert not envs.scores.any()
