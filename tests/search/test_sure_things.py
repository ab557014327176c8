"""What `normal` is sure of."""

import random
from pathlib import Path

import numpy as np
import pytest

from hearts_agents import load
from hearts_agents.bench import proof
from hearts_agents.bench.probes import all_probes
from hearts_agents.bots.sure_things import mark_sure_things
from hearts_env import Table, Tables, records
from hearts_env.cards import from_bitboard
from hearts_env.engine import layout as at
from hearts_env.engine import row_of, rows_of
from redealing import redealt

SAMPLES = Path(__file__).parents[1] / "samples"


def shooter(table, level, rng):
    """Let the level finish the hand for the seat to act, against any cards."""
    seat, bot, table = table.turn, load(level), table.copy()
    while not table.hand_over:
        table.play(bot.act(table.view()) if table.turn == seat else rng.choice(table.legal))
    return table.shooter


def marks(table):
    scores = np.zeros(len(table.legal), np.float32)
    mark_sure_things(row_of(table)[None], scores)
    return scores


def test_normal_finishes_the_certain_moons_that_it_used_to_drop():
    rng = random.Random(0)
    for table in records.read_positions(SAMPLES / "normal-drops-certain-moon.jsonl"):
        assert shooter(table, "normal", rng) == table.turn
        assert load("normal").act(table.view()) != load("normal-v2").act(table.view())


def test_it_knows_just_the_cards_that_the_prover_finds_for_a_moon():
    for theme, table, right in all_probes():
        if theme == "finish_a_moon":
            assert set(np.compress(marks(table) > 0, table.legal)) == right


def test_a_trick_that_it_gives_up_may_go_to_any_rival():
    """With 2♠ 10♠ Q♠ left, a duck would make the moon, but for Left's taking it to lead the last heart."""
    hands = [
        "3♣ 4♣ 10♣ K♣ 6♦ 9♦ Q♦ 2♥ Q♥ K♥ 4♠ 7♠ K♠",
        "5♣ J♣ Q♣ 2♦ 5♦ 7♦ 10♦ K♦ A♦ 6♥ A♥ 2♠ 10♠",
        "8♣ 9♣ A♣ 4♦ J♦ 3♥ 5♥ 7♥ 8♥ 3♠ 5♠ J♠ A♠",
        "2♣ 6♣ 7♣ 3♦ 8♦ 4♥ 9♥ 10♥ J♥ 6♠ 8♠ 9♠ Q♠",
    ]
    actions = (
        "Q♦ Q♥ K♥ J♣ Q♣ A♥ 8♣ 9♣ A♣ 10♥ J♥ Q♠ 2♣ K♣ 5♣ Q♦ 6♦ K♦ J♦ 8♦ A♦ 4♦ 3♦ 9♦ 7♦ A♠ "
        "A♥ K♠ 10♦ J♠ 9♥ 2♥ 5♦ Q♥ 4♥ A♣ 2♦ K♥ Q♣ 9♣ 6♥ 5♥ J♣ 10♣ 10♥ 8♥ 7♣ 7♠ J♥ 7♥ 6♣ 4♠"
    )
    table = Table(hand_number=2, dealer=1, hands=hands)
    for card in actions.split():
        table.play(card)
    assert (table.legal, marks(table).max()) == ((39, 47, 49), 0)


def loses_the_trick(card, deals, seat):
    """Say whether on every deal some rival has only higher cards of the suit."""
    hands = np.delete(deals[:, at.HAND : at.HAND + 4], seat, axis=1) & at.ONE_SUIT << card // 13 * 13
    return ((hands != 0) & (hands & (1 << card) - 1 == 0)).any(axis=1).all()


def test_an_exit_is_sure_just_if_it_loses_on_every_deal_that_fits():
    tables, player, deduced = Tables(150, {"deck": "small", "moon": "none"}, seed=2), load("random", 0), 0
    while len(live := np.flatnonzero(rows_of(tables)[:, at.PLAY_COUNT] < 20)):
        tables.step(player.act_batch(tables.views(live)), live)
    for table in (table for table in map(tables.table, range(len(tables))) if not table.settled):
        out = from_bitboard(at.SMALL_CARDS & ~row_of(table)[at.GONE] & ~row_of(table)[at.HAND + table.turn])
        rivals = {led: [card for card in out if card // 13 == led // 13] for led in table.legal}
        if winners := [led for led in table.legal if led > max(rivals[led], default=-1)]:
            exits = [
                led for led in table.legal if loses_the_trick(led, proof.fitting_deals(table), table.turn)
            ]
            assert list(np.compress(marks(table) < 0, table.legal)) == (winners if exits else [])
            deduced += any(min(rivals[led]) < led for led in exits)
    assert deduced >= 3


def test_normal_leads_no_sure_winner_while_it_has_a_sure_exit():
    for table in records.read_positions(SAMPLES / "normal-leads-winner-over-exit.jsonl"):
        others = [card for seat, hand in enumerate(table.hands) if seat != table.turn for card in hand]
        leads = (load(level).act(table.view()) for level in ("normal", "normal-v2"))
        beatable = [any(card // 13 == led // 13 and card > led for card in others) for led in leads]
        assert beatable == [True, False]


@pytest.mark.parametrize("rules", ["standard", "small", "omnibus"])
def test_a_moon_that_it_takes_for_certain_is_made_on_any_deal_against_any_play(rules):
    tables, player, rng, certain = Tables(250, rules, seed=1), load("hard-v1"), random.Random(0), {}
    while len(live := tables.unfinished()):
        for index in live[(tables.points[live] > 0).sum(axis=1) < 2]:
            if index not in certain and marks(tables.table(index)).max() > 0:
                certain[index] = tables.table(index)
        tables.step(player.act_batch(tables.views(live)), live)
    assert len(certain) >= 5
    for table in certain.values():
        assert {shooter(redealt(table, table.turn, rng), "normal", rng) for _ in range(4)} == {table.turn}


def test_a_moon_that_would_lose_the_game_is_not_forced():
    table = next(iter(records.read_positions(SAMPLES / "normal-drops-certain-moon.jsonl")))
    for scores, forced in (([90, 70, 40, 70], True), ([90, 0, 40, 70], False)):
        late = Table(hand_number=11, dealer=table.dealer, hands=table.deal, scores=scores)
        for _, card in table.plays:
            late.play(card)
        assert (marks(late).max() > 0) == forced
