"""Typed positions, shared codes, and hands whose end is certain."""

import json
import random
from pathlib import Path

import pytest

from hearts_agents import sample_hands
from hearts_env import HeartsError, Rules, Table
from hearts_env.cards import card_names
from hearts_env.position.holders import possible_cards
from hearts_game.positions.codes import code_of, hand_of
from hearts_game.positions.knowledge import is_decided, sure_taker
from hearts_game.positions.notation import typed_cards
from hearts_game.positions.reported import FieldError, Report, reported_view
from hearts_game.table.game import Replay
from known_positions import position
from rigging import random_table
from sessions import SAMPLES, against, hand_over, new_game, play_on

HAND = "3C 5C 7C 10C 8D KD 2H 9H JH KH 4S QS AS"


@pytest.mark.parametrize(
    "typed",
    [
        "AS QS 10H 2H 9C",
        " as,qs, th;2h\r\n9c ",
        "ASQS10H2H9C",
        "♠AQ ♥102 ♦— ♣9",
        "S: A Q  H: T 2  D: void  C: 9",
        "AQ.T2..9",
        "AQs T2h 9c",
        "['A♠\ufe0f', 'Q♠', '10♥', '2♥', '9♣']",
        "ace and queen of spades, 10 of Hearts, the two of hearts, 9 clubs",
        "SA QS H10 2H C9",
    ],
)
def test_cards_are_read_as_people_type_them(typed):
    assert card_names(typed_cards(typed)) == "A♠ Q♠ 10♥ 2♥ 9♣"


def known(view):
    return view.hand, view.legal, view.plays, view.passed, view.received, view.scores, view.points


@pytest.mark.parametrize("seed", range(6))
def test_any_real_position_is_rebuilt_from_what_the_player_knows(seed):
    rng, tried = random.Random(seed), 0
    while tried < 25:
        table = random_table(rng)
        view, tried = table.view(0), tried + (table.turn == 0)
        if table.turn == 0:
            report = Report(
                card_names(table.deal[0]),
                ("none", "left", "across", "right")[view.pass_offset],
                *map(card_names, (view.passed, view.received, [card for _, card in view.plays])),
                ",".join(map(str, view.scores)),
            )
            assert known(reported_view(report, table.rules)[0]) == known(view)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"hand": HAND + " QS"}, "--hand has Q♠ twice"),
        ({"hand": HAND[3:]}, "--hand has 12 cards"),
        ({"hand": HAND + " 1X"}, "'1X' is not a card"),
        ({"hand": "AS K"}, "cannot tell the suit of K"),
        ({"passed": "QS AS KS"}, "--passed has K♠, which is not among your cards"),
        ({"passed": "QS AS KH", "received": "2S 3S 4S"}, "--received has 4♠"),
        ({"passed": "QS AS KH", "plays": "2C"}, "--received must have 3 cards"),
        ({"passed": "QS", "direction": "none"}, "Q♠ cannot change hands"),
        ({"plays": "4C"}, "begins with 4♣"),
        ({"plays": "2C KD"}, "you cannot have played K♦ to trick 1: you must follow clubs"),
        ({"plays": "2C 3C 5C"}, "West cannot have played 5♣ to trick 1: it is your card"),
        ({"plays": "2C 3C 2D AC 4C 6C 5C 8C"}, "West cannot have played 8♣ to trick 2: West played 2♦"),
        ({"plays": "2C 3C 4C AC 3H"}, "North cannot have played 3♥ to trick 2: then"),
        ({"plays": "2C 3C 4C AC 2D 3D 4D"}, "you cannot have played 4♦ to trick 2: you do not hold it"),
        ({"plays": "2C 4C 6C 8C"}, "none of the first trick's cards, 2♣ 4♣ 6♣ 8♣"),
        ({"plays": "2C 3C"}, "it is West's turn after 3♣"),
        ({"plays": "2C", "leader": "left"}, "it is North's turn after 2♣"),
        ({"passed": "10C AS KH", "received": "2S 3S 5S", "plays": "2C 3C 4C 10C"}, "you passed it to West"),
        ({"scores": "1,2,3"}, "four totals"),
        ({"scores": "1 2 3 100"}, "already over"),
    ],
)
def test_an_impossible_position_names_its_card(fields, message):
    with pytest.raises(HeartsError) as error:
        reported_view(Report(**{"hand": HAND} | fields), Rules())
    assert message in str(error.value)


def test_a_fault_names_its_field_apart_from_what_was_typed():
    with pytest.raises(FieldError) as error:
        reported_view(Report(HAND, scores="--hand"), Rules())
    assert (error.value.field, str(error.value)) == ("scores", f"--scores {error.value.fault}")
    assert error.value.fault.endswith("not '--hand'")


