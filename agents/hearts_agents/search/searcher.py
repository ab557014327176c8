"""Bots that sample the hidden cards and roll each candidate out."""

import functools
import zlib
from collections.abc import Hashable

import numpy as np

from hearts_agents.bots.baselines import HeuristicBot
from hearts_agents.bots.policy import PolicyBot, Scorer
from hearts_agents.bots.protocol import BuiltInBot
from hearts_agents.search.advice import Advice, advice_from_rollouts
from hearts_agents.search.beliefs import Beliefs
from hearts_agents.search.rollouts import advance, mean_and_error, roll_out, worth
from hearts_agents.search.sampling import sample_worlds
from hearts_env import Table, View, Views
from hearts_env.cards import from_bitboard
from hearts_env.checks import whole_number
from hearts_env.engine import batch, row_of
from hearts_env.engine import layout as at

DEFAULT_SAMPLES, MAX_SAMPLES = 160, 2048

# A search meets its samples in rounds, which end at these shares of them. Between rounds it drops the cards
# that trail the leader by more than _DROP_AT standard errors.
_ROUNDS = (0.2, 0.5, 1.0)
_DROP_AT = 0.75
_CAUTION = 0.5  # standard errors by which a card must beat the favourite
_HANDICAP = 0.08  # points that a card must make up for each nat by which the policy likes it less
_MOST_CANDIDATES, _LEAST_ODDS = 4, 5e-4
_PASS_SEAT = 3  # the viewer's, in worlds sampled during the pass


class Searcher(BuiltInBot):
    """Its choice depends only on its seed and the view."""

    tables_at_once = 2

    def __init__(
        self, player: BuiltInBot, beliefs: Beliefs | None, seed: int | None, samples: int | None
    ) -> None:
        super().__init__(seed)
        self._player, self._beliefs = player, beliefs
        _compile_kernels(beliefs)
        self._samples = whole_number(
            "samples", DEFAULT_SAMPLES if samples is None else samples, 2, MAX_SAMPLES
        )

    def advise(self, view: View) -> Advice:
        """Return the bot's choice, and what every legal card is expected to cost."""
        choice = self.act(view)
        # Fresh deals, since those that picked the choice would flatter it.
        worlds = self._worlds(view, self._samples, stream=1)
        seat = _PASS_SEAT if view.passing else view.seat
        return advice_from_rollouts(view, choice, roll_out(worlds, view.legal, self._player), seat)

    def _choose(self, rows: at.Rows) -> at.Ints:
        return np.array([self._search(view) for view in Views(rows)], np.int64)

    def _search(self, view: View) -> int:
        if len(view.legal) == 1 or view.settled:
            return self._player.act(view)
        cards, handicaps = self._candidates(view)
        if len(cards) == 1:
            return int(cards[0])
        # A pass's rollouts are the longest and tell the least, so they get half the samples.
        worlds = self._worlds(view, max(self._samples // 2, 2) if view.passing else self._samples, stream=0)
        payoffs = np.empty((len(cards), 0), np.float32)
        for share in _ROUNDS:
            more = worlds[payoffs.shape[1] : max(round(share * len(worlds)), 8)]
            finished = roll_out(more, cards.tolist(), self._player)
            payoffs = np.hstack([payoffs, worth(finished, _PASS_SEAT if view.passing else view.seat)])
            gains, errors = mean_and_error(payoffs - payoffs[0])
            merits = gains - _CAUTION * errors - handicaps
            leader = int(merits.argmax())
            close = merits[leader] - merits < _DROP_AT * mean_and_error(payoffs - payoffs[leader])[1]
            close[leader] = True
            choice, cards, handicaps, payoffs = cards[leader], cards[close], handicaps[close], payoffs[close]
            if len(cards) == 1:
                break
        return int(choice)

    def _candidates(self, view: View) -> tuple[at.Ints, at.Floats]:
        """Return the cards worth trying, the favourite first, and the points that each must make up."""
        favourite = self._player.act(view)
        groups = self._alike(view, [favourite, *(card for card in view.legal if card != favourite)])
        return np.array([group[0] for group in groups]), np.zeros(len(groups), np.float32)

    def _alike(self, view: View, cards: list[int]) -> list[list[int]]:
        """Group the cards that come to the same thing, keeping their order."""
        keys = self._whole_passes(view, cards) if view.passing else [_run_of(view, card) for card in cards]
        groups: dict[Hashable, list[int]] = {}
        for key, card in zip(keys, cards, strict=True):
            groups.setdefault(key, []).append(card)
        return list(groups.values())

    def _whole_passes(self, view: View, cards: list[int]) -> list[Hashable]:
        """Return the three cards that the pass ends as, after each of `cards`."""
        tables = self._worlds(view, 1, stream=0).repeat(len(cards), axis=0)
        batch.move(tables, np.arange(len(cards)), np.array(cards))
        advance(tables, self._player, 2 - len(view.passed))
        return list(tables[:, at.PASSED + _PASS_SEAT].tolist())

    def _worlds(self, view: View, count: int, stream: int) -> at.Rows:
        rng = np.random.default_rng([self._seed, zlib.crc32(row_of(view).tobytes()), stream])
        tables = sample_worlds(view, count, rng, self._beliefs)
        if view.passing:
            advance(tables, self._player, 3 * _PASS_SEAT)
            for card in view.passed:
                batch.move(tables, np.arange(count), np.full(count, card))
        return tables


@functools.cache
def _compile_kernels(beliefs: Beliefs | None) -> None:
    """Touch every kernel of a search, so that loading the bot waits for them and its first move does not."""
    for hand_number in (0, 3):
        view = Table(seed=0, hand_number=hand_number).view()
        worlds = sample_worlds(view, 1, np.random.default_rng(0), beliefs)
        worth(roll_out(worlds, from_bitboard(worlds[0, at.LEGAL])[:1], HeuristicBot(0)), 0)


def _run_of(view: View, card: int) -> Hashable:
    """Name the run of a card: own cards of one suit and worth, with no other live card between them."""
    if card == at.QUEEN or (card == at.JACK and view.rules.jack_of_diamonds):
        return card
    row = row_of(view)
    harmless = row.item(at.HAND + view.seat) | row.item(at.GONE) ^ row.item(at.TRICK)
    return card // 13, (~harmless & (1 << card) - 1).bit_count()


class Pimc(Searcher):
    """Uniform samples and heuristic rollouts."""

    name = "pimc"

    def __init__(self, seed: int | None, samples: int | None) -> None:
        super().__init__(HeuristicBot(0), None, seed, samples)


class Expert(Searcher):
    """Samples weighted by how the others have played, and the policy's best few cards rolled out by it."""

    _player: PolicyBot

    def __init__(
        self, name: str, policy: Scorer, beliefs: Beliefs, seed: int | None, samples: int | None
    ) -> None:
        super().__init__(PolicyBot(policy, name, 0), beliefs, seed, samples)
        self.name = name

    def _candidates(self, view: View) -> tuple[at.Ints, at.Floats]:
        chances = self._player.probabilities(view)
        liked = [
            card for card in np.argsort(-chances).tolist() if chances[card] > _LEAST_ODDS * chances.max()
        ]
        cards = np.array([group[0] for group in self._alike(view, liked)[:_MOST_CANDIDATES]])
        return cards, _HANDICAP * np.log(chances[cards[0]] / chances[cards])
