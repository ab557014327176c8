"""What `normal` is sure of."""

import random
from pathlib import Path

import numpy as np
import pytest

from hearts_agents import load
from hearts_agents.bots.sure_things import mark_sure_things
from hearts_env import Table, Tables, records
from hearts_env.engine import row_of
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
