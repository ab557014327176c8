"""Guesses at the hidden cards."""

import numpy as np

from hearts_agents.bots.protocol import rows_to_act
from hearts_agents.search import worlds
from hearts_agents.search.beliefs import Beliefs, shipped_beliefs
from hearts_env import View, Views
from hearts_env.checks import MAX_SEED, seed_word, whole_number
from hearts_env.engine import layout as at
from hearts_env.engine import row_of, rows_of

MAX_SAMPLES = 100_000


def sample_hands(view: View, count: int, seed: int | None = None, *, weighted: bool = False) -> at.Flags:
    """Draw `count` deals that fit all the view knows, as booleans (count, seat, card).

    They are the cards held now; during the pass, the other seats' hands as dealt. Every possible deal is
    equally likely, unless `weighted` favours those that explain how the others have played, as `expert`
    does. That needs the view of the seat to act.

    >>> from hearts_env import Table
    >>> sample_hands(Table(seed=1).view(), 100, seed=0).sum(axis=2).min().item()
    13
    """
    views, count = Views.of([view]), whole_number("count", count, 1, MAX_SAMPLES)
    rng = np.random.default_rng(seed_word(seed) & MAX_SEED)
    [row] = rows_to_act(views) if weighted else rows_of(views)
    hands = _draw_hands(row, count, rng, shipped_beliefs("expert") if weighted else None)
    return np.asarray(hands[:, :, None] >> np.arange(52) & 1, np.bool_)


def sample_worlds(view: View, count: int, rng: np.random.Generator, beliefs: Beliefs | None) -> at.Rows:
    """Return whole tables at the view's position; during the pass, fresh deals with the viewer at seat 3."""
    hands, tables = _draw_hands(row_of(view), count, rng, beliefs), np.empty((count, at.ROW_SIZE), np.int64)
    if view.passing:
        worlds.worlds_before_pass(row_of(view), hands, tables)
    else:
        worlds.worlds_in_play(row_of(view), hands, int(rng.integers(2**63)), tables)
    return tables


def _draw_hands(view: at.Row, count: int, rng: np.random.Generator, beliefs: Beliefs | None) -> at.Rows:
    possible, hands = np.empty(4, np.int64), np.empty((count, 4), np.int64)
    worlds.possible_cards(view, np.empty_like(view), possible)
    odds = (possible[:, None] >> np.arange(52) & 1) * (beliefs.odds(view) if beliefs else 1.0)
    worlds.sample_hands(view, odds, int(rng.integers(2**63)), np.zeros((40, 15, 15)), hands)
    return hands
