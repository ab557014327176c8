"""The engine against the plain Python oracle."""

import itertools
import random
from collections import Counter

import pytest

import oracle
from hearts_env import PRESETS, IllegalMoveError, Table
from hearts_env.rules import CHOICES
from oracle import Oracle
from rigging import random_rules, rigged_start, uniform_hands

PLAY_OPTIONS = ("deck", "passing", "first_lead", "breaking", "queen_forced", "first_trick_points")
SCORE_OPTIONS = ("deck", "moon", "jack_of_diamonds", "no_trick_bonus", "end", "ties")


def combinations(names):
    for values in itertools.product(*(CHOICES[name] for name in names)):
        yield dict(zip(names, values, strict=True))


def assert_same_position(table, model):
    for fact in ("turn", "dealer", "hand_number", "passing", "pass_offset", "hearts_broken", "shooter"):
        assert getattr(table, fact) == getattr(model, fact), fact
    for fact in ("plays", "trick", "points", "scores", "winners"):
        assert list(getattr(table, fact)) == getattr(model, fact), fact
    assert list(map(list, table.hands)) == model.hands
    assert list(map(list, table.passes)) == model.passed
    assert list(map(list, table.taken)) == model.taken
    assert [trick.winner for trick in table.tricks] == model.trick_winners
    assert (table.hand_over, table.game_over) == (model.hand_over, bool(model.winners))


def corners(model):
    """Name the rare situations that the seat to play is in."""
    hand, first_trick = model.hands[model.turn], not model.trick_winners
    if model.passing or not all(map(oracle.is_penalty, hand)):
        return []
    holding = "queen and hearts" if oracle.QUEEN_OF_SPADES in hand and len(hand) > 1 else "hearts"
    if first_trick:
        return [f"{'follows' if model.trick else 'opens'} the first trick with only {holding}"]
    return [] if model.trick or model.hearts_broken else [f"leads unbroken with only {holding}"]


def play_hand(table, model, rng, seen, passes=()):
    script, greedy = list(passes), rng.random() < 0.5
    while not model.hand_over:
        legal = model.legal()
        assert (list(table.legal), table.turn) == (legal, model.turn), table.rules
        seen.update(corners(model))
        if rng.random() < 0.05:
            assert_same_position(table, model)
            with pytest.raises(IllegalMoveError):
                table.play(rng.choice([card for card in range(52) if card not in legal]))
        card = script.pop(0) if script else rng.choice(legal[-2:] if greedy else legal)
        table.play(card)
        model.play(card)
    assert_same_position(table, model)
    if model.shooter is not None:
        subtracted = model.points[model.shooter] < -10
        seen[f"{model.rules.moon} moon {'subtracted' if subtracted else 'added'}"] += 1
    seen["shared win"] += len(model.winners) > 1
    seen["played on"] += not model.winners and max(model.scores) > model.rules.target
    seen["bonus for no trick"] += model.rules.no_trick_bonus and model.shooter is None and [] in model.taken


def play_set_up_hand(rng, rules, rigged, seen):
    number, dealer = rng.randrange(12), rng.randrange(4)
    scores = [rules.target - rng.choice([1, 13, 14, 26, 27, 40]) for _ in range(4)]
    deal, passes = rigged_start(rng, rules, number) if rigged else (uniform_hands(rng, rules), [])
    table = Table(rules, 0, hands=deal, dealer=dealer, hand_number=number, scores=scores)
    play_hand(table, Oracle(rules, deal, dealer, number, scores), rng, seen, passes)
    assert list(map(list, table.deal)) == deal


def test_every_combination_of_the_options_on_play():
    rng, seen = random.Random(1), Counter()
    for options in combinations(PLAY_OPTIONS):
        for hand in range(10):
            play_set_up_hand(rng, random_rules(rng, **options), hand >= 2, seen)
    for situation in ("opens the first trick", "follows the first trick", "leads unbroken"):
        assert seen[f"{situation} with only hearts"] >= 10
        assert seen[f"{situation} with only queen and hearts"] >= 10


def test_every_combination_of_the_options_on_scoring():
    rng, seen = random.Random(2), Counter()
    for options in combinations(SCORE_OPTIONS):
        for hand in range(24):
            play_set_up_hand(rng, random_rules(rng, **options), hand >= 4, seen)
    for ending in (
        "add moon added",
        "subtract moon subtracted",
        "conditional moon added",
        "conditional moon subtracted",
        "shared win",
        "played on",
        "bonus for no trick",
    ):
        assert seen[ending] >= 10, ending


def test_whole_games():
    rng = random.Random(3)
    for rules in [*PRESETS.values(), *(random_rules(rng) for _ in range(100))]:
        table = Table(rules, rng.getrandbits(64))
        model = Oracle(rules, table.hands, table.dealer)
        play_hand(table, model, rng, Counter())
        while not model.winners:
            table.next_hand()
            assert sorted(card for hand in table.hands for card in hand) == oracle.deck(rules)
            model = model.next_hand(table.hands)
            play_hand(table, model, rng, Counter())


def test_a_settled_hand_scores_the_same_however_it_is_finished():
    rng, settled_early = random.Random(4), 0
    for _ in range(300):
        rules = random_rules(rng, passing="none")
        table = Table(rules, 0, hands=rigged_start(rng, rules, 0)[0])
        while not table.settled:
            table.play(rng.choice(table.legal))
        settled_early += not table.hand_over
        endings = set()
        for _ in range(4):
            ending = table.copy()
            while not ending.hand_over:
                ending.play(rng.choice(ending.legal))
            endings.add(ending.points)
        assert len(endings) == 1
    assert settled_early > 10
