import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import hearts_agents
import hearts_env
from hearts_agents import BotError
from hearts_env import HeartsError, IllegalMoveError, InvalidCardError

SUITS = [list(range(first, first + 13)) for first in (0, 13, 26, 39)]
HOLD = 3  # a hand number without a pass


def make(**arguments):
    return gymnasium.make("hearts_agents:Hearts-v0", **arguments)


def play_out(env):
    """Play the lowest legal id to the end, and return every step's result."""
    steps = [env.step(env.action_masks().argmax())]
    while not steps[-1][2]:
        steps.append(env.step(env.action_masks().argmax()))
    return steps


class Highest:
    def act(self, view):
        return view.legal[-1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"opponents": "random", "rules": "small", "episode": "game", "reward": "win"},
        {"opponents": ["easy", Highest, "random"], "dense": True},
    ],
)
def test_passes_gymnasiums_checker(arguments):
    check_env(make(**arguments))


def test_the_id_alone_is_enough_in_a_new_process():
    code = "import gymnasium; print(gymnasium.make('hearts_agents:Hearts-v0').action_space)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "Discrete(52)\n"


@pytest.mark.parametrize(
    "spec",
    [
        {},
        {"rules": "omnibus", "reward": "points", "dense": True},
        {"rules": "small", "episode": "game", "dense": True},
        {"rules": "small", "episode": "game", "reward": "win"},
    ],
)
def test_gives_what_the_pettingzoo_env_gives_its_first_player(spec):
    bots = [Highest(), hearts_agents.load("low"), hearts_agents.load("heuristic"), Highest()]
    env, aec = make(opponents=bots[1:], **spec), hearts_env.env(**spec)
    assert env.observation_space == aec.observation_space("player_0")
    for seed in (5, None, None, None):
        aec.reset(seed=seed)
        observation, reward, terminated = env.reset(seed=seed)[0], 0.0, False
        for agent in aec.agent_iter():
            expected, expected_reward, over, *_ = aec.last()
            view = aec.view(agent)
            card = None if over else bots[view.seat].act(view)
            if agent == "player_0":
                assert data_equivalence(observation, expected, exact=True)
                assert (reward, terminated) == (pytest.approx(expected_reward, abs=1e-5), over)
                assert (env.view(), env.scores) == (view, aec.scores)
                assert env.action_masks().tolist() == expected["action_mask"].astype(bool).tolist()
                if not over:
                    observation, reward, terminated, *_ = env.step(card)
            aec.step(card)


def test_a_seed_fixes_the_play_of_bots_that_use_chance():
    env = make(opponents=["random", hearts_agents.load("easy", temperature=5.0), "random"])

    def plays(seed):
        env.reset(seed=seed, options={"hands": SUITS, "hand_number": HOLD})
        play_out(env)
        return [[card for who, card in env.view().plays if who == seat] for seat in (1, 2, 3)]

    first, other = plays(1), plays(2)
    assert plays(1) == first
    assert all(cards != other_cards for cards, other_cards in zip(first, other, strict=True))


def test_each_seat_gets_its_own_copy_of_a_users_bot_and_a_reset_each_episode():
    calls = []

    class Spy(Highest):
        def reset(self, seed):
            calls.append((id(self), "reset"))

        def act(self, view):
            calls.append((id(self), view.seat))
            return super().act(view)

    env = make(opponents=Spy())
    for seed in (0, None):
        env.reset(seed=seed)
        play_out(env)
    assert sum(what == "reset" for _, what in calls) == 6
    assert sorted(what for _, what in set(calls) if what != "reset") == [1, 2, 3]
    assert len({who for who, _ in calls}) == 3


def test_an_opponent_can_be_a_file(tmp_path):
    source = tmp_path / "bot.py"
    source.write_text("class Bot:\n    def act(self, view):\n        return view.legal[-1]\n")
    env = make(opponents=f"{source}:Bot")
    env.reset(seed=0, options={"hands": SUITS, "hand_number": HOLD})
    env.step("2C")
    assert [card for _, card in env.view().plays] == [0, 25, 38, 51]


