"""A view in words holds all that its seat knows, and nothing else."""

import random
import re

import pytest

from hearts_env import Rules, Table, View, parse_card
from hearts_env.rules import CHOICES
from redealing import redealt
from rigging import random_table

PLACES = ["You", "Left", "Across", "Right"]
CARD = r"(?:10|[2-9JQKA])[♣♦♥♠]"


def cards_after(words, text):
    found = re.search(rf"{words} ((?:{CARD} ?)*)", text)
    return [parse_card(card) for card in found[1].split()] if found else []


def test_the_view_can_be_rebuilt_from_its_text():
    rng = random.Random(1)
    for _ in range(200):
        view = random_table(rng).view()
        text = view.to_text()
        seat = int(re.search(r"in seat (\d)", text)[1])
        seats = {name: (seat + place) % 4 for place, name in enumerate(PLACES)}

        def by_seat(label, text=text, seat=seat):
            numbers = re.findall(r"-?\d+", re.search(f"{label}: (.*)", text)[1])
            return [int(numbers[(other - seat) % 4]) for other in range(4)]

        tricks = "".join(re.findall(r"^Trick .*", text, re.MULTILINE))
        fields = {
            "rules": view.rules,
            "seat": seat,
            "hand_number": int(re.search(r"This is hand (\d+)", text)[1]) - 1,
            "dealer": seats[re.search(r"(\w+) (?:is|are) the dealer", text)[1]],
            "scores": by_seat("Game totals"),
            "hand": cards_after("Your cards:", text),
            "passed": cards_after("(?:You passed|pass so far:)", text),
            "received": cards_after("and received", text),
            "plays": [(seats[name], card) for name, card in re.findall(rf"(\w+) ({CARD})", tricks)],
            "legal": cards_after("Legal cards:", text),
        }
        assert View.from_dict(fields) == view
        assert [seats[name] for name in re.findall(r"(\w+) took it", text)] == [t.winner for t in view.tricks]
        assert view.passing or by_seat("Points taken in this hand") == list(view.points)


def test_the_text_does_not_change_with_the_hidden_cards():
    rng, changed = random.Random(2), 0
    for _ in range(150):
        table, seat = random_table(rng), rng.randrange(4)
        twin = redealt(table, seat, rng, swaps=6)
        assert twin.view(seat).to_text() == table.view(seat).to_text()
        changed += twin.hands != table.hands
    assert changed > 75


def test_under_standard_rules_it_names_only_the_cards_that_the_seat_has_seen():
    rng = random.Random(3)
    for _ in range(50):
        view = random_table(rng, "standard").view(rng.randrange(4))
        seen = {*view.hand, *view.passed, *(card for _, card in view.plays)}
        assert set(map(parse_card, re.findall(CARD, view.to_text()))) == seen


def test_every_house_rule_is_told():
    variants = [Rules(**{name: value}) for name, values in CHOICES.items() for value in values[1:]]
    told = {
        re.search(r"The rules.*(?=This is hand)", Table(rules, 1).view().to_text(), re.DOTALL)[0]
        for rules in (Rules(), Rules(target=50), *variants)
    }
    assert len(told) == len(variants) + 2


def test_printing_a_view_shows_the_open_trick():
    table = Table(seed=1, hand_number=3)
    table.play("2C")
    assert "Trick 1 so far: Right 2♣." in str(table.view())
    assert "so you have no legal card" in f"{table.view((table.turn + 1) % 4)}"


@pytest.mark.parametrize(("target", "ending"), [(100, "The hand is over."), (20, "Right won it.")])
def test_the_end_is_told(target, ending):
    suits = [range(13 * suit, 13 * suit + 13) for suit in range(4)]
    table = Table({"target": target}, hands=suits, hand_number=3)
    while not table.hand_over:
        table.play(table.legal[0])
    text = table.view(1).to_text()
    assert "You 26, Left 26, Across 26, Right 0" in text
    assert "Right shot the moon." in text
    assert text.endswith(ending)
