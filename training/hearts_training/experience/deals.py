"""The hands that a run practises on: its own rules, a mix of others, and late-game totals."""

import itertools
from collections.abc import Iterator

import numpy as np

from hearts_agents.networks.encodings import SUITS_V1, Encoding
from hearts_agents.value.payoff import ENDGAME_QUEENS
from hearts_env import FileError, records
from hearts_env.engine import batch, blank_rows, row_of
from hearts_env.engine import layout as at
from hearts_env.options import CLASSIC_VALUES, PASS_CYCLES, SMALL_VALUES, option_bit
from hearts_env.rules import CHOICES, Rules
from hearts_training.config.schema import Config, MixConfig

# In mixed rules, the chance that an option differs from the run's. Those that change play most get more.
_CHANGE = {"deck": 0.25, "jack_of_diamonds": 0.4, "no_trick_bonus": 0.25, "moon": 0.35}
_USUAL_CHANGE = 0.2

MAX_FILE_DEALS = 1_000_000


class Dealer:
    """Gives a run its hands: drawn from its deal file if it has one, and otherwise dealt at random."""

    def __init__(self, config: Config, encoding: Encoding = SUITS_V1) -> None:
        self.rules, self.mix, self._encoding = config.rules, config.mix, encoding
        self._from_file = (
            _read_deals(config.train.deal_file, config.rules) if config.train.deal_file else None
        )

    def deal(self, count: int, rng: np.random.Generator) -> at.Rows:
        if self._from_file is None:
            return practice_tables(self.rules, self.mix, count, rng, self._encoding)
        return self._from_file[rng.integers(len(self._from_file), size=count)]


def _read_deals(path: str, rules: Rules) -> at.Rows:
    tables = itertools.islice(records.read_positions(path, rules), MAX_FILE_DEALS + 1)
    rows = np.fromiter(map(row_of, tables), (np.int64, at.ROW_SIZE))
    if len(rows) > MAX_FILE_DEALS:
        raise FileError(f"train.deal_file may hold at most {MAX_FILE_DEALS:,} deals, and {path} has more")
    return rows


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
