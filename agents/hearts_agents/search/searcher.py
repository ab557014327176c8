"""The search: it samples the hidden cards, and rolls its options out."""

import functools
import zlib
from collections.abc import Iterable, Sequence

import numpy as np

from hearts_agents.bots.baselines import HeuristicBot
from hearts_agents.bots.policy import PolicyBot
from hearts_agents.bots.protocol import BuiltInBot, rows_to_act
from hearts_agents.expert_folder import Manifest
from hearts_agents.search.advice import Advice
from hearts_agents.search.analysis import Analysis
from hearts_agents.search.beliefs import Beliefs
from hearts_agents.search.options import Option, before_passing, checked_option, ranked_options
from hearts_agents.search.passes import PassModel
from hearts_agents.search.racing import race
from hearts_agents.search.rollouts import Trials
from hearts_env import Table, View, Views
from hearts_env.cards import CardLike
from hearts_env.checks import whole_number
from hearts_env.engine import from_rows, row_of
from hearts_env.engine import layout as at

MAX_SAMPLES = 2048
_MOST_PASSES = 10  # of the 286, those that the prior finds likeliest


class Searcher(BuiltInBot):
    """Plays for the game. `prior` ranks the options, and `player` rolls each out on up to `samples` deals.

    Without `beliefs`, every deal that fits the view is equally likely. The seed and the view fix its answers.
    """

    tables_at_once = 2

    def __init__(
        self,
        name: str,
        prior: PolicyBot,
        player: BuiltInBot,
        beliefs: Beliefs | None,
        seed: int | None,
        samples: int,
        prior_is_hard: bool = False,
        manifest: Manifest | None = None,
    ) -> None:
        super().__init__(seed)
        self.name, self._player, self._beliefs = name, player, beliefs
        self._prior, self._prior_is_hard = prior, prior_is_hard
        self._manifest = manifest  # of its folder, which provenance finds here as it finds the networks
        self._samples = whole_number("samples", samples, 2, MAX_SAMPLES)
        _compile_kernels(beliefs)

    def reset(self, seed: int | None = None) -> None:
        super().reset(seed)
        self._passes: dict[View, Option] = {}  # a pass is asked for card by card, and searched once

    def advise(self, view: View, include: CardLike | Iterable[CardLike] | None = None) -> Advice:
        """Rate every legal card and the options. `include` is a card or a whole pass to be sure to rate."""
        rows_to_act(Views.of([view]))
        included = None if include is None else checked_option(view, include)
        return self.analyse(view).covering(included, _MOST_PASSES)

    def analyse(self, view: View, position: bytes = b"") -> Analysis:
        """Search for advice. `position` fixes the deals, so that two views of one decision can agree."""
        rows_to_act(Views.of([view]))
        chances = ranked_options(view, self._prior)
        trials = self._trials(view, list(chances), position)
        return Analysis(
            trials, PassModel(trials, [*chances.values()]) if view.passing else None, self._samples
        )

    def _choose(self, rows: at.Rows) -> at.Ints:
        return np.array([self._search(view) for view in from_rows(Views, rows)], np.int64)

    def _search(self, view: View) -> int:
        if len(view.legal) == 1 or view.settled:
            return self._player.act(view)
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
        probabilities = np.array([chances[option] for option in options])
        return options[race(self._trials(view, options), probabilities, self._samples, self._prior_is_hard)]

    def _trials(self, view: View, options: Sequence[Option], position: bytes = b"") -> Trials:
        position = position or row_of(view).tobytes()
        rng = np.random.default_rng([self._seed, zlib.crc32(position)])
        self._player.reset(zlib.crc32(position, self._seed % 2**32))  # it may draw its cards
        return Trials(view, options, self._player, self._beliefs, rng)


@functools.lru_cache(maxsize=8)
def _compile_kernels(beliefs: Beliefs | None) -> None:
    """Touch every kernel of a search, so that loading the bot waits for them and its first move does not."""
    for hand_number, size in ((0, 3), (3, 1)):
        view = Table(seed=0, hand_number=hand_number).view()
        Trials(view, [view.legal[:size]], HeuristicBot(0), beliefs, np.random.default_rng(0)).extend([1])
