"""The hands that a run practises on: its own rules, a mix of others, and late-game totals."""

import numpy as np

from hearts_agents.kernels.stakes import ENDGAME_QUEENS
from hearts_env.kernels import batch
from hearts_env.kernels import layout as at
from hearts_env.rules import CHOICES, OPTION_BITS, PASS_CYCLES, Rules, blank_rows
from hearts_training.config import MixConfig

# In mixed rules, the chance that an option differs from the run's. Those that change play most get more.
_CHANGE = {"deck": 0.25, "jack_of_diamonds": 0.4, "no_trick_bonus": 0.25, "moon": 0.35}
_USUAL_CHANGE = 0.2


def practice_tables(rules: Rules, mix: MixConfig, count: int, rng: np.random.Generator) -> at.Rows:
    rows = blank_rows(rules, count)
    _vary_rules(rows, rules, rng.random(count) < mix.other_rules, rng)
    batch.start(rows, rng.integers(2**63, size=count), np.full(count, -1))
    late = rng.random(count) < mix.endgames
    rows[late, at.TOTAL : at.TOTAL + 4] = _late_totals(rows[late], rng)
    return rows


def _vary_rules(rows: at.Rows, rules: Rules, varied: at.Flags, rng: np.random.Generator) -> None:
    for name, values in CHOICES.items():
        changed = varied & (rng.random(len(rows)) < _CHANGE.get(name, _USUAL_CHANGE))
        others = [value for value in values if value != getattr(rules, name)]
        if name == "passing":
            rows[changed, at.PASS_CYCLE] = rng.choice([PASS_CYCLES[value] for value in others], changed.sum())
        else:
            rows[changed, at.OPTIONS] &= ~OPTION_BITS.get((name, getattr(rules, name)), 0)
            bits = [OPTION_BITS.get((name, value), 0) for value in others]
            rows[changed, at.OPTIONS] |= rng.choice(bits, changed.sum())


def _late_totals(rows: at.Rows, rng: np.random.Generator) -> at.Ints:
    """Draw totals with one seat near the end, and the others up to seven queens better."""
    queen = np.where(rows[:, [at.OPTIONS]] & at.SMALL_DECK, 7, 13)
    room = ENDGAME_QUEENS * rng.random((len(rows), 1)) ** 1.5
    leads = rng.random((len(rows), 4)) * rng.uniform(1.5, 7, (len(rows), 1))
    leads -= leads.min(axis=1, keepdims=True)
    return np.asarray(rows[:, [at.TARGET]] - 1 - queen * (room + leads), np.int64)
