"""Payoffs of the user's: their unit, their cards and their games."""

import numpy as np
import pytest
import torch

from hearts_agents import evaluate, load
from hearts_env import HeartsError, Table, Tables
from hearts_env.engine import layout as at
from hearts_env.engine import row_of, rows_of
from hearts_training import Run, runner
from hearts_training.batch import positions
from hearts_training.config.loading import open_config
from hearts_training.experience.finished_hands import finished_hands
from hearts_training.experience.users_payoff import UsersPayoff, baseline_hands
from hearts_training.runs.starting import first_checkpoint
from tiny_runs import iteration_of, stored, tiny_learner, train_tiny

GAMES = open_config("quick", ["mix.games=1"])
TEN_OF_CLUBS = 8


@pytest.fixture(scope="module")
def game_hands():
    return baseline_hands(GAMES)


def fitted(name, rows):
    payoff = UsersPayoff(f"users_training:{name}")
    payoff.fit(rows, GAMES)
    return payoff


def learned_from(name, rows):
    return fitted(name, rows).account(rows, rows[:0], np.arange(0)).final


def test_a_payoffs_unit_and_origin_change_nothing_but_the_logged_payoff(tmp_path):
    settings = ["eval.times=1", "eval.deals=50", "eval.bots=low"]
    points, other = (
        train_tiny(tmp_path / name, f"train.payoff=users_training:{name}", *settings).part("policy/")
        for name in ("own_points", "own_points_in_other_units")
    )
    torch.testing.assert_close(points, other, atol=1e-4, rtol=0)
    points, other = (Run(folder).metrics()[-1] for folder in sorted(tmp_path.glob("own_*")))
    for name in ("charts/payoff", "payoff/low"):
        assert other[name] == pytest.approx(100 + points[name] / 64)
        assert -13 < points[name] < -4
    assert other["payoff_ci95/low"] == pytest.approx(points["payoff_ci95/low"] / 64)


def test_a_payoff_of_points_is_learned_as_points_even_in_games(game_hands):
    points = game_hands[:, at.POINTS : at.POINTS + 4]
    assert np.allclose(learned_from("own_points", game_hands), points.mean() - points, atol=1e-4)


def test_a_win_is_carried_back_to_the_hands_that_earn_it(game_hands):
    worth, points = learned_from("wins", game_hands), game_hands[:, at.POINTS : at.POINTS + 4]
    first = game_hands[:, at.TOTAL : at.TOTAL + 4].sum(axis=1) == points.sum(axis=1)
    lead = points.mean(axis=1, keepdims=True) - points
    assert np.corrcoef(worth[first].ravel(), lead[first].ravel())[0, 1] > 0.9
    assert 2 < worth[first].std() < worth.std() < 9


def test_a_learner_that_is_paid_only_for_wins_learns_to_win(tmp_path):
    settings = ["train.hands=3000", "ppo.minibatches=6", "network.card_width=32"]
    train_tiny(tmp_path, "train.payoff=users_training:wins", "mix.games=1", *settings)
    assert evaluate(tmp_path, "random", games=50).win_share > 0.8


def test_a_learner_sheds_the_one_card_that_it_is_charged_for(tmp_path):
    settings = ["train.hands=6000", "ppo.tables=256", "ppo.minibatches=8", "network.card_width=32"]
    train_tiny(tmp_path, "train.payoff=users_training:ten_of_clubs", "ppo.learning_rate=0.02", *settings)
    bot, tables, shed = load(tmp_path), Tables(500, seed=0), []
    while len(live := tables.unfinished()):
        views = tables.views(live)
        rows, cards = rows_of(views), bot.act_batch(views)
        is_safe = (rows[:, at.TRICK] != 0) & (rows[:, at.BEST_CARD] > TEN_OF_CLUBS)
        has_choice = views.masks()[:, TEN_OF_CLUBS] & (views.masks().sum(axis=1) > 1) != 0
        shed.extend(cards[is_safe & has_choice] == TEN_OF_CLUBS)
        tables.step(cards, live)
    assert len(shed) > 100
    assert np.mean(shed) > 0.9


@pytest.mark.parametrize(("name", "reads_cards"), [("ten_of_clubs", True), ("own_points", False)])
def test_only_a_payoff_that_reads_the_tricks_costs_the_merging(name, reads_cards):
    config = first_checkpoint(open_config("quick", [f"train.payoff=users_training:{name}"])).config
    assert (config.network.card_identity, config.train.merge_equivalent_cards) == (
        reads_cards,
        not reads_cards,
    )


def test_a_trained_policy_gains_the_cards_names_and_plays_as_before(tmp_path):
    payoff = "train.payoff=users_training:ten_of_clubs"
    train_tiny(tmp_path / "plain")
    with pytest.raises(HeartsError, match="tells apart cards that this run's network cannot"):
        runner.train(None, tmp_path / "plain", [payoff])
    later = train_tiny(
        tmp_path / "b", payoff, f"train.start_from={tmp_path / 'plain'}", "ppo.learning_rate=1e-12"
    )
    before, after = (load(tmp_path / name).probabilities(Table(seed=0).view()) for name in ("plain", "b"))
    assert later.config.network.card_identity
    assert after == pytest.approx(before, abs=1e-6)


def test_a_random_payoff_resumes(tmp_path):
    train_tiny(tmp_path, "train.payoff=users_training:noisy")
    assert runner.train(None, tmp_path, ["train.hands=320"]).hands == 320


def test_a_run_from_before_payoffs_were_scaled_goes_on_in_its_own_unit(tmp_path):
    unscaled = train_tiny(tmp_path, "train.payoff=users_training:own_points_in_other_units").without(
        "payoff/"
    )
    (tmp_path / "checkpoint.safetensors").write_bytes(unscaled.to_bytes())
    runner.train(None, tmp_path, ["train.hands=320"])
    assert stored(tmp_path).tensors["payoff/scale"] == 1


def test_a_payoff_may_pay_after_each_trick():
    learner = tiny_learner("train.payoff=users_training:each_trick", "train.merge_equivalent_cards=false")
    batch = iteration_of(learner).play(learner.policy)
    tricks = np.bitwise_count(positions(batch)[np.arange(len(batch)), at.TAKEN + batch.seat.numpy()]) / 4
    goes_on = (batch.next >= 0).numpy()
    rewards = batch.reward[goes_on].numpy()
    rewards /= rewards[rewards > 0].min()  # they are scaled to points
    assert rewards == pytest.approx((tricks[batch.next] - tricks)[goes_on], abs=1e-5)
    assert rewards.sum() > 100


@pytest.mark.parametrize("rules", ["standard", "small"])
def test_a_payoff_sees_the_tricks_in_order(rules):
    table = Table(rules, seed=1)
    while not table.hand_over:
        table.play(table.legal[-1])
    hands, count = finished_hands(row_of(table)[None]), len(table.view(0).plays) // 4
    for number, (seat, card) in enumerate(table.view(0).plays):
        assert hands.tricks[0, number // 4, seat] == card
        assert card in table.taken[hands.trick_winners[0, number // 4]]
    assert {*hands.tricks[0, count:].flat, *hands.trick_winners[0, count:]} <= {-1}
