import itertools
import random
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

from hearts_agents import load, sample_hands
from hearts_agents.search.dealing import (
    LENGTH_ODDS,
    blank_ways,
    blank_ways_by_card,
    deal_by_card,
    deal_by_suit,
)
from hearts_env import Table, Tables
from hearts_env.cards import from_bitboard, parse_card
from hearts_env.engine import row_of
from rigging import random_table

QUEEN, DRAWS = parse_card("QS"), 40_000


def others(seat):
    return [(seat + place) % 4 for place in (1, 2, 3)]


def weight(deal, odds, lengths):
    product = np.prod([odds[seat, card] for seat, hand in enumerate(deal) for card in hand])
    for suit, cards in itertools.groupby(sorted(itertools.chain(*deal)), lambda card: card // 13):
        cards = set(cards)
        key = QUEEN if QUEEN in cards else max(cards)
        for seat, hand in enumerate(deal):
            length = lengths[suit, len(cards & set(hand))]
            product *= length[seat] * (length[3 + seat] if key in hand else 1)
    return product


@pytest.mark.parametrize("by_suit", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_each_deal_is_drawn_as_often_as_its_odds_say(seed, by_suit):
    table = random_table(random.Random(seed), {"deck": "small", "passing": "none"}, moves=19 + seed % 3)
    rng, row = np.random.default_rng(seed), row_of(table.view())
    held = [table.hands[seat] for seat in others(table.turn)]
    odds, lengths = rng.uniform(0.5, 1.5, (3, 52)), rng.uniform(0.5, 1.5, LENGTH_ODDS) ** by_suit
    odds[1, held[0][0]] = 0
    hands = np.empty((DRAWS, 4), np.int64)
    if by_suit:
        deal_by_suit(row[None], odds[None], lengths[None], seed, blank_ways(), hands[None])
    else:
        deal_by_card(row, odds, seed, blank_ways_by_card(), hands)
    drawn = Counter(
        tuple(tuple(from_bitboard(hand)) for hand in deal) for deal in hands[:, others(table.turn)].tolist()
    )
    a, b = len(held[0]), len(held[0]) + len(held[1])
    deals = {
        tuple(tuple(sorted(hand)) for hand in (order[:a], order[a:b], order[b:]))
        for order in itertools.permutations(itertools.chain(*held))
    }
    weights = {deal: share for deal in deals if (share := weight(deal, odds, lengths))}
    assert set(drawn) <= set(weights) < deals
    expected = np.array([*weights.values()]) * DRAWS / sum(weights.values())
    assert chisquare([drawn[deal] for deal in weights], expected).pvalue > 1e-3


def test_the_queen_and_not_the_ace_is_the_key_card_of_spades():
    view = next(
        view for seed in range(50) if max((view := Table(seed=seed, hand_number=3).view()).hand) < QUEEN
    )
    lengths, hands = np.ones(LENGTH_ODDS), np.empty((200, 4), np.int64)
    lengths[3, 2:, 3:] = 0
    deal_by_suit(row_of(view)[None], np.ones((1, 3, 52)), lengths[None], 0, blank_ways(), hands[None])
    assert set(hands[hands >> QUEEN & 1 == 1] >> 39) == {1 << QUEEN - 39}


def test_weighted_samples_have_as_many_voids_after_the_pass_as_real_deals():
    tables, bot = Tables(400, seed=0), load("hard")
    for _ in range(13):
        tables.step(bot.act_batch(tables.views()))
    real, sampled = [], []
    for seed, table in enumerate(map(tables.table, range(400))):
        seats = others(table.turn)
        real += [4 - len({card // 13 for card in table.hands[seat]}) for seat in seats]
        suits = sample_hands(table.view(), 20, seed, weighted=True)[:, seats].reshape(-1, 4, 13)
        sampled.append(4 - suits.any(axis=2).sum(axis=1).mean())
    assert np.mean(sampled) == pytest.approx(np.mean(real), rel=0.2)
