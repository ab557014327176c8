import itertools
import json
import random
from pathlib import Path

import numpy as np
import pytest

from hearts_agents import load
from hearts_agents.search.options import ranked_options
from hearts_env import HeartsError, Table, parse_card
from rigging import random_table

QUEEN = parse_card("QS")
CASES = (Path(__file__).parents[1] / "samples/gives-the-game-away.jsonl").read_text().splitlines()


def case(number):
    options = json.loads(CASES[number])
    actions, table = options.pop("actions"), Table(seed=0, **options)
    for card in actions.split():
        table.play(card)
    return table


@pytest.mark.parametrize("number", range(4))
def test_expert_does_not_give_the_game_away(number):
    view = case(number).view()
    assert QUEEN not in {load("expert", seed).act(view) for seed in range(3)}
    advice = load("expert", 0).advise(view)
    assert advice.choice != QUEEN
    assert advice.cards[QUEEN].win_chance == 0
    # In the last position the next trick ends the game whichever card is played.
    assert (advice.options[0].win_chance > 0.005) == (number < 3)


def test_expert_gives_up_a_trifle_to_keep_a_lost_game_going():
    table = Table(seed=0, hand_number=8948, scores=[96, 93, 34, 58])
    actions = (
        "JC KS AS QC AC 3S 8D 6H 9H 5D JH QH 2C 10C JC QC KD 8D 3D 10D 10S 4S 8S KS 7C 5C 6C JH 5H 9C 7H 10H "
        "4D 7D KC"
    )
    for card in actions.split():
        table.play(card)
    best, second, *_ = load("expert", 0).advise(table.view()).options
    assert (best.cards, best.win_chance) == ((QUEEN,), 0)
    assert 0 < second.loss < 0.1
    assert QUEEN not in {load("expert", seed).act(table.view()) for seed in range(3)}


@pytest.mark.parametrize("number", range(4))
@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_policy_does_not_give_the_game_away(level, number):
    view = case(number).view()
    assert load(f"{level}-v1").act(view) == QUEEN != load(level).act(view)


def test_expert_compares_the_passes_that_hard_likes_best():
    expert, hard = load("expert", 0, samples=2), load("hard")
    for seed in range(8):
        view = Table(seed=seed).view()
        likeliest = list(ranked_options(view, hard))[:10]
        assert {option.cards for option in expert.advise(view).options} >= set(likeliest)


def test_advice_agrees_with_itself_under_any_rules():
    rng, bot, passes = random.Random(0), load("expert", 0, samples=96), 0
    for _ in range(16):
        view = random_table(rng).view()
        advice, passes = bot.advise(view), passes + view.passing
        best, losses = advice.options[0], [option.loss for option in advice.options]
        assert losses == sorted(losses)
        assert best.loss == advice.cards[advice.choice].loss == 0
        assert advice.choice in best.cards
        assert len(best.rollouts) == advice.samples
        assert tuple(advice.cards) == view.legal
        for option in advice.options:
            assert len(option.cards) == (3 if view.passing else 1)
            assert not view.passing or set(view.passed) < set(option.cards)
            assert 0 <= option.win_chance <= 1
        for card, figures in advice.cards.items():
            assert figures.loss == min(option.loss for option in advice.options if card in option.cards)
    assert passes


def test_advice_rates_a_pass_as_the_coachs_analysis_does():
    view, bot = Table("small", 2).view(), load("expert", 0, samples=128)
    analysis, lowest = bot.analyse(view), tuple(sorted(sorted(view.hand, key=lambda card: card % 13)[:3]))
    advice = bot.advise(view, include=lowest)
    assert advice.options[0] == analysis.advice.options[0]
    assert {*advice.options} > {*analysis.advice.options, analysis.rated(lowest)}