def test_analyse_rates_the_options_best_first(hearts):
    asked = ("--hand", HAND.lower(), "--plays", "2C 3C 4C AC 2S KS", "--scores", "10, 20, 30, 40")
    options = json.loads(hearts("analyse", *asked, "--json"))["options"]
    assert sorted(option["cards"] for option in options) == [["4S"], ["AS"], ["QS"]]
    assert [option["loss"] for option in options] == sorted(option["loss"] for option in options)
    assert (options[0]["loss"], options[0]["loss_error"], options[-1]["cards"] != ["QS"]) == (0, 0, True)
    text = hearts("analyze", *asked, "--show")
    assert "On the table: North 2S, East KS" in text
    assert f"With {options[0]['cards'][0]}:\nTrick 2" in text
    assert "Your pass: 3C 5C 2H" in hearts("analyse", "--hand", HAND, "--passed", "2h 3c 5c").replace(
        "With ", ""
    )
    assert "K♠ twice" in hearts("analyse", *asked[:2], "--plays", "KS KS", status=1)


def facts(table):
    return table.rules, table.hand_number, table.dealer, table.scores, table.deal, table.actions


@pytest.mark.parametrize("seed", range(20))
def test_a_code_reads_back_equal_and_no_slip_goes_unnoticed(seed):
    rng = random.Random(seed)
    table = random_table(rng, moves=64 if seed % 2 else None)
    code = code_of(table)
    assert len(code) < 100
    assert facts(hand_of(f" '{code[:20].upper()}\r\n{code[20:]}' ")) == facts(table)
    place = rng.randrange(3, len(code) - 1)
    for slip in (code[:place], code[:place] + "ab"[code[place] == "a"] + code[place + 1 :]):
        with pytest.raises(HeartsError, match="mistyped or cut short"):
            hand_of(slip)


def test_a_released_code_keeps_its_meaning():
    sample = json.loads(Path(SAMPLES / "hand-code-v1.json").read_text())
    hand = hand_of(sample["code"])
    assert (hand.rules, list(hand.scores)) == (Rules.of(sample["rules"]), sample["scores"])
    assert card_names(hand.actions, symbols=False) == sample["actions"]
    with pytest.raises(HeartsError, match="newer release"):
        hand_of("h2" + sample["code"][2:])


def test_a_shared_hand_is_played_and_reviewed_under_its_own_rules(hearts, hearts_home):
    game = play_on(new_game({"preset": "small", "jack_of_diamonds": True}, seed=987654), hand_over)
    game.deal()
    hand = play_on(game, hand_over).table
    code = code_of(hand)
    assert hand_of(code).seed != 987654
    text = hearts("play", "--code", code, "--level", "low", plays=True)
    assert f"Totals: You {hand.scores[0] - hand.points[0]}," in text
    assert "JD is -5" in text
    assert f"Your cards: {card_names(hand.deal[0], symbols=False)}" in text
    assert f"Scores: You {hand.points[0]}," in hearts("review", code)
    assert not hearts_home.exists()


def test_finish_works_when_every_trick_left_is_yours():
    deal = "AC KC QC AH KH QH JH/8C 9C 10C 8H 9H 8D 9D/JC 10D JD QD KD AD 10H/8S 9S 10S JS QS KS AS"
    before = position(deal, "8C JC 8S")
    assert sure_taker(before.view(0)) == 0
    assert not before.settled
    session = Replay(before, against("low"), step=4)
    session.finish_hand(0)
    assert session.table.shooter == 0
    assert not is_decided(
        position(deal.replace("JH", "x").replace("10H", "JH").replace("x", "10H"), "8C JC 8S").view(0)
    )


@pytest.mark.parametrize("seed", range(2))
def test_what_is_called_certain_is_so(seed):
    rng, claims = random.Random(seed), 0
    for _ in range(40):
        table, score = random_table(rng, moves=12), None
        while not table.hand_over:
            view = table.view(0)
            if not view.passing:
                assert all(map(set.issuperset, possible_cards(view), table.hands))
            if score is None and sure_taker(view) is not None and len(view.hand) > 1:
                score, claims = finished(table, rng).points, claims + 1
                assert all(finished(table, rng).points == score for _ in range(5))
            table.play(rng.choice(table.legal))
    assert claims


def test_the_possible_cards_are_exactly_those_that_some_deal_gives():
    rng = random.Random(0)
    for seat in [0, 1, 2, 3] * 10:
        view = random_table(rng, "small", moves=rng.randrange(30, 36)).view(seat)
        dealt = sample_hands(view, 3000, seed=0).any(axis=0)
        assert possible_cards(view) == [set(cards.nonzero()[0]) for cards in dealt]


def finished(table: Table, rng):
    table = table.copy()
    while not table.hand_over:
        table.play(rng.choice(table.legal))
    return table
