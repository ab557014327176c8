"""The PettingZoo environment: its interface, seeding, copying and rewards."""

import copy
import pickle
import random
from collections import Counter

import numpy as np
import pettingzoo
import pytest
from pettingzoo import test as conformance

import hearts_env
from hearts_env import HeartsError, IllegalMoveError, InvalidCardError, Rules, Table
from rigging import random_rules, rigged_start

AGENTS = ["player_0", "player_1", "player_2", "player_3"]
TERMS = [
    {"episode": episode, "reward": reward, "dense": dense}
    for episode in ("hand", "game")
    for reward in ("relative", "points", "win")
    for dense in (False, True)
    if (episode, reward) != ("hand", "win")
]


def play_on(env, rng, steps=2**63):
    """Yield each agent with its `last()`, once it has stepped."""
    for agent in env.agent_iter(steps):
        last = env.last()
        env.step(None if last[2] else rng.choice(last[0]["action_mask"].nonzero()[0]))
        yield agent, last


def transcript(env, steps=2**63):
    return [
        (agent, seen["observation"].tobytes(), reward, terminated)
        for agent, (seen, reward, terminated, _, _) in play_on(env, random.Random(0), steps)
    ]


def started(seed=1, **arguments):
    env = hearts_env.env(**arguments)
    env.reset(seed=seed)
    return env


# Its advice against dict observations, which its own masked environments are excused from by name.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each")
@pytest.mark.parametrize(
    "arguments", [{}, {"dense": True}, {"rules": "small", "episode": "game", "reward": "win"}], ids=str
)
def test_pettingzoos_own_tests(arguments):
    conformance.api_test(hearts_env.env(**arguments), num_cycles=300)
    conformance.seed_test(lambda: hearts_env.raw_env(**arguments))


def test_the_registry():
    env = pettingzoo.make("aec", "hearts_env/hearts-v0", rules="omnibus")
    assert env.unwrapped.rules == Rules.of("omnibus")
    assert env.possible_agents == AGENTS


def test_reseeding_repeats_the_episode_and_keeps_the_rules():
    env = started(7, rules="small", episode="game")
    first = transcript(env)
    env.reset(seed=8)
    assert transcript(env, 30) != first[:30]
    env.reset(seed=7)
    assert env.view("player_0").rules == Rules.of("small")
    assert env.scores == [0, 0, 0, 0]
    assert transcript(env) == first


def test_resets_without_a_seed_follow_from_the_last_seed():
    def next_deals(env):
        return [(env.reset(), env.view("player_0").hand) for _ in range(5)]

    assert next_deals(started(3)) == next_deals(started(3))
    assert len({*next_deals(started(3)), *next_deals(started(4))}) == 10


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_made_in_mid_trick_plays_on_identically(clone):
    env = started(rules="small", episode="game", dense=True)
    transcript(env, 40 + 12 + 22)
    assert len(env.view("player_0").trick) == 2
    twin = clone(env)
    assert transcript(twin) == transcript(env)
    twin.reset(), env.reset()
    assert transcript(twin, 20) == transcript(env, 20)


@pytest.mark.parametrize("spec", TERMS, ids=lambda spec: "-".join(map(str, spec.values())))
def test_rewards_and_last_sum_to_what_the_scores_say(spec):
    rng = random.Random(1)
    for seed in range(12):
        rules = random_rules(rng, target=30)
        env = hearts_env.env(rules, **spec)
        deal, passes = rigged_start(rng, rules, 0)
        env.reset(seed=seed, options={"hands": deal, "hand_number": 0, "actions": passes})
        from_rewards, from_last = Counter(), Counter()
        for agent, (_, reward, *_) in play_on(env, rng):
            from_last[agent] += reward
            from_rewards.update(env.rewards)
        scores = np.array(env.scores)
        expected = {
            "relative": (scores.sum() - scores) / 3 - scores,
            "points": -scores,
            "win": (scores == scores.min()) / (scores == scores.min()).sum(),
        }[spec["reward"]]
        assert [from_rewards[agent] for agent in AGENTS] == pytest.approx(expected)
        assert [from_last[agent] for agent in AGENTS] == pytest.approx(expected)


@pytest.mark.parametrize("dense", [False, True])
def test_when_rewards_are_paid(dense):
    env, paid = started(rules="omnibus", reward="points", dense=dense), np.zeros(4)
    for _ in play_on(env, random.Random(1)):
        view = env.view("player_0")
        paid += [env.rewards.get(agent, 0) for agent in AGENTS]
        assert tuple(-paid) == (view.points if dense or view.hand_over else (0, 0, 0, 0))
        assert tuple(env.scores) == (view.points if view.hand_over else (0, 0, 0, 0))


def test_dense_rewards_from_mid_hand_still_sum_to_the_whole_hand():
    table = Table(seed=1)
    while sum(table.points) < 5:
        table.play(table.legal[-1])
    env = hearts_env.env(reward="points", dense=True)
    env.reset(seed=1, options={"hand_number": 0, "actions": table.actions})
    assert sum(reward for _, _, reward, _ in transcript(env)) == -sum(env.scores)


def test_any_seat_can_be_observed_at_any_step():
    env = started(rules="small", episode="game")
    for _ in play_on(env, random.Random(1)):
        for agent in AGENTS:
            seen = env.observe(agent)
            assert env.observation_space(agent).contains(seen)
            acts = agent == env.agent_selection and not env.terminations.get(agent, True)
            assert seen["action_mask"].any() == acts
    assert env.view("player_0").game_over


def test_observations_are_the_callers_own():
    env = started()
    env.last()[0]["observation"][:] = 9
    assert env.last()[0]["observation"].max() == 1


def test_a_game_starts_at_hand_0_and_passes_in_seat_order():
    env = started(episode="game")
    assert env.view("player_0").hand_number == 0
    assert [agent for agent, *_ in transcript(env, 12)] == [agent for agent in AGENTS for _ in range(3)]


@pytest.mark.parametrize(
    ("action", "error"),
    [("AS", IllegalMoveError), *((action, InvalidCardError) for action in (52, -1, 1.0, True, None, [0]))],
)
def test_a_refused_action_changes_nothing(action, error):
    env = started(rules=Rules(passing="none"))
    before = pickle.dumps(env)
    with pytest.raises(error):
        env.step(action)
    assert pickle.dumps(env) == before


@pytest.mark.parametrize("action", [0, np.int32(0), np.array(0), "2c"])
def test_forms_of_an_action(action):
    env = started(rules=Rules(passing="none"))
    env.step(action)
    assert [card for _, card in env.view("player_0").plays] == [0]


def test_calls_out_of_order():
    env = hearts_env.env()
    for call in (env.last, env.agent_iter, env.state, env.render, lambda: env.step(0)):
        with pytest.raises(HeartsError, match=r"call reset\(\) before"):
            call()
    env.reset(seed=1)
    with pytest.raises(HeartsError, match="there is no agent 'player_4'"):
        env.observe("player_4")
    transcript(env)
    for call in (env.last, lambda: env.step(None)):
        with pytest.raises(HeartsError, match="the episode is over"):
            call()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"reward": "win"}, 'needs episode="game"'),
        ({"reward": "point"}, "did you mean 'points'"),
        ({"episode": "round"}, "choose from hand, game"),
        ({"dense": "no"}, "dense must be True or False"),
        ({"render_mode": "rgb"}, "render_mode cannot be 'rgb'"),
    ],
)
def test_wrong_arguments(arguments, message):
    with pytest.raises(HeartsError, match=message):
        hearts_env.env(**arguments)