def test_a_pass_that_beats_the_searchs_pick_becomes_the_best():
    view, bot = Table("small", 2).view(), load("pimc", 0, samples=64)
    analysis = bot.analyse(view)
    better = next(cards for cards in itertools.combinations(view.hand, 3) if analysis.rated(cards).loss < 0)
    advice = bot.advise(view, include=better)
    assert advice.options[0].cards != analysis.advice.options[0].cards
    assert advice.option(better).loss >= advice.options[0].loss == 0


def test_in_a_lone_hand_without_moons_a_loss_is_the_difference_in_points():
    options = (
        load("expert", 0, samples=256).advise(Table({"deck": "small", "moon": "none"}, 2).view()).options
    )
    assert len({len(option.rollouts) for option in options}) > 1  # bad passes got fewer deals
    for option in options:
        assert option.loss == pytest.approx(option.points - options[0].points, abs=1e-4)


@pytest.mark.parametrize("name", ["expert", "pimc"])
@pytest.mark.parametrize("moves", [7, 16, 21])
def test_rollouts_go_on_from_the_view_with_their_option_on_shared_deals(name, moves):
    table = Table("small", 5, scores=[3, 20, 11, 8])
    for _ in range(moves):
        table.play(table.legal[-1])
    view = table.view()
    advice = load(name, 0, samples=6).advise(view)
    deals = [one.deal for one in advice.options[0].rollouts]
    for option in advice.options:
        assert [one.deal for one in option.rollouts] == deals[: len(option.rollouts)]
        if not view.passing or option is advice.options[0]:  # the other passes are weighed against it
            assert np.mean([one.points[view.seat] for one in option.rollouts]) == pytest.approx(option.points)
        last = option.rollouts[-1]
        replay = Table("small", 0, hands=last.deal, dealer=last.dealer, scores=view.scores)
        if view.passing:
            assert last.passes[view.seat] == option.cards
        else:
            assert last.plays[: len(view.plays) + 1] == (*view.plays, (view.seat, *option.cards))
        for card in last.actions:
            replay.play(card)
        assert replay.scores == last.scores


def test_touching_cards_share_their_figures_but_not_their_rollouts():
    view = case(0).view()
    advice = load("expert", 0, samples=8).advise(view)
    nine, ten = advice.option("9S"), advice.option("10S")
    assert (nine.points, nine.loss) == (ten.points, ten.loss)
    for option in (nine, ten):
        assert {one.plays[len(view.plays)].card for one in option.rollouts} == set(option.cards)


@pytest.mark.parametrize("name", ["expert", "pimc"])
def test_a_persons_pass_is_rated_when_asked_for(name):
    view, bot = Table(seed=3).view(), load(name, 0, samples=4)
    lowest = sorted(view.hand, key=lambda card: card % 13)[:3]
    with pytest.raises(HeartsError, match="does not rate"):
        bot.advise(view).option(lowest)
    assert bot.advise(view, include=lowest).option(lowest).cards == tuple(sorted(lowest))


def test_what_cannot_be_chosen_cannot_be_included():
    table, bot = Table(seed=3), load("expert", 0, samples=2)
    hand = table.view().hand
    table.play(hand[0])
    for cards in (hand[1], hand[1:4], [hand[0], hand[1], hand[1]], [*hand[:2], table.hands[1][0]]):
        with pytest.raises(HeartsError, match="include a pass of three"):
            bot.advise(table.view(), include=cards)
    with pytest.raises(HeartsError, match="include one legal card"):
        bot.advise(case(0).view(), include="2C")
    with pytest.raises(HeartsError, match="out of turn"):
        bot.advise(table.view(2))


def test_a_pass_is_the_same_whether_or_not_the_bot_saw_it_begin():
    table, bot = Table("small", 4), load("expert", 1, samples=16)
    table.play(table.legal[0])  # a card that the bot did not choose
    while table.passing:
        card = bot.act(table.view())
        assert card == load("expert", 1, samples=16).act(table.view())
        table.play(card)