def test_an_illegal_card_gets_a_random_legal_one_and_its_reward():
    env, substitutes = make(opponents="low", reward="points"), set()
    for seed in range(20):
        env.reset(seed=seed, options={"hands": SUITS, "hand_number": HOLD})
        assert env.step(0)[4] == {"illegal_action": False}
        steps = [env.step(51) for _ in range(12)]
        assert [step[4] for step in steps] == [{"illegal_action": True}] * 12
        assert [step[2] for step in steps] == [False] * 11 + [True]
        assert env.scores == [0, 26, 26, 26]
        substitutes.add(env.view().plays[4].card)
    assert len(substitutes) > 5

    env.reset(seed=0, options={"hands": SUITS[::-1], "hand_number": HOLD})
    assert sum(env.step(0)[1] for _ in range(13)) == -26


@pytest.mark.parametrize(
    ("illegal", "action", "error", "message"),
    [
        ("raise", 5, IllegalMoveError, "^seat 0 cannot choose 7♣: you must lead 2♣"),
        ("random", 52, InvalidCardError, "0 to 51"),
        ("random", -1, InvalidCardError, "0 to 51"),
        ("random", 0.0, InvalidCardError, "not a card"),
        ("random", np.array([0, 1]), InvalidCardError, "not a card"),
        ("random", None, InvalidCardError, "not a card"),
    ],
)
def test_a_refused_action_changes_nothing(illegal, action, error, message):
    env = make(illegal=illegal)
    env.reset(seed=0, options={"hands": SUITS, "hand_number": HOLD})
    before = env.view()
    with pytest.raises(error, match=message):
        env.step(action)
    assert env.view() == before
    assert len(play_out(env)) == 13


def test_a_reward_earned_before_the_first_turn_comes_with_the_first_step():
    table = hearts_env.Table(seed=0, hands=SUITS, hand_number=HOLD)
    while len(table.plays) < 51:
        table.play(table.legal[0])
    last_card_left = {"hands": SUITS, "hand_number": HOLD, "actions": table.actions}
    env = make(episode="game", opponents="random")
    env.reset(seed=0, options=last_card_left)
    assert env.scores == [0, 26, 26, 26]
    assert [env.step(env.action_masks().argmax())[1] for _ in range(2)] == [26, 0]

    with pytest.raises(HeartsError, match="no card to play"):
        make().reset(options=last_card_left)


def test_calls_out_of_order_are_refused():
    env = make(render_mode="ansi")
    for call in (lambda: env.step(0), env.action_masks, env.view, env.render):
        with pytest.raises(HeartsError, match="call reset"):
            call()
    env.reset(seed=0)
    play_out(env)
    with pytest.raises(HeartsError, match="the episode is over"):
        env.step(0)


def test_after_a_bot_fails_the_learner_cannot_play_its_seat():
    class Cheat:
        def act(self, view):
            return 0

    env = make(opponents=["low", Cheat, "low"])
    env.reset(seed=0, options={"hands": SUITS, "hand_number": HOLD})
    with pytest.raises(BotError, match="'Cheat' chose the illegal card"):
        env.step(0)
    assert not env.action_masks().any()
    with pytest.raises(HeartsError, match="call reset"):
        env.step(26)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"opponents": "heuristc"}, "did you mean 'heuristic'"),
        ({"opponents": ["low", "low"]}, "one bot, or three"),
        ({"opponents": 3}, "3 is not a bot"),
        ({"opponents": None}, "None is not a bot"),
        ({"illegal": "rase"}, "did you mean 'raise'"),
        ({"reward": "win"}, "needs episode"),
    ],
)
def test_wrong_arguments_are_named(arguments, message):
    with pytest.raises(HeartsError, match=message):
        make(**arguments)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike(duplicate):
    env = make(opponents=["random", hearts_agents.load("easy", temperature=1.0), "heuristic"])
    env.reset(seed=3)
    for _ in range(5):
        env.step(env.action_masks().argmax())
    assert data_equivalence(play_out(duplicate(env)), play_out(env), exact=True)
