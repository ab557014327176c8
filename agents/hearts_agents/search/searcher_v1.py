"""The search of `pimc` and `expert-v1`, whose play is fixed: one card at a time, for the hand's payoff."""

from collections.abc import Hashable, Sequence

import numpy as np

from hearts_agents.bots.baselines import HeuristicBot
from hearts_agents.bots.policy import PolicyBot
from hearts_agents.bots.protocol import BuiltInBot
from hearts_agents.search.advice import Advice, advice_from_trials
from hearts_agents.search.beliefs import Beliefs
from hearts_agents.search.options import Option, run_of
from hearts_agents.search.rollouts import advance, play_out
from hearts_agents.search.sampling import sample_worlds
from hearts_agents.search.searcher import Searcher
from hearts_agents.value import payoff
from hearts_env import View
from hearts_env.cards import from_bitboard
from hearts_env.engine import batch
from hearts_env.engine import layout as at

# A search meets its samples in rounds, which end at these shares of them. Between rounds it drops the cards
# that trail the leader by more than _DROP_AT standard errors.
_ROUNDS = (0.2, 0.5, 1.0)
_DROP_AT = 0.75
_CAUTION = 0.5  # standard errors by which a card must beat the favourite
_HANDICAP = 0.08  # points that a card must make up for each nat by which the policy likes it less
_MOST_CANDIDATES, _LEAST_ODDS = 4, 5e-4
_PASS_SEAT = 3  # the viewer's, in worlds sampled during the pass


class SearcherV1(Searcher):
    default_samples = 160
    payoffs = staticmethod(payoff.payoffs)

    def _advise(self, view: View, included: Option | None) -> Advice:
        choice, legal = self.act(view), list(view.legal)
        by_card = self._whole_passes(view, legal) if view.passing else [(card,) for card in legal]
        options = list(dict.fromkeys([*by_card, included or by_card[0]]))
        trials = self._trials(view, options, stream=1)  # the deals that picked the choice would flatter it
        trials.extend([self._samples] * len(options))
        return advice_from_trials(trials, options.index(by_card[legal.index(choice)]), choice)

    def _search(self, view: View) -> int:
        cards, handicaps = self._candidates(view)
        if len(cards) == 1:
            return int(cards[0])
        # A pass's rollouts are the longest and tell the least, so they get half the samples.
        worlds = self._worlds(view, max(self._samples // 2, 2) if view.passing else self._samples)
        payoffs = np.empty((len(cards), 0), np.float32)
        for share in _ROUNDS:
            more = worlds[payoffs.shape[1] : max(round(share * len(worlds)), 8)]
            finished = _roll_out(more, cards.tolist(), self._player)
            payoffs = np.hstack([payoffs, _worth(finished, _PASS_SEAT if view.passing else view.seat)])
            gains, errors = _mean_and_error(payoffs - payoffs[0])
            merits = gains - _CAUTION * errors - handicaps
            leader = int(merits.argmax())
            close = merits[leader] - merits < _DROP_AT * _mean_and_error(payoffs - payoffs[leader])[1]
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
        keys: Sequence[Hashable] = (
            self._whole_passes(view, cards) if view.passing else [run_of(view, card) for card in cards]
        )
        groups: dict[Hashable, list[int]] = {}
        for key, card in zip(keys, cards, strict=True):
            groups.setdefault(key, []).append(card)
        return list(groups.values())

    def _whole_passes(self, view: View, cards: list[int]) -> list[Option]:
        """Return the three cards that the pass ends as, after each of `cards`."""
        tables = self._worlds(view, 1).repeat(len(cards), axis=0)
        batch.move(tables, np.arange(len(cards)), np.array(cards))
        advance(tables, self._player, 2 - len(view.passed))
        return [from_bitboard(cards) for cards in tables[:, at.PASSED + _PASS_SEAT]]

    def _worlds(self, view: View, count: int) -> at.Rows:
        tables = sample_worlds(view, count, self._stream(view, 0), self._beliefs)
        if view.passing:
            advance(tables, self._player, 3 * _PASS_SEAT)
            for card in view.passed:
                batch.move(tables, np.arange(count), np.full(count, card))
        return tables


def _roll_out(worlds: at.Rows, cards: Sequence[int], player: BuiltInBot) -> at.Rows:
    """Return the finished tables, as (card, world, field). Each seat still sees only its own view."""
    tables = np.tile(worlds, (len(cards), 1))
    batch.move(tables, np.arange(len(tables)), np.repeat(cards, len(worlds)))
    play_out(tables, player)
    return tables.reshape(len(cards), len(worlds), at.ROW_SIZE)


def _worth(finished: at.Rows, seat: int) -> at.Floats:
    """Return the seat's payoffs, as (card, world)."""
    rows = finished.reshape(-1, at.ROW_SIZE)
    out = np.empty((len(rows), 4), np.float32)
    payoff.payoffs(rows, np.full(len(rows), seat), out)
    return out[:, 0].reshape(finished.shape[:2])


def _mean_and_error(values: at.Floats | at.Ints) -> tuple[at.Floats, at.Floats]:
    """Return each card's mean over the worlds, and its standard error."""
    return values.mean(axis=1), values.std(axis=1, ddof=1) / np.sqrt(values.shape[1])


class Pimc(SearcherV1):
    """Uniform samples and heuristic rollouts."""

    name = "pimc"

    def __init__(self, seed: int | None, samples: int | None) -> None:
        super().__init__(HeuristicBot(0), None, seed, samples)


class ExpertV1(SearcherV1):
    """Samples weighted by how the others have played, and the policy's best few cards rolled out by it."""

    _player: PolicyBot

    def __init__(
        self, name: str, policy: PolicyBot, beliefs: Beliefs, seed: int | None, samples: int | None
    ) -> None:
        super().__init__(policy, beliefs, seed, samples)
        self.name = name

    def _candidates(self, view: View) -> tuple[at.Ints, at.Floats]:
        chances = self._player.probabilities(view)
        liked = [
            card for card in np.argsort(-chances).tolist() if chances[card] > _LEAST_ODDS * chances.max()
        ]
        cards = np.array([group[0] for group in self._alike(view, liked)[:_MOST_CANDIDATES]])
        return cards, _HANDICAP * np.log(chances[cards[0]] / chances[cards])
