"""Bots that sample the hidden cards and roll their options out."""

import functools
import zlib
from abc import abstractmethod
from collections.abc import Iterable, Sequence

import numpy as np

from hearts_agents.bots.baselines import HeuristicBot
from hearts_agents.bots.policy import PolicyBot
from hearts_agents.bots.protocol import BuiltInBot, rows_to_act
from hearts_agents.search.advice import Advice, advice_from_trials
from hearts_agents.search.beliefs import Beliefs
from hearts_agents.search.options import Option, before_passing, checked_option, ranked_options, run_of
from hearts_agents.search.racing import race, settle
from hearts_agents.search.rollouts import Payoffs, Trials, play_out
from hearts_agents.value.game_payoff import game_payoffs
from hearts_env import Table, View, Views
from hearts_env.cards import CardLike
from hearts_env.checks import whole_number
from hearts_env.engine import layout as at
from hearts_env.engine import row_of

MAX_SAMPLES = 2048
_MOST_PASSES = 10  # of the 286, those that the policy likes best


class Searcher(BuiltInBot):
    """Rolls options out with a player, on deals that fit the view. Its seed and the view fix its answers."""

    tables_at_once = 2
    default_samples: int
    payoffs: Payoffs

    def __init__(
        self, player: BuiltInBot, beliefs: Beliefs | None, seed: int | None, samples: int | None
    ) -> None:
        super().__init__(seed)
        self._player, self._beliefs = player, beliefs
        _compile_kernels(beliefs, self.payoffs)
        samples = self.default_samples if samples is None else samples
        self._samples = whole_number("samples", samples, 2, MAX_SAMPLES)

    def advise(self, view: View, include: CardLike | Iterable[CardLike] | None = None) -> Advice:
        """Rate every legal card and the options. `include` is a card or a whole pass to be sure to rate."""
        rows_to_act(Views.of([view]))
        return self._advise(view, None if include is None else checked_option(view, include))

    @abstractmethod
    def _advise(self, view: View, included: Option | None) -> Advice: ...

    @abstractmethod
    def _search(self, view: View) -> int: ...

    def _choose(self, rows: at.Rows) -> at.Ints:
        cards = [
            self._player.act(view) if len(view.legal) == 1 or view.settled else self._search(view)
            for view in Views(rows)
        ]
        return np.array(cards, np.int64)

    def _stream(self, view: View, number: int) -> np.random.Generator:
        return np.random.default_rng([self._seed, zlib.crc32(row_of(view).tobytes()), number])

    def _trials(self, view: View, options: Sequence[Option], stream: int = 0) -> Trials:
        return Trials(view, options, self._player, self._beliefs, self.payoffs, self._stream(view, stream))


@functools.lru_cache(maxsize=8)
def _compile_kernels(beliefs: Beliefs | None, payoffs: Payoffs) -> None:
    """Touch every kernel of a search, so that loading the bot waits for them and its first move does not."""
    for hand_number, size in ((0, 3), (3, 1)):
        view = Table(seed=0, hand_number=hand_number).view()
        trials = Trials(
            view, [view.legal[:size]], HeuristicBot(0), beliefs, payoffs, np.random.default_rng(0)
        )
        trials.extend([1])
        play_out(trials.worlds, HeuristicBot(0))


class Expert(Searcher):
    """Plays for the game. `prior` ranks the options, and `player` rolls each out on up to `samples` deals."""

    default_samples = 1024
    payoffs = staticmethod(game_payoffs)

    def __init__(
        self,
        name: str,
        prior: PolicyBot,
        player: PolicyBot,
        beliefs: Beliefs,
        seed: int | None,
        samples: int | None,
    ) -> None:
        super().__init__(player, beliefs, seed, samples)
        self.name, self._prior = name, prior

    def reset(self, seed: int | None = None) -> None:
        super().reset(seed)
        self._passes: dict[View, Option] = {}  # a pass is asked for card by card, and searched once

    def _search(self, view: View) -> int:
        if not view.passing:
            return self._race(view)[0]
        dealt = before_passing(view)
        if dealt not in self._passes:
            self._passes = dict([*self._passes.items()][-63:]) | {dealt: self._race(dealt)}
        cards = self._passes[dealt] if set(view.passed) < set(self._passes[dealt]) else self._race(view)
        return self._next_card(view, cards)

    def _next_card(self, view: View, cards: Option) -> int:
        return max((card for card in cards if card in view.legal), key=self._prior.probabilities(view).item)

    def _race(self, view: View) -> Option:
        chances = ranked_options(view, self._prior)
        options = list(chances)[:_MOST_PASSES] if view.passing else list(chances)
        likings = np.array([chances[option] for option in options])
        is_hard = self._prior is not self._player  # any other policy is its own prior
        return options[race(self._trials(view, options), likings, self._samples, known_policy=is_hard)]

    def _advise(self, view: View, included: Option | None) -> Advice:
        options = list(ranked_options(view, self._prior))
        if view.passing:
            covering = [next(cards for cards in options if card in cards) for card in view.legal]
            options = list(dict.fromkeys([*options[:_MOST_PASSES], *covering, included or options[0]]))
        elif included:
            included = next(cards for cards in options if run_of(view, *cards) == run_of(view, *included))
        trials = self._trials(view, options)
        pick = settle(trials, options.index(included) if included else None, self._samples)
        return advice_from_trials(trials, pick, self._next_card(view, options[pick]))
