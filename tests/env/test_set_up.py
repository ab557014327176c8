"""Positions given through `reset(options=...)`."""

import itertools
import pickle
import random

import numpy as np
import pytest

import hearts_env
from hearts_env import HeartsError, Table
from hearts_env.cards import card_names
from rigging import random_table

SUITS = [list(range(13 * suit, 13 * suit + 13)) for suit in range(4)]
WHOLE_HAND = [card for trick in zip(*SUITS, strict=True) for card in trick]


@pytest.mark.parametrize(
    "hands",
    [
        SUITS,
        np.array(SUITS),
        [card_names(hand) for hand in SUITS],
        [card_names(hand, symbols=False).lower().replace(" ", ", ") for hand in SUITS],
    ],
    ids=["ids", "array", "symbols", "commas"],
)
def test_every_option_at_once(hands):
    env = hearts_env.env(episode="game")
    set_up = {"hand_number": 3, "dealer": 2, "scores": [1, -2, 3, 4], "actions": ["2C", 13]}
    env.reset(options={"hands": hands, **set_up})
    view = env.view(env.agent_selection)
    assert (view.seat, view.dealer, view.hand_number, view.scores) == (2, 2, 3, (1, -2, 3, 4))
    assert (view.hand, view.plays) == (tuple(SUITS[2]), ((0, 0), (1, 13)))


def test_a_tables_deal_and_actions_rebuild_it():
    rng = random.Random(1)
    for _ in range(100):
        table = random_table(rng)
        env = hearts_env.env(table.rules)
        set_up = {name: getattr(table, name) for name in ("hand_number", "dealer", "scores", "actions")}
        env.reset(options={"hands": table.deal, **set_up})
        assert [env.view(agent) for agent in env.agents] == [table.view(seat) for seat in range(4)]


def test_in_a_game_actions_may_run_into_the_seeds_next_hand():
    env = hearts_env.env(episode="game")
    env.reset(seed=9, options={"hands": SUITS, "hand_number": 3, "actions": WHOLE_HAND})
    assert env.scores == [0, 26, 26, 26]
    assert env.view("player_0").hand == Table(seed=9, hand_number=4).hands[0]


def test_options_last_for_one_episode():
    env = hearts_env.env()
    env.reset(seed=1, options={"hands": SUITS, "scores": [9, 9, 9, 9]})
    env.reset(seed=1)
    assert (env.view("player_0").hand, env.scores) == (Table(seed=1, hand_number=None).hands[0], [0] * 4)


def test_a_misspelt_option_warns_and_a_foreign_one_does_not(recwarn):
    hearts_env.env().reset(options={"options": 1, 2: 3})
    assert not recwarn
    with pytest.warns(UserWarning, match="did you mean 'hands'"):
        hearts_env.env().reset(options={"hand": SUITS})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hands": [[49, *SUITS[0][1:]], *SUITS[1:]]}, "duplicate card: Q♠"),
        ({"hands": [[0] * 13, *SUITS[1:]]}, "duplicate card: 2♣"),
        ({"hands": [SUITS[0][1:], *SUITS[1:]]}, "gives seat 0 12 cards, not 13"),
        ({"hands": [[52], *SUITS[1:]]}, "52 is not a card"),
        ({"hands": np.array(SUITS, float)}, "is not a card"),
        ({"hands": SUITS[:3]}, "hands must be a list of four"),
        ({"hands": [1, 2, 3, 4]}, "a hand must be a list of cards"),
        ({"dealer": 4}, "dealer must be a whole number from 0 to 3"),
        ({"hand_number": -1}, "hand_number must be a whole number"),
        ({"scores": [0, 0, 0, 10**30]}, "a score must be a whole number"),
        ({"scores": {1, 2, 3, 4}}, "scores must be a list of four"),
        ({"scores": np.array(4)}, "scores must be a list of four"),
        ({"scores": itertools.repeat(0)}, "scores must be a list of four"),
        ({"actions": np.array(4)}, "actions must be a list of cards"),
        ({"hands": SUITS, "hand_number": 3, "actions": ["3C"]}, "you must lead 2♣"),
        ({"hands": SUITS, "hand_number": 3, "actions": WHOLE_HAND}, "leave at least one card"),
        (["hands"], "options must be a dict"),
    ],
)
def test_a_bad_set_up_is_named_and_leaves_the_episode_alone(options, message):
    env = hearts_env.env()
    env.reset(seed=1)
    before = pickle.dumps(env)
    with pytest.raises(HeartsError, match=message):
        env.reset(options=options)
    assert pickle.dumps(env) == before


def test_the_small_deck_refuses_low_cards():
    with pytest.raises(HeartsError, match="2♣, which is not in the small deck"):
        Table("small", hands=[hand[:7] for hand in SUITS])
