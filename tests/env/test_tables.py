"""Batches: equal to single tables, and strict about their input."""

import copy
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.stats import chisquare

import hearts_env
from hearts_env import HeartsError, IllegalMoveError, Rules, Table, Tables, View, Views
from oracle import Oracle
from rigging import random_rules


def first_legal(tables, which=None):
    return tables.views(which).masks().argmax(axis=1)


def assert_same_sight(tables, index, env):
    turn = int(tables.turn[index])
    for seat, batched in ((turn, tables.observe()), (2, tables.observe([2] * len(tables)))):
        for key, array in env.observe(f"player_{seat}").items():
            assert array.tobytes() == batched[key][index].tobytes()
    assert tables.views()[index] == env.view(f"player_{turn}")
    assert tables.state()[index].tobytes() == env.state().tobytes()
    assert tables.scores[index].tolist() == env.scores


@pytest.mark.parametrize(
    ("episode", "reward", "dense"),
    [
        ("hand", "relative", False),
        ("hand", "points", True),
        ("game", "relative", True),
        ("game", "points", False),
        ("game", "win", False),
    ],
)
def test_a_batch_plays_as_single_environments_do(episode, reward, dense):
    rng, spec = random.Random(episode + reward), {"episode": episode, "reward": reward, "dense": dense}
    rules, episodes = random_rules(rng, target=26), 0
    tables, envs = Tables(5, rules, seed=1, **spec), [hearts_env.env(rules, **spec) for _ in range(5)]
    for index, env in enumerate(envs):
        env.reset(seed=tables.table(index).seed)
    while episodes < 10:
        which = sorted(rng.sample(range(5), rng.randint(1, 5)))
        cards = [rng.choice(view.legal) for view in tables.views(which)]
        rewards, ended = tables.step(cards, which)
        for index, card, paid, is_over in zip(which, cards, rewards, ended, strict=True):
            env = envs[index]
            env.step(card)
            assert paid.tolist() == np.float32(list(env.rewards.values())).tolist()
            assert is_over == env.terminations["player_0"] == (index not in tables.unfinished())
            assert_same_sight(tables, index, env)
            if is_over or rng.random() < 0.002:
                tables.restart([index])
                env.reset()
                episodes += is_over


def test_views_observe_as_their_tables_do():
    tables = Tables(6, seed=1)
    for _ in range(21):
        tables.step(first_legal(tables))
    views = Views.of(tables.table(index).view() for index in range(6))
    assert list(views) == list(tables.views())
    assert views.seats.tolist() == tables.turn.tolist()
    assert pickle.dumps(views.observe()) == pickle.dumps(tables.observe())
    assert Views.of([]).masks().shape == (0, 52)


def test_reset_takes_a_seed_and_a_hand_number_for_each_table():
    tables, seeds = Tables(3), [5, 2**64 - 1, 5]
    for given in (seeds, np.array(seeds, np.uint64)):
        tables.reset(given, hand_numbers=[0, 1, 2])
        for index, seed in enumerate(seeds):
            assert tables.table(index).hands == Table(seed=seed, hand_number=index).hands


def test_random_play_is_legal_and_uniform():
    tables = Tables(1300, seed=1)
    tables.reset([7] * 1300, hand_numbers=[0] * 1300)
    tables.play_out_randomly(1)
    assert not len(tables.unfinished())
    for table in map(tables.table, range(40)):
        model = Oracle(table.rules, table.deal, table.dealer)
        for card in table.actions:
            model.play(card)
        assert model.points == list(table.points)
    passes = [card for index in range(1300) for card in tables.table(index).passes[0]]
    counts = np.bincount(passes, minlength=52)[list(Table(seed=7).hands[0])]
    assert chisquare(counts).pvalue > 0.001


def test_random_play_finishes_whole_games():
    tables = Tables(50, episode="game", seed=1)
    tables.play_out_randomly(1)
    assert all(tables.table(index).game_over for index in range(50))
    assert (tables.scores.max(axis=1) >= 100).all()


def test_copies_and_threads_play_alike():
    def played(tables):
        while len(which := tables.unfinished()):
            tables.step(first_legal(tables, which), which)
        return tables.points.tolist()

    tables = Tables(500, seed=1)
    tables.step(first_legal(tables))
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(played, [copy.deepcopy(tables), pickle.loads(pickle.dumps(tables))]))
    assert results == [played(tables)] * 2


def test_what_is_returned_is_the_callers_own():
    tables = Tables(2, seed=1)
    before = pickle.dumps(tables)
    for array in (tables.turn, tables.points, tables.scores, tables.unfinished(), tables.views().seats):
        array += 1
    table = tables.table(0)
    table.play(table.legal[0])
    assert pickle.dumps(tables) == before


