import random

import pytest

from hearts_agents import load
from hearts_env import HeartsError, Table, parse_card
from rigging import random_table

QUEEN = parse_card("QS")


def queen_under_the_ace():
    hands = [
        "8C 9C 8D 9D 8H 9H 8S",
        "AC KC 10D JD 10H JH AS",
        "10C JC QD KD QH KH 9S",
        "QC AD AH 10S JS QS KS",
    ]
    table = Table({"preset": "small", "passing": "none", "moon": "none"}, 0, hands=hands)
    for card in ["8C", "AC", "10C", "QC", "AS", "9S"]:
        table.play(card)
    return table


@pytest.mark.parametrize("name", ["pimc", "expert"])
def test_advice_prices_every_legal_card(name):
    bot, view = load(name, 0, samples=48), queen_under_the_ace().view()
    advice = bot.advise(view)
    assert advice.choice == bot.act(view) == QUEEN
    assert tuple(advice.cards) == view.legal
    drop, keep = advice.cards[QUEEN], advice.cards[parse_card("10S")]
    assert (drop.takes_queen, drop.takes_trick, drop.loss, drop.loss_error) == (0, 0, 0, 0)
    assert keep.takes_queen > 0.1
    assert keep.loss == pytest.approx(keep.points - drop.points, abs=1e-4)
    assert keep.loss > 2 * keep.loss_error > 0


def test_advice_on_the_last_trick_is_exact():
    table = random_table(random.Random(0), {"passing": "none"}, moves=51)
    seat, [card] = table.turn, table.legal
    advice = load("expert", 0, samples=8).advise(table.view()).cards[card]
    table.play(card)
    assert (advice.points, advice.error) == pytest.approx((table.points[seat], 0), abs=1e-5)
    assert advice.takes_trick == (table.tricks[-1].winner == seat)


def test_standard_errors_match_the_spread_between_seeds():
    view = queen_under_the_ace().view()
    runs = [load("pimc", seed, samples=32).advise(view).cards[parse_card("10S")] for seed in range(60)]
    mean = sum(run.points for run in runs) / len(runs)
    spread = (sum((run.points - mean) ** 2 for run in runs) / len(runs)) ** 0.5
    assert sum(run.error for run in runs) / len(runs) == pytest.approx(spread, rel=0.3)


def test_a_seed_fixes_the_search_whatever_came_before():
    view, used = Table("small", 1).view(), load("expert", 7, samples=8)
    used.act(Table(seed=2).view())
    assert used.advise(view) == load("expert", 7, samples=8).advise(view)
    assert used.advise(view) != load("expert", 8, samples=8).advise(view)


def test_passes_are_searched_from_every_seat():
    table, bot = Table("small", 3), load("expert", 0, samples=4)
    while table.passing:
        advice = bot.advise(table.view())
        assert tuple(advice.cards) == table.legal
        assert any(card.error > 0 for card in advice.cards.values())
        table.play(advice.choice)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("expert", {"samples": 10**6}, "from 2 to 2,048"),
        ("hard", {"samples": 5}, "only expert and pimc"),
        ("expert", {"temperature": 1.0}, "only policies"),
        ("hard", {"temperature": -1.0}, "from 0 up"),
    ],
)
def test_wrong_options_are_refused(name, options, message):
    with pytest.raises(HeartsError, match=message):
        load(name, **options)
