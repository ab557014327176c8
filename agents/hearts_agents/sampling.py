"""Guesses at the hidden cards."""

import numpy as np

from hearts_agents.kernels import evidence, worlds
from hearts_agents.policy import Scorer
from hearts_env import View, Views
from hearts_env.checks import MAX_SEED, seed_word, whole_number
from hearts_env.kernels import batch
from hearts_env.kernels import layout as at

MAX_SAMPLES = 100_000

# People do not play as the network does: its opinions are softened, and some cards count as random.
_TEMPERATURE = 1.5
_PLAY_SLACK = 0.1
_PASS_SLACK = 0.25


def sample_hands(view: View, count: int, seed: int | None = None) -> at.Flags:
    """Draw `count` deals uniformly from all that fit the view, as booleans (count, seat, card).

    They are the cards held now. During the pass they are the other seats' hands as dealt.

    >>> from hearts_env import Table
    >>> sample_hands(Table(seed=1).view(), 100, seed=0).sum(axis=2).min().item()
    13
    """
    rng = np.random.default_rng(seed_word(seed) & MAX_SEED)
    hands = _uniform_hands(Views.of([view])._rows[0], whole_number("count", count, 1, MAX_SAMPLES), rng)
    return np.asarray(hands[:, :, None] >> np.arange(52) & 1, np.bool_)


def _uniform_hands(row: at.Row, count: int, rng: np.random.Generator) -> at.Rows:
    possible, hands = np.empty(4, np.int64), np.empty((count, 4), np.int64)
    worlds.possible_cards(row, np.empty_like(row), possible)
    worlds.sample_hands(row, possible, rng.integers(2**63), np.zeros((40, 15, 15)), hands)
    return hands


def worlds_in_pass(view: View, count: int, rng: np.random.Generator) -> at.Rows:
    """Return fresh deals in which the viewer, moved to seat 3, has its own cards."""
    tables = np.empty((count, at.ROW_SIZE), np.int64)
    worlds.worlds_before_pass(view._row, _uniform_hands(view._row, count, rng), tables)
    return tables


def worlds_in_play(
    view: View, count: int, rng: np.random.Generator, model: Scorer | None = None
) -> tuple[at.Rows, at.Floats]:
    """Return whole tables at the view's position, and their weights, which sum to 1.

    With a model, a table's weight is the likelihood of the others' choices. The seats are judged one
    after another, and unlikely tables drop out on the way, so fewer than `count` come back.
    """
    tables = np.empty((count, at.ROW_SIZE), np.int64)
    worlds.worlds_before_play(view._row, _uniform_hands(view._row, count, rng), rng.integers(2**63), tables)
    cards = np.array([play.card for play in view.plays], np.int64)
    weights = np.full(count, 1 / count, np.float32)
    if model is not None:
        giver = view.seat - (view.pass_offset or 1)
        for seat in (giver % 4, *(seat for seat in range(4) if seat not in (giver % 4, view.seat))):
            kept, weights = thin(weights, len(tables) * 2 // 3 + 1, rng)
            tables = tables[kept]
            weights = weights * _likelihoods(view, tables, cards, seat, model)
            weights /= weights.sum()
    everywhere = np.arange(len(tables))
    for card in cards:
        batch.move(tables, everywhere, np.full(len(tables), card))
    return tables, weights


def thin(weights: at.Floats, count: int, rng: np.random.Generator) -> tuple[at.Ints, at.Floats]:
    """Keep about `count` samples without bias: heavy ones for sure, light ones by lot at a raised weight."""
    if count >= len(weights) or weights.min() == weights.max():
        return np.arange(len(weights)), weights
    rising = np.sort(weights)
    light = np.arange(len(weights) - count + 1, len(weights) + 1)
    floor = (rising.cumsum()[light - 1] / (light - len(weights) + count)).min()
    lots = np.minimum(weights / floor, 1).cumsum(dtype=np.float64) + rng.random()
    kept = np.flatnonzero(np.diff(np.floor(lots), prepend=0))
    raised = np.maximum(weights[kept], floor)
    return kept, np.asarray(raised / raised.sum(), np.float32)


def _likelihoods(view: View, tables: at.Rows, cards: at.Ints, seat: int, model: Scorer) -> at.Floats:
    most = len(tables) * max(len(cards) // 4 + 1, 3)
    rows, notes = np.empty((most, at.ROW_SIZE), np.int64), np.empty((most, 2), np.int64)
    logs = np.zeros(len(tables), np.float32)
    filled = evidence.collect_choices(tables, cards, seat, tables[:1].copy(), rows, notes)
    evidence.add_evidence(rows[:filled], model.scores(rows[:filled]), notes, _TEMPERATURE, _PLAY_SLACK, logs)
    if view.received and seat == (view.seat - view.pass_offset) % 4:
        filled = 3 * len(tables)
        evidence.collect_passes(tables, seat, rows, notes)
        evidence.add_evidence(
            rows[:filled], model.scores(rows[:filled]), notes, _TEMPERATURE, _PASS_SLACK, logs
        )
    return np.asarray(np.exp(logs - logs.max()) + 1e-12, np.float32)
