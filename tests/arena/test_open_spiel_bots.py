import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms.evaluate_bots import evaluate_bots
from open_spiel.python.bots.policy import PolicyBot
from open_spiel.python.policy import UniformRandomPolicy

import arena_bots
from hearts_agents import evaluate, load
from hearts_agents.open_spiel import FromOpenSpiel, ToOpenSpiel
from hearts_env import HeartsError, Table

LOOSE = {"first_lead": "any_club", "breaking": "none", "first_trick_points": True, "jack_of_diamonds": True}


def ismcts(game, seed):
    return pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), 13.0, 2)


class Stateful(pyspiel.Bot):
    def restart(self):
        self.history = []

    def inform_action(self, state, player, action):
        assert player != 0
        self.history.append(action)

    def provides_force_action(self):
        return True

    def force_action(self, state, action):
        self.history.append(action)

    def step(self, state):
        assert self.history == state.history()
        return state.legal_actions()[0]


class Spy(pyspiel.Bot):
    def __init__(self, states):
        pyspiel.Bot.__init__(self)
        self.states = states

    def step(self, state):
        self.states.append(state.clone())
        return state.legal_actions()[0]


@pytest.mark.parametrize(
    "make",
    [
        ismcts,
        lambda game, seed: pyspiel.make_uniform_random_bot(0, seed),
        lambda game, seed: Stateful(),
        lambda game, seed: pyspiel.MCTSBot(
            game, pyspiel.RandomRolloutEvaluator(1, seed), 2, 3, 10, False, 0, False
        ),
        lambda game, seed: UniformRandomPolicy(game),
        lambda game, seed: pyspiel.UniformPolicy(),
        lambda game, seed: PolicyBot(0, np.random.RandomState(seed), UniformRandomPolicy(game)),
    ],
)
def test_each_kind_of_its_players_plays_every_seat_repeatably(make):
    bot = FromOpenSpiel(make)
    assert bot.act(view := Table(seed=1).view()) in view.legal
    first, again = (evaluate(bot, "low", deals=4, rules="open_spiel") for _ in range(2))
    assert first == again or make is ismcts  # its resampler has a generator of its own


@pytest.mark.parametrize(
    "rules", ["standard", "open_spiel", LOOSE, {"passing": "none", "queen_forced": False}]
)
def test_its_state_holds_what_the_view_does_and_other_hidden_cards(rules):
    rng, states, guessed = random.Random(0), [], []
    bot = FromOpenSpiel(lambda game, seed: Spy(states), seed=0)
    for number in range(8):
        table = Table(rules, number, hand_number=number)
        while not table.hand_over:
            view = table.view()
            bot.act(view)
            history = [13 * (action % 4) + action // 4 for action in states[-1].history()[1:]]
            assert (states[-1].current_player(), states[-1].history()[0]) == (0, view.pass_offset)
            assert states[-1].legal_actions() == sorted(4 * (card % 13) + card // 13 for card in view.legal)
            assert tuple(sorted(history[:52:4])) == table.deal[view.seat]
            assert history[len(history) - len(view.plays) :] == [play.card for play in view.plays]
            if len(view.plays) < 20:
                guessed.append(tuple(sorted(history[1:52:4])) == table.deal[(view.seat + 1) % 4])
            table.play(rng.choice(view.legal))
    assert not any(guessed)


def test_a_bot_plays_the_same_through_both_adapters():
    there_and_back = FromOpenSpiel(lambda game, seed: ToOpenSpiel("heuristic"))
    result = evaluate(there_and_back, "heuristic", deals=12, rules="open_spiel")
    assert not result.per_deal.any()


class Sure:
    """A policy that names only the action that it takes: by default its lowest."""

    def __init__(self, action=None):
        self.action = action

    def action_probabilities(self, state, player=0):
        return {state.legal_actions()[0] if self.action is None else self.action: 1.0}


def test_its_policy_bot_can_choose_the_two_of_clubs_among_other_cards():
    table = Table(seed=1)
    while 0 not in table.legal:
        table.play(table.legal[0])
    assert len(table.legal) > 1
    assert FromOpenSpiel(lambda game, seed: PolicyBot(0, np.random, Sure())).act(table.view()) == 0


@pytest.mark.parametrize("action", [-1, 52, 3.5, True])
@pytest.mark.parametrize("kind", ["bot", "policy"])
def test_a_number_that_is_no_card_is_not_shown_as_one(kind, action):
    class Fixed(Stateful):
        def step(self, state):
            return action

    bot = FromOpenSpiel(lambda game, seed: Fixed() if kind == "bot" else Sure(action))
    with pytest.raises(HeartsError, match=f"chose the action {action}, and cards are 0 to 51"):
        evaluate(bot, "low", deals=2)


def test_a_policys_odds_are_followed():
    class Skewed:
        def action_probabilities(self, state):
            return dict(zip(state.legal_actions(), np.float32([0.9, 0.1]), strict=False))

    bot, view = FromOpenSpiel(lambda game, seed: Skewed(), seed=0), Table(seed=1).view()
    counts = np.sort(np.bincount([bot.act(view) for _ in range(200)], minlength=52))
    assert counts[-3] == 0 < counts[-2] < 35


@pytest.mark.parametrize(
    "parameters", [{}, {"pass_cards": False, "jd_bonus": True, "can_lead_any_club": True}]
)
def test_our_bots_win_in_its_own_loops(parameters):
    game, rng = pyspiel.load_game("hearts", parameters), np.random.RandomState(0)
    ours = ToOpenSpiel(load("hard"), seed=0)
    bots = [ours, pyspiel.make_uniform_random_bot(1, 1), ours, pyspiel.make_uniform_random_bot(3, 3)]
    returns = [pyspiel.evaluate_bots(game.new_initial_state(), bots, seed) for seed in range(10)]
    returns += [evaluate_bots(game.new_initial_state(), bots, rng) for _ in range(10)]
    assert np.mean(returns, axis=0) @ [1, -1, 1, -1] > 8


def test_each_player_gets_its_own_instance_reset_once_a_hand_and_closed():
    log = []

    class Diarist(arena_bots.Lowest):
        def reset(self, seed):
            log.append(seats := set())
            self.seats = seats

        def act(self, view):
            self.seats.add(view.seat)
            return super().act(view)

        def close(self):
            self.seats.add("closed")

    bot, game = ToOpenSpiel(Diarist), pyspiel.load_game("hearts")
    for seed in range(2):
        pyspiel.evaluate_bots(game.new_initial_state(), [bot] * 4, seed)
    bot.close()
    assert list(map(len, log)) == [1] * 4 + [2] * 4


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: evaluate(FromOpenSpiel(ismcts), "low", rules="small"), "no counterpart of deck"),
        (lambda: FromOpenSpiel(pyspiel.make_uniform_random_bot(0, 0)), "give a function"),
        (lambda: evaluate(FromOpenSpiel(lambda game, seed: None), "low"), "neither step"),
        (lambda: FromOpenSpiel(ismcts).act(Table(seed=0).view(1)), "out of turn"),
        (
            lambda: ToOpenSpiel("low").step(pyspiel.load_game("kuhn_poker").new_initial_state()),
            "not kuhn_poker",
        ),
        (lambda: ToOpenSpiel("low").step(pyspiel.load_game("hearts").new_initial_state()), "no player"),
    ],
)
def test_misuse_is_named(misuse, message):
    with pytest.raises(HeartsError, match=message):
        misuse()
