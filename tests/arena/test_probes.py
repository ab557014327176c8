import collections
import copy
import itertools

import pytest

from hearts_agents import load
from hearts_agents.bench import proof, protocol
from hearts_agents.bench.probes import all_probes
from hearts_env import Table
from oracle import Oracle


def test_every_answer_is_proven_on_all_the_deals_that_fit():
    for line, (_, table, right) in enumerate(all_probes(), 1):
        assert set(proof.right_cards(proof.bounds_by_card(proof.fitting_deals(table)))) == right, line


def test_no_rote_rule_passes_a_theme():
    low, counts = load("low"), collections.Counter()
    for theme, table, right in all_probes():
        counts[theme, "all"] += 1
        counts[theme, "low"] += low.act(table.view()) in right
        counts[theme, "high"] += max(table.legal, key=lambda card: card % 13) in right
    for theme in protocol.THEMES:
        assert (counts[theme, "all"], counts[theme, "low"] <= 12, counts[theme, "high"] <= 33) == (
            50,
            True,
            True,
        )
    assert len({probe.table.deal for probe in all_probes()}) == len(all_probes())


def oracles_that_fit(table):
    """Try every order of the hidden cards, and keep the deals on which the hand could have gone as it did."""
    me, rules = table.turn, type(table.rules)(passing="none")
    hidden = [card for seat in range(4) if seat != me for card in table.hands[seat]]
    played = [[card for player, card in table.plays if player == seat] for seat in range(4)]
    deals = set()
    for order in map(iter, itertools.permutations(hidden)):
        sizes = enumerate(map(len, table.hands))
        deals.add(
            tuple(
                frozenset(table.hands[me] if seat == me else itertools.islice(order, n)) for seat, n in sizes
            )
        )
    for hands in deals:
        whole = [[*hands[seat], *played[seat]] for seat in range(4)]
        oracle = Oracle(rules, whole, table.dealer, scores=table.scores)
        fits = set(table.passes[me]) <= set(whole[(me + table.pass_offset) % 4])
        for seat, card in table.plays:
            if fits := fits and oracle.turn == seat and card in oracle.legal():
                oracle.play(card)
        if fits:
            yield oracle


def plain_bounds(oracles, me):
    """Return, for each card that can be played next, what `me` is then sure of, and the most it can get."""
    bounds = {}
    for card in {card for oracle in oracles for card in oracle.legal()}:
        after = [copy.deepcopy(oracle) for oracle in oracles if card in oracle.legal()]
        for oracle in after:
            oracle.play(card)
        if (one := after[0]).hand_over:
            game = proof.WON if me in one.winners else proof.LOST
            bounds[card] = (game if one.winners else sum(one.points) - 4 * one.points[me],) * 2
        else:
            sure, most = zip(*plain_bounds(after, me).values(), strict=True)
            bounds[card] = (max if one.turn == me else min)(sure), max(most)
    return bounds


@pytest.mark.parametrize("theme", protocol.THEMES)
def test_the_search_agrees_with_a_plain_one_on_the_second_engine(theme):
    tables = [probe.table for probe in all_probes() if probe.theme == theme]
    short = [
        table for table in tables if sum(map(len, table.hands)) <= 9 and len(proof.fitting_deals(table)) < 20
    ]
    assert len(short) >= 3
    for table in sorted(short, key=lambda table: len(table.plays))[:3]:
        oracles, rows = list(oracles_that_fit(table)), proof.fitting_deals(table)
        assert len(rows) == len(oracles)
        assert proof.bounds_by_card(rows) == plain_bounds(oracles, table.turn)


def test_a_card_that_may_do_better_than_the_surest_leaves_no_answer():
    assert proof.right_cards({0: proof.Bounds(6, 6), 1: proof.Bounds(2, 6), 2: proof.Bounds(6, 10)}) == [0, 2]
    assert proof.right_cards({0: proof.Bounds(6, 6), 1: proof.Bounds(2, 10)}) == []
    assert proof.right_cards({0: proof.Bounds(6, 6), 1: proof.Bounds(6, 10)}) == []


def test_an_early_position_is_refused():
    with pytest.raises(proof.TooLargeError):
        proof.fitting_deals(Table(seed=0, hand_number=3))
