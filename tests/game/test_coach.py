import dataclasses

import pytest

from hearts_agents import Advice, CardAdvice
from hearts_cli.coach.advice import Verdict, costliest
from hearts_cli.coach.search import Coach
from hearts_env import Table, parse_card
from sessions import hand_over, new_game, play_on

KING, FOUR = parse_card("KS"), parse_card("4S")


def verdict(rules="standard", step=5, **yours):
    better = CardAdvice(FOUR, 3.0, 0.5, 0.0, 0.0, 0.1, 0.08, 0.5, 0.0, 0.0)
    played = dataclasses.replace(better, card=KING, **{"points": 3 + yours["loss"]} | yours)
    view = Table(rules, 0, hand_number=3).view()
    return Verdict(step, KING, Advice(FOUR, {FOUR: better, KING: played}, 100), view)


@pytest.mark.parametrize(
    ("rules", "chances", "reason"),
    [
        ("standard", {"takes_queen": 0.62}, "takes Q♠ in 62% of likely deals, against 8%"),
        ("standard", {"concedes_moon": 0.4, "takes_queen": 0.2}, "shoot the moon in 40% of likely deals"),
        ("omnibus", {"takes_jack": 0.1}, "wins J♦ in 10% of likely deals, against 50%"),
        ("standard", {"takes_jack": 0.1}, "averages 8.0 points over likely deals, against 3.0"),
        ("standard", {"points": 3.0, "takes_queen": 0.0}, "leaves your rivals better placed"),
    ],
)
def test_a_mistake_gets_the_better_card_the_loss_and_a_reason(rules, chances, reason):
    explanation = verdict(rules, loss=5.0, loss_error=0.5, **chances).explanation()
    assert explanation.startswith("4♠ was better by 5.0 points")
    assert reason in explanation


def test_only_the_costliest_losses_beyond_the_noise_are_marked():
    noisy, slight = verdict(loss=9.0, loss_error=4.0), verdict(loss=0.2, loss_error=0.0)
    clear = [verdict(step=loss, loss=loss, loss_error=0.1) for loss in (2, 5, 1, 3)]
    assert [marked.step for marked in costliest([noisy, slight, *clear])] == [5, 3, 2]
    assert "too close to call" in noisy.explanation()


@pytest.mark.parametrize("hand_number", [0, 3])
def test_a_hint_does_not_depend_on_the_hidden_cards(hand_number):
    rules = {"preset": "small", "first_lead": "left_of_dealer"}
    yours, *others = Table(rules, 4).hands
    first, second = (
        Coach().hint(Table(rules, seed, hand_number=hand_number, dealer=3, hands=[yours, *hands]).view(0))
        for seed, hands in ((1, others), (2, others[::-1]))
    )
    assert first == second
    assert set(first.advice.cards) >= set(first.best)
    assert len(first.best) == (1 if hand_number else 3)


def test_following_the_hints_is_never_a_mistake():
    coach, game = Coach(), new_game()
    while not play_on(game, lambda game: game.your_turn or hand_over(game)).table.hand_over:
        best = coach.hint(game.table.view(0)).best
        if game.choosing_pass:
            game.choose(best[::-1])
            game.pass_chosen()
        else:
            game.play(*best)
    verdicts = list(coach.judge(game.table))
    assert len(verdicts) > 1
    assert {verdict.explanation() for verdict in verdicts} == {"Expert would do the same."}


def test_a_decision_is_judged_on_what_the_player_knew_then():
    hand = play_on(new_game(), hand_over).table
    the_pass, *plays = Coach().judge(hand)
    assert set(the_pass.view.passed) | {the_pass.card} <= set(hand.deal[0])
    assert not the_pass.view.received
    assert plays
    for judged in plays:
        assert hand.plays[judged.step - 1] == (0, judged.card)
        assert judged.view.plays == hand.plays[: judged.step - 1]
        assert judged.view.seat == 0
        assert len(judged.advice.cards) > 1
