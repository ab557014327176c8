import itertools
import random
from collections import Counter

import numba
import numpy as np
import pytest
from scipy.stats import chisquare

from hearts_agents import load, sample_hands, sample_tables
from hearts_agents.search import belief_features, sampling
from hearts_env import HeartsError, IllegalMoveError, Table, Views
from hearts_env.engine import from_rows, view_rows
from rigging import random_table


def as_hands(sample):
    return tuple(tuple(np.flatnonzero(cards).tolist()) for cards in sample)


def could_have_happened(table, hands):
    """Replay the plays on a table that was dealt `hands` and the played cards, without a pass."""
    rules = {**table.rules.to_dict(), "passing": "none"}
    deal = [[*hand, *(card for by, card in table.plays if by == seat)] for seat, hand in enumerate(hands)]
    twin = Table(rules, 0, hands=deal, dealer=table.dealer)
    try:
        for _, card in table.plays:
            twin.play(card)
    except IllegalMoveError:
        return False
    return twin.turn == table.turn


@pytest.mark.parametrize("weighted", [False, True])
def test_no_sample_gives_a_seat_a_suit_it_has_shown_out_of(weighted):
    rng, voids_met = random.Random(0), 0
    for seed in range(200):
        table = random_table(rng)
        samples = sample_hands(table.view(), 50, seed, weighted=weighted).reshape(50, 4, 4, 13)
        for index, (seat, card) in enumerate(table.plays):
            led = table.plays[index // 4 * 4].card // 13
            if card // 13 != led:
                voids_met += 1
                assert not samples[:, seat, led].any()
    assert voids_met > 500


def test_every_sample_fits_all_that_the_seat_knows():
    rng = random.Random(1)
    for seed in range(200):
        table = random_table(rng)
        view = table.view(rng.randrange(4))
        for hands in map(as_hands, sample_hands(view, 4, seed)):
            assert hands[view.seat] == view.hand
            if table.passing:
                assert sorted([*itertools.chain(*hands), *view.passed]) == sorted(
                    itertools.chain(*table.deal)
                )
                continue
            assert [len(hand) for hand in hands] == [len(hand) for hand in table.hands]
            still_held = set(view.passed) - {card for _, card in table.plays}
            assert still_held <= set(hands[(view.seat + view.pass_offset) % 4])
            assert could_have_happened(table, hands)


@pytest.mark.parametrize("seed", range(6))
def test_samples_are_uniform_over_exactly_the_possible_deals(seed):
    table = random_table(random.Random(seed), {"deck": "small", "passing": "none"}, moves=20)
    hidden = [card for hand in table.hands[1:] for card in hand]
    deals = {
        (table.hands[0], *(tuple(sorted(order[first : first + 2])) for first in (0, 2, 4)))
        for order in itertools.permutations(hidden)
    }
    possible = {hands for hands in deals if could_have_happened(table, hands)}
    counts = Counter(map(as_hands, sample_hands(table.view(0), 3000, seed)))
    assert set(counts) == possible
    assert len(possible) == 1 or chisquare(list(counts.values())).pvalue > 1e-3


def test_every_world_gives_the_viewer_its_own_view_back():
    rng = random.Random(2)
    for seed in range(100):
        view = random_table(rng).view()
        if not view.passing:
            worlds = sampling.WorldSampler(view, np.random.default_rng(seed), None).tables(3)
            assert list(from_rows(Views, view_rows(worlds, np.arange(3)))) == [view] * 3


def test_sampled_tables_are_real_positions_that_show_any_seat_its_view():
    rng, passes = random.Random(3), 0
    for seed in range(150):
        table = random_table(rng, moves=64 if seed % 30 == 0 else None)
        view, passes = table.view(rng.randrange(4)), passes + table.passing
        tables = sample_tables(view, 3, seed, weighted=bool(view.legal) and seed % 2 == 0)
        for sampled in map(tables.table, range(3)):
            assert sampled.view(view.seat) == view
            before = np.subtract(view.scores, view.points) if view.hand_over else view.scores
            start = {"hand_number": view.hand_number, "dealer": view.dealer, "scores": before}
            replay = Table(view.rules, 0, hands=sampled.deal, **start)
            for card in sampled.actions:
                replay.play(card)
            assert [replay.view(seat) for seat in range(4)] == [sampled.view(seat) for seat in range(4)]
        assert len({tables.table(index).seed for index in range(3)} - {table.seed}) == 3
    assert passes > 10


def test_sampled_tables_repeat_with_their_seed_and_play_on():
    view = Table(seed=1).view()
    tables, again, other = (sample_tables(view, 20, seed) for seed in (0, 0, 1))
    assert tables.table(5).deal == again.table(5).deal != other.table(5).deal
    while len(live := tables.unfinished()):
        tables.step(load("low").act_batch(tables.views(live)), live)
    assert set(tables.points.sum(axis=1)) <= {26, 78}


def test_weighted_samples_are_nearer_the_truth_but_rule_nothing_out():
    bot, errors = load("hard"), {True: 0, False: 0}
    for seed in range(30):
        table = Table(seed=seed, hand_number=seed)
        while len(table.plays) < 22:
            table.play(bot.act(table.view()))
        truth = np.array([np.isin(np.arange(52), hand) for hand in table.hands])
        chances = {way: sample_hands(table.view(), 3000, 0, weighted=way).mean(axis=0) for way in errors}
        for way in errors:
            errors[way] += np.square(chances[way] - truth).sum()
        assert np.array_equal(chances[True] > 0, chances[False] > 0)
    assert errors[True] < 0.9 * errors[False]


def test_the_belief_networks_inputs_fill_their_array_exactly():
    written = numba.njit(lambda row, out: belief_features.write_identity(row, 5, out))
    assert written(Table(seed=0).view()._row, np.zeros(512, np.int8)) == belief_features.BELIEF_FEATURES


@pytest.mark.parametrize(("view", "count"), [(Table(seed=0).view(), 0), (Table(seed=0), 5), (None, 5)])
def test_the_sampler_takes_a_view_and_a_count(view, count):
    with pytest.raises(HeartsError):
        sample_hands(view, count)
    with pytest.raises(HeartsError):
        sample_tables(view, count)
