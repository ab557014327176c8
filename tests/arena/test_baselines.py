import random

import numpy as np
import pytest

from hearts_agents import evaluate, load
from hearts_env import HeartsError, Table, Views, card_name, parse_card
from hearts_env.engine import batch, blank_rows, from_rows, spread_seed, view_rows
from hearts_env.engine import layout as at
from rigging import every_rules, random_table

BASELINES = ["random", "low", "heuristic"]


@pytest.fixture(scope="module")
def a_table_for_every_rules():
    return np.concatenate([blank_rows(rules, 1) for rules in every_rules() if rules.ties == "share"])


@pytest.mark.parametrize("name", BASELINES)
def test_batches_are_legal_under_all_rules(a_table_for_every_rules, name):
    bot, rows = load(name, seed=0), a_table_for_every_rules.copy()
    batch.start(rows, spread_seed(0, len(rows)), np.full(len(rows), -1))
    while len(playing := np.flatnonzero(rows[:, at.PHASE] < at.HAND_OVER)):
        cards = bot.act_batch(from_rows(Views, view_rows(rows, playing)))
        assert batch.first_illegal(rows, playing, cards) == batch.ALL_LEGAL
        batch.move(rows, playing, cards)


@pytest.mark.parametrize("name", BASELINES)
def test_single_choices_are_legal_on_rigged_deals_and_agree_with_a_batch(name):
    rng, bot = random.Random(0), load(name, seed=0)
    views = [random_table(rng).view() for _ in range(400)]
    cards = [bot.act(view) for view in views]
    assert all(type(card) is int and card in view.legal for card, view in zip(cards, views, strict=True))
    assert (bot.act_batch(Views.of(views)).tolist() == cards) == (name != "random")
    assert len(bot.act_batch(Views.of([]))) == 0


@pytest.mark.parametrize("name", BASELINES)
def test_one_object_plays_100_games_in_a_row(name):
    bot = load(name, seed=0)

    def game(bot, seed):
        table = Table({"preset": "small", "target": 15}, seed)
        while not table.game_over:
            table.next_hand() if table.hand_over else table.play(bot.act(table.view()))
        return table.scores, table.actions

    assert len({game(bot, seed) for seed in range(100)}) == 100
    bot.reset(1)
    assert game(bot, 100) == game(load(name, seed=1), 100)


@pytest.mark.parametrize("name", BASELINES)
def test_a_bot_cannot_act_out_of_turn(name):
    with pytest.raises(HeartsError, match="out of turn"):
        load(name).act(Table(seed=0).view(2))


def test_heuristic_beats_random_by_seven_and_a_half():
    result = evaluate("heuristic", "random", deals=3000)
    assert result.margin - result.ci95 >= 7.5


def test_random_is_uniform():
    view = Table(seed=0).view()
    counts = np.bincount(load("random", seed=0).act_batch(Views.of([view] * 13_000)), minlength=52)
    assert np.abs(counts[list(view.legal)] - 1000).max() < 120


def test_low_plays_its_lowest_rank_and_passes_its_highest():
    rng = random.Random(1)
    for view in (random_table(rng).view() for _ in range(200)):
        assert load("low").act(view) % 13 == (max if view.passing else min)(card % 13 for card in view.legal)


def heuristic_passes(hand):
    mine = [parse_card(card) for card in hand.split()]
    rest = [card for card in range(52) if card not in mine]
    table = Table(hands=[mine, rest[0::3], rest[1::3], rest[2::3]])
    for _ in range(3):
        table.play(load("heuristic").act(table.view()))
    return {card_name(card, symbols=False) for card in table.passes[0]}


def test_heuristic_passes_high_spades_only_when_short_of_low_ones():
    assert heuristic_passes("3S QS KS AS 2C 7C AC 4D 9D AD 5H 9H AH") == {"QS", "KS", "AS"}
    assert not {"QS", "AS"} & heuristic_passes("2S 3S 5S 7S 9S QS AS 2C 7C 4D 9D 5H 9H")


def test_heuristic_passes_to_make_a_void():
    assert heuristic_passes("6D 8D 2C 3C 5C 9C 10C 2H 4H 9H 2S 5S 9S") > {"6D", "8D"}


def test_heuristic_keeps_low_exits_out_of_its_pass():
    assert heuristic_passes("2C 3C 8C AC 2D 4D 7D AD 2H 3H AH 4S 6S") == {"AC", "AD", "AH"}


# Seat 3 is void in diamonds, and seat 0 can run the hearts.
DEAL = [
    "2C AC 10D AD 8H 10H QH KH 2S 5S 7S 9S JS",
    "3C 6C 9C 2D 4D 5D 6D 8D 2H 5H 3S 6S QS",
    "4C 7C KC 3D 7D 9D JD QD KD 3H 6H 4S KS",
    "5C 8C 10C JC QC 4H 7H 9H JH AH 8S 10S AS",
]
SEAT_0_LEADS = "2C 3C 4C 5C  8C AC 6C 7C"


def heuristic_plays(actions, **rules):
    table = Table({"passing": "none", **rules}, hands=DEAL)
    for card in actions.split():
        table.play(card)
    return card_name(load("heuristic").act(table.view()), symbols=False)


def test_heuristic_spends_a_high_card_on_a_free_trick_and_keeps_its_low_exit():
    assert heuristic_plays("2C 3C 4C") == "QC"


def test_heuristic_ducks_just_under_the_winning_card():
    # Seat 3 holds 4, 7, 9, J and A of hearts.
    assert heuristic_plays(f"{SEAT_0_LEADS}  10H 2H 3H", breaking="none") == "9H"


def test_heuristic_flushes_the_queen():
    assert heuristic_plays(SEAT_0_LEADS).endswith("S")


def test_heuristic_drops_the_queen_under_a_higher_spade():
    assert heuristic_plays("2C 3C 4C 5C  AS 2S") == "QS"


def test_heuristic_takes_a_heart_to_stop_a_moon():
    five_hearts_taken = f"{SEAT_0_LEADS}  AD 2D 3D 4H  KH 2H 3H 7H  10H 5H 6H"
    assert heuristic_plays(five_hearts_taken) == "AH"
    assert heuristic_plays(five_hearts_taken, moon="none") == "9H"
