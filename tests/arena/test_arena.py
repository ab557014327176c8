import collections
import random

import numpy as np
import pytest

import arena_bots
from hearts_agents import evaluate, load
from hearts_env import HeartsError, Tables, records


@pytest.mark.parametrize("options", [{"deals": 2000}, {"deals": 1000, "solo": True}, {"games": 300}])
def test_a_bots_margin_over_itself_is_zero_within_its_interval(options):
    result = evaluate("random", "random", **options)
    assert 0 < abs(result.margin) < result.ci95


@pytest.mark.parametrize("solo", [False, True])
def test_shared_deals_cancel_all_luck_between_twins(solo):
    result = evaluate("heuristic", "heuristic", games=20, solo=solo)
    assert result.margin == pytest.approx(0)
    assert result.win_share == pytest.approx(0.25 if solo else 0.5)
    assert result.mean_place == pytest.approx((2.5, 2.5))
    assert result.moons_conceded == (3 if solo else 1) * result.moons_shot


def test_swapping_the_bots_negates_the_margin():
    forth, back = evaluate("heuristic", "low", deals=100), evaluate("low", "heuristic", deals=100)
    assert forth.margin == -back.margin > 0
    assert forth.points_per_hand == back.points_per_hand[::-1]
    assert forth.moons_shot == back.moons_conceded


@pytest.mark.parametrize(("solo", "seats"), [(False, (2, 2)), (True, (1, 3))])
@pytest.mark.parametrize("length", [{"deals": 60}, {"games": 8}])
def test_the_result_agrees_with_the_recorded_hands(tmp_path, length, solo, seats):
    result = evaluate("low", "random", **length, rules="small", solo=solo, record=tmp_path / "hands.jsonl")
    points, moons, wins = collections.defaultdict(list), collections.Counter(), collections.Counter()
    for hand in records.read(tmp_path / "hands.jsonl"):
        end = hand.replay()
        for seat, player in enumerate(hand.players):
            points[player].append(hand.points[seat])
            moons[player] += end.shooter == seat
            wins[player] += (seat in end.winners) / max(len(end.winners), 1)
    assert result.seats == seats
    assert result.hands * seats[0] == len(points["low"])
    assert result.margin == pytest.approx(np.mean(points["random"]) - np.mean(points["low"]))
    assert (result.moons_shot, result.moons_conceded) == (moons["low"], moons["random"])
    if "games" in length:
        assert result.win_share == pytest.approx(wins["low"] / 8)


def test_each_deal_is_replayed_with_sides_swapped_and_seatings_meet_every_pass(tmp_path):
    evaluate("low", "random", deals=36, record=tmp_path / "hands.jsonl")
    hands = list(records.read(tmp_path / "hands.jsonl"))
    for first, second in zip(hands[::2], hands[1::2], strict=True):
        assert (first.hands, first.hand_number) == (second.hands, second.hand_number)
        assert all(one != other for one, other in zip(first.players, second.players, strict=True))
    assert len({hand.hands for hand in hands}) == 36
    met = collections.Counter((hand.players, hand.replay(0).pass_offset) for hand in hands)
    assert list(met.values()) == [3] * (6 * 4)


def test_the_seed_fixes_the_result():
    first, again, other = (
        evaluate("random", "low", deals=50, seed=seed) for seed in (2**64 - 1, 2**64 - 1, 0)
    )
    assert first == again
    assert first.margin != other.margin


def test_a_bot_on_the_global_generators_is_repeatable_and_leaves_them_as_they_were():
    bot, before = arena_bots.UsesGlobalChance(), random.getstate()
    first = evaluate(bot, "low", deals=6, rules="small")
    assert random.getstate() == before
    random.random(), np.random.random()  # noqa: NPY002
    assert evaluate(arena_bots.UsesGlobalChance, "low", deals=6, rules="small") == first


def test_the_callers_bot_is_not_reseeded():
    bot = load("random", seed=5)
    evaluate(bot, "low", deals=2)
    views = Tables(20, seed=0).views()
    assert bot.act_batch(views).tolist() == load("random", seed=5).act_batch(views).tolist()


def test_progress_rises_to_the_total():
    calls = []
    evaluate(arena_bots.Lowest, "low", deals=10, rules="small", progress=lambda *call: calls.append(call))
    assert calls == [(4, 10), (8, 10), (10, 10)]


@pytest.mark.parametrize(("games", "solo", "played"), [(1, False, 4), (7, False, 8), (9, True, 12)])
def test_games_are_rounded_up_to_whole_rounds(games, solo, played):
    assert evaluate("low", "random", games=games, solo=solo, rules={"target": 1}).games == played


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"deals": 10, "games": 10}, "not both"),
        ({"deals": 1}, "deals must be a whole number from 2 to 10,000,000"),
        ({"deals": 10**9}, "deals must be"),
        ({"games": 0}, "games must be"),
        ({"seed": -1}, "seed must be"),
        ({"jobs": 0}, "jobs must be"),
        ({"rules": "omnibuss"}, "did you mean 'omnibus'"),
        ({"record": "."}, "it is a folder"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(HeartsError, match=message):
        evaluate("low", "random", **options)