def unaligned(cards):
    return np.frombuffer(bytearray(b"\0" + cards.tobytes()), np.int64, offset=1)


@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        lambda cards: cards.astype(np.uint8),
        lambda cards: cards.astype(">i8"),
        lambda cards: cards.repeat(2)[::2],
        lambda cards: np.frombuffer(cards.tobytes(), np.int64),
        unaligned,
    ],
    ids=["list", "uint8", "big-endian", "strided", "read-only", "unaligned"],
)
def test_any_array_of_integers_will_do(form):
    tables = Tables(3, seed=1)
    expected, cards = copy.deepcopy(tables), first_legal(tables)
    expected.step(cards)
    tables.step(form(cards))
    assert list(tables.views()) == list(expected.views())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda tables: tables.step([0, 0, 52]), "table 2: action 52 is out of range"),
        (lambda tables: tables.step([0, -64, 0]), "table 1: action -64 is out of range"),
        (lambda tables: tables.step(np.array([0, 0, 2**64 - 1], np.uint64)), "table 2: .* out of range"),
        (lambda tables: tables.step([0, 49], [0, 2]), "table 2: seat . cannot choose Q♠: you"),
        (lambda tables: tables.step([0, 0]), r"cards must have shape \(3,\), not shape \(2,\)"),
        (lambda tables: tables.step([[0], [0], [0]]), r"not shape \(3, 1\)"),
        (lambda tables: tables.step(0), r"not shape \(\)"),
        (lambda tables: tables.step([0, [0], 0]), "cards must be a flat array"),
        (lambda tables: tables.step(np.zeros(3)), "must be integers, not dtype float64"),
        (lambda tables: tables.step([False] * 3), "must be integers, not dtype bool"),
        (lambda tables: tables.step([0, None, 2**70]), "must be integers, not dtype object"),
        (lambda tables: tables.step([0, 0], [1, 1]), "in rising order, each once"),
        (lambda tables: tables.step([0], [-1]), "tables from 0 to 2"),
        (lambda tables: tables.restart([3]), "tables from 0 to 2"),
        (lambda tables: tables.restart([True, False, True]), "which must be integers"),
        (lambda tables: tables.views([0, 9, 1]), "in rising order"),
        (lambda tables: tables.observe([0, 0, 4]), "seats must lie from 0 to 3"),
        (lambda tables: tables.observe([0]), "seats must have shape"),
        (lambda tables: tables.reset([1, 2]), "seeds must have shape"),
        (lambda tables: tables.reset(1, hand_numbers=[0, -1, 0]), "hand_numbers must lie from 0"),
        (lambda tables: tables.table(3), "index must be a whole number from 0 to 2"),
        (lambda tables: tables.table(0).view(-1), "seat must be a whole number from 0 to 3"),
        (lambda tables: tables.play_out_randomly(0.5), "seed must be a whole number"),
        (lambda tables: Views.of([tables.table(0)]), "expected a hearts_env.View"),
    ],
)
def test_bad_input_is_named_and_changes_no_table(call, message):
    tables = Tables(3, Rules(passing="none"), seed=1)
    before = pickle.dumps(tables)
    with pytest.raises(HeartsError, match=message):
        call(tables)
    assert pickle.dumps(tables) == before


def test_a_finished_table_takes_no_card():
    tables = Tables(2, seed=1)
    tables.play_out_randomly(1)
    with pytest.raises(IllegalMoveError, match=r"table 0: .* the hand is over"):
        tables.step([0, 0])
    assert tables.step([], tables.unfinished())[0].shape == (0, 4)


@pytest.mark.parametrize("count", [0, 1_000_001, 2.0])
def test_the_number_of_tables_is_limited(count):
    with pytest.raises(HeartsError, match="from 1 to 1,000,000"):
        Tables(count)


def test_views_cannot_be_built_by_hand():
    row = Table(seed=1).view()._row
    for build in (lambda: View(row), lambda: Views(row[None]), lambda: View([1]), lambda: Views(row)):
        with pytest.raises(HeartsError, match="cannot be built by hand"):
            build()


def test_taken_is_each_tables_own():
    tables = Tables(5, seed=0)
    for _ in range(41):
        tables.step(tables.views().masks().argmax(axis=1))
    for index, seats in enumerate(tables.taken):
        taken = [sorted(cards) for cards in tables.table(index).taken]
        assert [np.flatnonzero(seat).tolist() for seat in seats] == taken
    assert tables.taken.any()
