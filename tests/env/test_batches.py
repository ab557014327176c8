"""Batches made from positions, arrays that the caller owns, and NumPy's integers as arguments."""

import random

import numpy as np
import pytest

from hearts_env import OBSERVATION_SIZE, HeartsError, Table, Tables
from rigging import random_table


def test_a_batch_goes_on_from_copies_of_any_positions():
    rng = random.Random(0)
    singles = [random_table(rng, "omnibus", rng.choice([None, None, 64])) for _ in range(40)]
    before = [table.to_dict() for table in singles]
    tables = Tables.of(iter(singles))
    assert [tables.table(index).to_dict() for index in range(40)] == before
    while len(which := tables.unfinished()):
        tables.step(tables.views(which).masks().argmax(axis=1), which)
    assert [table.to_dict() for table in singles] == before
    for table in singles:
        while table.legal:
            table.play(table.legal[0])
    assert tables.points.tolist() == [list(table.points) for table in singles]
    assert not tables.truncated.any()


def test_a_batch_of_games_deals_on_between_hands():
    table = Table(seed=0)
    while table.legal:
        table.play(table.legal[0])
    tables = Tables.of([table], episode="game")
    table.next_hand()
    assert tables.table(0).to_dict() == table.to_dict()


def test_a_wrong_batch_is_refused():
    table = Table(seed=0)
    for given, message in [
        ([], "number of tables must be"),
        ([table, table.view()], "expected a hearts_env.Table, not <View"),
        ([table, table, Table("small")], "table 0 has standard and table 2 has small"),
        (None, "not None"),
    ]:
        with pytest.raises(HeartsError, match=message):
            Tables.of(given)


@pytest.mark.parametrize("dtype", [np.int8, np.bool_])
def test_observe_fills_the_callers_arrays(dtype):
    tables = Tables(5, seed=0)
    store = {
        "observation": np.full((3, 5, OBSERVATION_SIZE), 7, np.float32),
        "action_mask": np.ones((3, 5, 52), dtype),
    }
    out = {name: steps[1] for name, steps in store.items()}
    assert tables.observe([0, 1, 2, 3, 0], out=out) is out
    for name, wanted in tables.observe([0, 1, 2, 3, 0]).items():
        assert np.array_equal(store[name][1], wanted)
    assert (store["observation"][::2] == 7).all()


@pytest.mark.parametrize(
    ("mask", "message"),
    [
        (None, "NumPy array as 'action_mask'"),
        (np.zeros((4, 52), np.int8), r"of shape \(5, 52\), not int8 of shape \(4, 52\)"),
        (np.zeros((5, 52)), "not float64"),
        (np.zeros((5, 104), np.int8)[:, ::2], "C-contiguous"),
        (np.frombuffer(bytes(5 * 52), np.int8).reshape(5, 52), "writable"),
    ],
)
def test_arrays_that_cannot_be_filled_are_refused(mask, message):
    with pytest.raises(HeartsError, match=message):
        Tables(5).observe(
            out={"observation": np.zeros((5, OBSERVATION_SIZE), np.float32), "action_mask": mask}
        )


def test_none_among_seeds_goes_on_with_that_tables_stream():
    tables, twin = Tables(2, seed=0), Tables(2, seed=0)
    tables.reset([5, None])
    twin.restart()
    assert [tables.table(index).seed for index in range(2)] == [5, twin.table(1).seed]


@pytest.mark.parametrize("kind", [np.uint64, np.uint8, np.int8, np.int32, int])
def test_any_kind_of_integer_plays_alike(kind):
    def played(kind):
        tables = Tables(kind(100), {"target": kind(30)}, episode="game", seed=kind(1))
        tables.reset(np.arange(100).astype(kind), hand_numbers=np.full(100, 127, kind))
        which = np.array([1, 99], kind)
        tables.restart(which)
        tables.step(tables.views(which).masks().argmax(axis=1).astype(kind), which)
        seen = tables.observe(np.ones(100, kind))["observation"].tobytes(), tables.views()[kind(99)]
        tables.play_out_randomly(kind(2))
        table = Table(seed=kind(3), hand_number=kind(127), dealer=kind(2), scores=[kind(100)] * 4)
        table.play(kind(table.legal[0]))
        return seen, tables.table(kind(99)).to_dict(), table.view(kind(3))

    assert played(kind) == played(np.int64)
