import itertools
import random

import numpy as np
import pytest

from hearts_agents.value.game_payoff import game_payoffs
from hearts_agents.value.game_value import game_values
from hearts_env import Table
from rigging import random_rules, random_table


def values(rules, scores):
    chances, places = np.empty((2, 1, 4), np.float32)
    game_values(Table(rules, 0, scores=scores)._row[None], chances, places)
    return chances[0], places[0]


def payoffs(table, seat=0):
    out = np.empty((1, 4), np.float32)
    game_payoffs(table._row[None], np.array([seat]), out)
    return out[0]


def played_out(table):
    while not table.hand_over:
        table.play(table.legal[0])
    return table


def test_values_add_up_and_follow_the_totals_whatever_the_seats():
    rng = random.Random(0)
    for _ in range(60):
        rules = random_rules(rng, target=rng.choice([1, 30, 100, 1000]))
        scores = np.array([rng.choice([5, rng.randrange(-60, rules.target + 20)]) for _ in range(4)])
        chances, places = values(rules, scores)
        assert (chances.sum(), places.sum()) == pytest.approx((1, 10))
        for a, b in itertools.permutations(range(4), 2):
            assert scores[a] > scores[b] or (chances[a] >= chances[b] and places[a] <= places[b])
        order = rng.sample(range(4), 4)
        assert np.array_equal(values(rules, scores[order]), (chances[order], places[order]))


def test_the_end_of_a_game_is_exact_under_each_rule():
    assert np.array_equal(values("standard", [100, 40, 60, 60]), [[0, 1, 0, 0], [4, 1, 2.5, 2.5]])
    assert np.array_equal(values({"ties": "share"}, [100, 40, 40, 41]), [[0, 0.5, 0.5, 0], [4, 1.5, 1.5, 3]])
    assert 0.2 < values("standard", [100, 40, 40, 41])[0][3] < 0.4  # a tie plays on
    assert 0.5 < values({"end": "exceed"}, [100, 40, 60, 60])[0][1] < 0.95


def test_a_lead_is_worth_more_the_nearer_the_end_and_less_with_more_luck():
    leads = [values({"target": target}, [30, 40, 45, 60])[0][0] for target in (1000, 200, 100, 61)]
    assert 0.25 < leads[0] < leads[1] < leads[2] < leads[3] < 0.8
    assert values("omnibus", [30, 40, 45, 60])[0][0] < leads[2]


def test_a_lone_hand_is_paid_its_points_and_a_second_hand_nearly():
    lone, second = played_out(Table(seed=4)), played_out(Table(seed=4, scores=[6, 6, 7, 7]))
    lead = np.mean(lone.points) - lone.points
    assert payoffs(lone) == pytest.approx(lead)
    assert payoffs(second) == pytest.approx(lead, abs=0.3 * np.abs(lead).max())
    assert payoffs(second, seat=3) == pytest.approx(np.roll(payoffs(second), 1))


def test_winning_outweighs_points_and_a_seat_with_no_hope_still_minds_them():
    points = np.array(played_out(Table(seed=4)).points)
    worst, best = points.argmax(), points.argmin()
    scores = np.full(4, 99)
    scores[worst] = 100 - points[worst] + points[best] - 2
    table = played_out(Table(seed=4, scores=scores))
    assert table.winners == (worst,)
    assert payoffs(table)[worst] > 0 > payoffs(table)[best]
    hopeless = played_out(
        Table(seed=4, scores=[99 * (seat == worst) - 200 * (seat != worst) for seat in range(4)])
    )
    assert payoffs(hopeless)[worst] == pytest.approx(points.mean() - points[worst], rel=0.01)


def test_no_seats_payoff_vanishes_or_explodes():
    rng = random.Random(1)
    assert not payoffs(random_table(rng, moves=0)).any()
    sizes = np.abs([payoffs(random_table(rng, moves=64)) for _ in range(300)])
    assert 2 < np.median(sizes) < 10
    assert sizes.max() < 150
