import random
from pathlib import Path

import numba
import numpy as np
import pytest

import hearts_agents
from hearts_agents import evaluate, load
from hearts_agents.networks import suits_v1
from hearts_agents.value import payoff
from hearts_env import HeartsError, Table, Views
from redealing import redealt
from rigging import random_table

BOTS = ("random", "low", "heuristic", "easy", "normal", "hard", "pimc", "expert")


def cheap(name, seed=0):
    return load(name, seed, samples=4 if name in BOTS[6:] else None)


def position(hands, plays, rules=None, scores=None):
    table = Table({"passing": "none", **(rules or {})}, 0, hands=hands, scores=scores)
    for card in plays.split():
        table.play(card)
    return table


@pytest.mark.parametrize("name", BOTS)
def test_every_bot_answers_a_forced_move(name):
    opening, last_card = (
        Table(seed=0, hand_number=3),
        random_table(random.Random(0), {"passing": "none"}, moves=51),
    )
    for table in (opening, last_card):
        assert (cheap(name).act(table.view()),) == table.legal


@pytest.mark.parametrize("name", BOTS)
def test_choices_are_legal_and_blind_to_hidden_cards_under_any_rules(name):
    rng, passes = random.Random(1), 0
    for seed in range(40):
        table = random_table(rng)
        passes += table.passing
        card = cheap(name, seed).act(table.view())
        assert card in table.legal
        assert cheap(name, seed).act(redealt(table, table.turn, rng).view(table.turn)) == card
    assert passes


@pytest.mark.parametrize("name", BOTS[1:])
def test_a_batch_gets_the_choices_of_its_views(name):
    rng, bot = random.Random(2), cheap(name)
    views = [random_table(rng).view() for _ in range(12)]
    assert bot.act_batch(Views.of(views)).tolist() == [bot.act(view) for view in views]


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_refuses_to_act_out_of_turn(name):
    with pytest.raises(HeartsError, match="out of turn"):
        cheap(name).act(Table(seed=0).view(2))


@pytest.mark.parametrize(("rules", "gap"), [("standard", 1), ("omnibus", 1), ("small", 0.4)])
@pytest.mark.parametrize("pair", [("easy", "random"), ("normal", "easy"), ("hard", "normal")], ids="-".join)
def test_each_level_beats_the_one_below(pair, rules, gap):
    assert evaluate(*pair, deals=500, rules=rules).margin > gap


def test_level_names_stand_for_fixed_weights_that_stay_small():
    assert [load(level).name for level in BOTS[3:6]] == ["easy-v1", "normal-v3", "hard-v2"]
    assert load(" Expert ").name == "expert-v2"
    weights = Path(hearts_agents.__file__).with_name("weights")
    assert sum(path.stat().st_size for path in weights.iterdir()) < 15_000_000


def test_normal_counts_no_cards_and_hard_does():
    low, high = "2C 3C 4C 5C", "2C QC KC AC"
    rest = [
        "6C 7C 2D 3D 4D 5D 6D 2H 3H 4H 2S 3S",
        "7D 8D 9D 5H 6H 7H 4S 5S 6S 7S",
        "10D JD 8H 9H 10H 8S 9S 10S JS",
    ]
    last = "JC QD KD AD JH QH KH AH QS KS AS"
    views = []
    for trick, spare in ((low, high), (high, low)):
        played, held = trick.split(), spare.split()
        hands = [
            f"{played[3]} {rest[0]}",
            f"{played[0]} {held[1]} 8C {rest[1]}",
            f"{played[1]} {held[2]} 9C 10C {rest[2]}",
            f"{played[2]} {held[3]} {last}",
        ]
        views.append(position(hands, trick).view())
    assert views[0].hand == views[1].hand
    assert np.array_equal(*map(load("normal").probabilities, views))
    assert not np.allclose(*map(load("hard").probabilities, views), atol=1e-4)


def test_a_temperature_draws_cards_at_their_probabilities():
    bot, view = load("hard", 0, temperature=3.0), Table(seed=5).view()
    probabilities = bot.probabilities(view)
    assert np.flatnonzero(probabilities).tolist() == list(view.legal)
    drawn = np.bincount(bot.act_batch(Views.of([view] * 3000)), minlength=52) / 3000
    assert drawn == pytest.approx(probabilities, abs=0.03)
    assert load("hard").act(view) == probabilities.argmax()


def test_features_fill_their_arrays_exactly():
    @numba.njit
    def written(row, out):
        return (
            suits_v1.write_table(row, out),
            suits_v1.write_suit(row, 3, out),
            suits_v1.write_card(row, 7, out),
        )

    rng, sizes = random.Random(3), (suits_v1.TABLE_FEATURES, suits_v1.SUIT_FEATURES, suits_v1.CARD_FEATURES)
    assert {written(random_table(rng).view()._row, np.zeros(512, np.int8)) for _ in range(200)} == {sizes}


def test_the_totals_matter_only_near_the_end_of_a_game():
    def payoffs(scores):
        table = Table("standard", 4, scores=scores)
        while not table.hand_over:
            table.play(table.legal[0])
        out = np.empty((1, 4), np.float32)
        payoff.payoffs(table._row[None], np.zeros(1, np.int64), out)
        return np.array(table.points), out[0]

    points, early = payoffs([20, 0, 10, 30])
    assert early == pytest.approx(points.mean() - points)
    worst = points.argmax()
    _, late = payoffs([0 if seat == worst else 99 for seat in range(4)])
    assert late.sum() == pytest.approx(0, abs=1e-4)
    assert late.argmax() == worst  # it took the most points, and still won the game
