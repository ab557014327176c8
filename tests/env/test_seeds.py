"""Saves and records name a deal by its seed, so the stored deals must never change."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import chisquare

from hearts_env import HeartsError, Rules, Table, Tables, parse_card

STORED = json.loads((Path(__file__).parents[1] / "samples" / "deals-v1.json").read_text())


@pytest.mark.parametrize("deal", STORED["deals"], ids=lambda deal: f"{deal['deck']}-{deal['seed']}")
def test_stored_deals(deal):
    table = Table(Rules(deck=deal["deck"]), deal["seed"], hand_number=deal["hand_number"])
    assert table.hands == tuple(tuple(map(parse_card, hand.split())) for hand in deal["hands"])
    assert (table.dealer, table.seed) == (deal["dealer"], deal["seed"])


@pytest.mark.parametrize("stored", STORED["seeds"], ids=lambda stored: str(stored["seed"]))
def test_stored_seeds(stored):
    assert Table(seed=stored["seed"], hand_number=None).hand_number == stored["lone_hand_number"]
    tables = Tables(3, seed=stored["seed"])
    assert [tables.table(index).seed for index in range(3)] == stored["table_seeds"]
    tables.reset([stored["seed"], 1, 2])
    tables.restart()
    assert tables.table(0).seed == stored["next_seed"]


def test_a_games_deals_do_not_depend_on_the_play():
    for pick in (0, -1):
        table = Table(seed=5)
        while not table.hand_over:
            table.play(table.legal[pick])
        table.next_hand()
        assert table.hands == Table(seed=5, hand_number=1).hands


@pytest.mark.parametrize("deck", ["classic", "small"])
def test_deals_are_uniform(deck):
    tables = Tables(8000, Rules(deck=deck), seed=1)
    held = tables.state()[:, 556 : 556 + 208].reshape(-1, 4, 52)
    held = held[:, :, held.any(axis=(0, 1))]
    cards = held.shape[2]
    assert (held.sum(axis=1) == 1).all()
    assert (held.sum(axis=2) == cards // 4).all()
    assert chisquare(held.sum(axis=0, dtype=float).ravel(), ddof=cards - 1).pvalue > 0.001
    # Cards that share random bits must not keep company more than others do.
    together = sum(held[:, seat].T @ held[:, seat] for seat in range(4)) / len(tables)
    assert np.abs(together[np.triu_indices(cards, 1)] - (cards / 4 - 1) / (cards - 1)).max() < 0.022


def test_lone_hands_meet_every_dealer_and_pass_equally():
    tables = [Table(seed=seed, hand_number=None) for seed in range(1600)]
    counts = np.bincount([4 * table.dealer + table.pass_offset for table in tables], minlength=16)
    assert chisquare(counts).pvalue > 0.001


def test_no_seed_gives_a_fresh_deal():
    assert Table().hands != Table().hands


@pytest.mark.parametrize("seed", [-1, 2**64, 1.0, "1", True])
def test_a_bad_seed_is_refused(seed):
    for make in (Table, lambda seed: Tables(2, seed=seed)):
        with pytest.raises(HeartsError, match="seed must be a whole number"):
            make(seed=seed)
