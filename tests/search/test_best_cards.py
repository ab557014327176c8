"""Endings whose best card is known, and in which the bot that a search rolls out with chooses wrongly."""

import pytest

from hearts_agents import load
from hearts_env import Table, parse_card

# The search, the player that it must overrule, the table's seed, the plays so far, and the best card.
ENDINGS = {
    "lead the queen into the king": (
        *("pimc", "heuristic", 187),
        "2C 8C 4C 10C 2D 5D 6D 4D 5S 3S 7S 2S 3D 9D 7D 8D 3C JC 6C AC 10S 4S 6S 9S 10D 5C KD JD KC 9C AS 7C "
        "JS 2H 3H 8S 5H 7H 10H 4H JH 6H KH 9H",
        "QS",
    ),
    "take a heart now and keep a spade under the queen": (
        *("pimc", "heuristic", 465),
        "2C 5C QC 3C 2D 6D JD 5D 6S 4S 3S 2S 6C 9C 3D 4C 8D 4D QD KH 2H 5H 3H 7H 7S 5S 10S 9S 6H JH 9H 4H "
        "9D 7D 7C QH JC AH 8C 10C AC 10D 8S KC KS KD 8H",
        "AS",
    ),
    "win with the ace and get out with the queen": (
        *("expert@hard-v1", "hard-v1", 2495),
        "2C 8C 7C 3C 5S 10S 4S 2S 2D 4D 8D JD 7S KS 6S 3S 3D 6D 9D QS 4C 9C JC 6C 5D 4H KD 3H 5C AC 2H KC "
        "7H 6H 5H 9H 10C 9S 8H 8S JS 10H 7D AS JH QC",
        "AH",
    ),
    "discard the ace and keep the heart": (
        *("expert@hard-v1", "hard-v1", 2075),
        "2C 4C 7C 5C 2S 5S QS 3S 3C 2D 10C 6C 3D 7S 5D 7D 4S 6S 8S 3H 8C JC 2H QC 4D 9C 6D 8D 6H 8H 7H 4H "
        "9S 10S 5H JS 9H JH QH 10D KS JD AS AH 9D QD",
        "AC",
    ),
}


def possible_scores(table, card, seat):
    table = table.copy()
    table.play(card)
    if table.hand_over:
        return {table.points[seat]}
    return set().union(*(possible_scores(table, card, seat) for card in table.legal))


@pytest.mark.parametrize(("search", "player", "seed", "plays", "best"), ENDINGS.values(), ids=ENDINGS)
def test_a_search_finds_the_best_card(search, player, seed, plays, best):
    table, best = Table({"passing": "none", "moon": "none"}, seed), parse_card(best)
    for card in plays.split():
        table.play(card)
    [other] = set(table.legal) - {best}
    assert max(possible_scores(table, best, table.turn)) < min(possible_scores(table, other, table.turn))
    assert load(player).act(table.view()) == other
    for name in (search, "expert-v2"):
        assert {load(name, seed).act(table.view()) for seed in range(3)} == {best}


def test_late_in_a_hand_a_card_is_tried_however_little_the_policy_likes_it():
    table, best = Table({"passing": "none", "moon": "none"}, 2878), parse_card("AH")
    plays = (
        "2C 7C AC 10C 2D AD 10D JD 6D 8D 7D KD 3D KS QS 5D 3C JH 4C KC 2S 8S AS JS 3S 4S 9C 6S 5S KH 7S JC "
        "5C 6C 10H 5H 2H 3H 6H 8H 8C QC QH 4D 4H"
    )
    for card in plays.split():
        table.play(card)
    [other] = set(table.legal) - {best}
    assert max(possible_scores(table, best, table.turn)) < min(possible_scores(table, other, table.turn))
    assert load("hard-v1").act(table.view()) == other
    assert {load("expert", seed).act(table.view()) for seed in range(3)} == {best}
