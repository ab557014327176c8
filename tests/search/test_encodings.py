import random

import numba
import numpy as np
import pytest

from hearts_agents import sample_hands
from hearts_agents.networks import suits_v1, suits_v2
from hearts_agents.networks.card_odds import blank_odds, expected_cards, trick_odds, write_odds
from hearts_agents.networks.encodings import SUITS_V1, SUITS_V2
from hearts_agents.networks.game_features import GAME_FEATURES
from hearts_env import Table, Views, parse_card
from hearts_env.engine import lowest, row_of, rows_of, suit_cards
from rigging import random_table


@pytest.fixture(scope="module")
def tables():
    rng = random.Random(0)
    return [random_table(rng) for _ in range(300)]


def encoded(tables, encoding=SUITS_V2):
    return encoding.encode(rows_of(Views.of([table.view() for table in tables])))


def test_a_whole_table_is_encoded_as_its_view_is(tables):
    whole = SUITS_V2.encode(np.array([row_of(table) for table in tables]))
    assert all(map(np.array_equal, whole, encoded(tables)))


def test_the_old_columns_come_first(tables):
    for old, new in zip(encoded(tables, SUITS_V1), encoded(tables), strict=True):
        assert np.array_equal(old, new[..., : old.shape[-1]])


def test_features_fill_their_arrays_exactly(tables):
    @numba.njit
    def written(row, odds, out):
        write_odds(row, odds)
        return (
            suits_v2.write_table(row, odds, out),
            suits_v2.write_suit(row, odds, 3, out),
            suits_v2.write_card(row, odds, lowest(suits_v1.own_hand(row)), out),
        )

    rows = [row_of(table.view()) for table in (*tables, Table(seed=0))]
    assert {written(row, blank_odds(), np.zeros(512, np.int8)) for row in rows} == {SUITS_V2.widths}


def test_the_leader_shows_from_the_second_hand_on():
    def seen(scores, encoding):
        return encoded([Table(seed=0, scores=scores)], encoding).tables

    left, right = [10, 0, 20, 22], [10, 22, 20, 0]
    assert np.array_equal(seen(left, SUITS_V1), seen(right, SUITS_V1))
    assert not np.array_equal(seen(left, SUITS_V2), seen(right, SUITS_V2))
    assert not seen([0] * 4, SUITS_V2)[:, -GAME_FEATURES:].any()


@numba.njit
def counted(row, odds, card):
    write_odds(row, odds)
    lengths = [
        expected_cards(row, odds, other, suit, suits_v1.unseen(row) & suit_cards(suit))
        for other in range(3)
        for suit in range(4)
    ]
    return lengths, trick_odds(row, odds, card, 3)


def test_the_odds_are_near_those_of_sampled_deals():
    rng, errors = random.Random(1), []
    for _ in range(60):
        view = random_table(rng, "standard", moves=rng.randrange(20, 48)).view()
        card = rng.choice(view.hand)
        lengths, (stuck, unbeaten, *_) = counted(row_of(view), blank_odds(), card)
        others = np.roll(sample_hands(view, 2000, 0), -view.seat, axis=1)[:, 1:].reshape(-1, 3, 4, 13)
        suit = others[:, :, card // 13]
        higher, lower = suit[..., card % 13 :].any(axis=2), suit[..., : card % 13].any(axis=2)
        errors.append(
            (
                np.abs(others.sum(axis=3).mean(axis=0).ravel() - lengths).mean(),
                abs((lower | ~higher).all(axis=1).mean() - stuck),
                abs((~higher).all(axis=1).mean() - unbeaten),
            )
        )
    lengths, stuck, unbeaten = np.transpose(errors)
    assert np.median(lengths) < 0.03  # a sample also knows what an early heart lead gives away
    assert stuck.mean() < 0.05
    assert unbeaten.max() < 1e-4


def test_a_high_spade_is_sure_to_catch_a_queen_that_was_passed():
    hands = [
        "2C QS AS 2S 3S 2D 3D 4D 5D 2H 3H 4H 5H",
        "3C 4C 5C 6C 4S 5S 6S 6D 7D 8D 6H 7H 8H",
        "7C 8C 9C 10C 7S 8S 9S 9D 10D JD 9H 10H JH",
        "JC QC KC AC 10S JS KS QD KD AD QH KH AH",
    ]
    table = Table(seed=0, hands=hands)
    for card in ["QS", "2D", "3D", "6D", "7D", "8D", "9D", "10D", "JD", "QD", "KD", "AD"]:
        table.play(card)
    _, (stuck, _, _, queen) = counted(row_of(table.view()), blank_odds(), parse_card("AS"))
    assert (stuck, queen) == pytest.approx((1, 1))
