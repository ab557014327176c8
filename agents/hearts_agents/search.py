"""Bots that sample the hidden cards and roll each candidate out."""

import zlib
from typing import NamedTuple

import numpy as np

from hearts_agents import sampling
from hearts_agents.advice import Advice, CardAdvice
from hearts_agents.baselines import HeuristicBot
from hearts_agents.bots import BuiltInBot, rows_to_act
from hearts_agents.policy import PolicyBot, Scorer
from hearts_agents.rollouts import advance, roll_out, weighted_mean, worth
from hearts_env import View, Views
from hearts_env.checks import whole_number
from hearts_env.kernels import batch
from hearts_env.kernels import layout as at

MAX_SAMPLES = 4096


class _Worlds(NamedTuple):
    tables: at.Rows
    weights: at.Floats
    seat: int  # the viewer's, at these tables


class Searcher(BuiltInBot):
    """Its choice depends only on its seed and the view."""

    tables_at_once = 8
    default_samples = 96
    _player: BuiltInBot
    _model: Scorer | None = None

    def __init__(self, seed: int | None, samples: int | None) -> None:
        super().__init__(seed)
        self._samples = whole_number(
            "samples", self.default_samples if samples is None else samples, 2, MAX_SAMPLES
        )

    def advise(self, view: View) -> Advice:
        """Return the bot's choice, and what every legal card is expected to cost."""
        choice, legal = self.act(view), view.legal
        # Fresh deals, since those that picked the choice would flatter it.
        worlds = self._sample(view, self._rng_for(view, 1))
        ends, seat = roll_out(worlds.tables, legal, self._player), worlds.seat
        payoffs, taken, shooters = worth(ends, seat), ends[..., at.TAKEN + seat], ends[..., at.SHOOTER]
        trick = len(view.plays) // 4 * 4
        led = ends[..., at.HISTORY + trick // 8] >> 8 * (trick % 8) & 63
        events = (taken >> led & 1, taken >> at.QUEEN & 1, taken >> at.JACK & 1)
        moons = (shooters == seat, (shooters != seat) & (shooters != at.NOBODY))
        columns = (
            *weighted_mean(ends[..., at.POINTS + seat], worlds.weights),
            *weighted_mean(payoffs[legal.index(choice)] - payoffs, worlds.weights),
            *(np.clip(weighted_mean(event, worlds.weights)[0], 0, 1) for event in (*events, *moons)),
        )
        cards = {
            card: CardAdvice(card, *row)
            for card, row in zip(legal, np.transpose(columns).tolist(), strict=True)
        }
        return Advice(choice, cards, len(worlds.tables))

    def _choose(self, rows: at.Rows) -> at.Ints:
        return np.array([self._search(view) for view in Views(rows)], np.int64)

    def _search(self, view: View) -> int:
        if len(view.legal) == 1 or view.settled:
            return self._player.act(view)
        cards, handicaps = self._candidates(view)
        if len(cards) == 1:
            return cards[0]
        worlds = self._sample(view, self._rng_for(view, 0))
        payoffs = worth(roll_out(worlds.tables, cards, self._player), worlds.seat)
        gains, errors = weighted_mean(payoffs - payoffs[0], worlds.weights)
        return cards[int(np.argmax(gains - errors - handicaps))]

    def _candidates(self, view: View) -> tuple[list[int], at.Floats]:
        """Return the cards worth trying, the favourite first, and the points that each must make up."""
        favourite = self._player.act(view)
        cards = [favourite, *(card for card in view.legal if card != favourite)]
        return cards, np.zeros(len(cards), np.float32)

    def _sample(self, view: View, rng: np.random.Generator) -> _Worlds:
        rows_to_act(Views.of([view]))
        if view.passing:
            tables = sampling.worlds_in_pass(view, self._samples, rng)
            advance(tables, self._player, 9)
            for card in view.passed:
                batch.move(tables, np.arange(len(tables)), np.full(len(tables), card))
            return _Worlds(tables, np.ones(len(tables), np.float32), 3)
        tables, weights = sampling.worlds_in_play(
            view, self._samples * (3 if self._model else 1), rng, self._model
        )
        kept, weights = sampling.thin(weights, self._samples, rng)
        return _Worlds(tables[kept], weights, view.seat)

    def _rng_for(self, view: View, purpose: int) -> np.random.Generator:
        return np.random.default_rng([self._seed, zlib.crc32(view._row.tobytes()), purpose])


class Pimc(Searcher):
    """Uniform samples and heuristic rollouts."""

    name = "pimc"

    def __init__(self, seed: int | None = None, samples: int | None = None) -> None:
        super().__init__(seed, samples)
        self._player = HeuristicBot(0)


class Expert(Searcher):
    """Samples weighted by how the others have played, and rollouts by the policy."""

    def __init__(self, model: Scorer, name: str, seed: int | None = None, samples: int | None = None) -> None:
        super().__init__(seed, samples)
        self.name, self._model = name, model
        self._player: PolicyBot = PolicyBot(model, name, 0)

    def _candidates(self, view: View) -> tuple[list[int], at.Floats]:
        probabilities = self._player.probabilities(view)
        cards = [
            card
            for card in np.argsort(-probabilities, kind="stable")[:3].tolist()
            if probabilities[card] > 0.01
        ]
        return cards, np.zeros(len(cards), np.float32)
