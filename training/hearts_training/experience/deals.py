"""The hands that a run practises on: its own rules, a mix of others, and late-game totals."""

import itertools
from collections.abc import Iterator

import numpy as np

from hearts_agents.networks.encodings import SUITS_V1, Encoding
from hearts_agents.value.payoff import ENDGAME_QUEENS
from hearts_env.engine import batch, blank_rows
from hearts_env.engine import layout as at
from hearts_env.options import CLASSIC_VALUES, PASS_CYCLES, SMALL_VALUES, option_bit
from hearts_env.rules import CHOICES, Rules
from hearts_training.config.schema import MixConfig

# In mixed rules, the chance that an option differs from the run's. Those that change play most get more.
_CHANGE = {"deck": 0.25, "jack_of_diamonds": 0.4, "no_trick_bonus": 0.25, "moon": 0.35}
_USUAL_CHANGE = 0.2


def practice_tables(
    rules: Rules, mix: MixConfig, count: int, rng: np.random.Generator, encoding: Encoding = SUITS_V1
) -> at.Rows:
    rows = blank_rows(rules, count)
    _vary_rules(rows, rules, rng.random(count) < mix.other_rules, encoding.option_bits, rng)
    batch.start(rows, rng.integers(2**63, size=count), np.full(count, -1))
    late = rng.random(count) < mix.endgames
    rows[late, at.TOTAL : at.TOTAL + 4] = _late_totals(rows[late], rng)
    return rows


def random_positions(rules: Rules, hands: int) -> Iterator[at.Rows]:
    """Yield the tables at every turn of some random hands of mixed rules, for checking a network."""
    rows = practice_tables(rules, MixConfig(other_rules=0.5, endgames=0.3), hands, np.random.default_rng(0))
    for turn in itertools.count():
        if not len(rows := rows[rows[:, at.LEGAL] != 0]):
            return
        yield rows.copy()
        cards = np.empty(len(rows), np.int64)
        batch.random_cards(rows, turn, cards)
        batch.move(rows, np.arange(len(rows)), cards)


def _vary_rules(
    rows: at.Rows, rules: Rules, varied: at.Flags, known_bits: int, rng: np.random.Generator
) -> None:
    """Change options at random, but only to choices that the network can tell from the rest."""
    for name, values in CHOICES.items():
        own = getattr(rules, name)
        others = [value for value in values if value != own and not option_bit(name, value) & ~known_bits]
        if not others or option_bit(name, own) & ~known_bits:
            continue
        changed = varied & (rng.random(len(rows)) < _CHANGE.get(name, _USUAL_CHANGE))
        if name == "passing":
            rows[changed, at.PASS_CYCLE] = rng.choice([PASS_CYCLES[value] for value in others], changed.sum())
        else:
            rows[changed, at.OPTIONS] &= ~option_bit(name, own)
            rows[changed, at.OPTIONS] |= rng.choice(
                [option_bit(name, value) for value in others], changed.sum()
            )


def _late_totals(rows: at.Rows, rng: np.random.Generator) -> at.Ints:
    """Draw totals with one seat near the end, and the others up to seven queens better."""
    queen = np.where(rows[:, [at.OPTIONS]] & at.SMALL_DECK, SMALL_VALUES.queen, CLASSIC_VALUES.queen)
    room = ENDGAME_QUEENS * rng.random((len(rows), 1)) ** 1.5
    leads = rng.random((len(rows), 4)) * rng.uniform(1.5, 7, (len(rows), 1))
    leads -= leads.min(axis=1, keepdims=True)
    return np.asarray(rows[:, [at.TARGET]] - 1 - queen * (room + leads), np.int64)
