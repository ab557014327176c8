"""Tournaments on shared deals. docs/train/margins.md explains the ratings.

The names in `__all__` are the public interface.
"""

import dataclasses
import functools
import math
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import numpy as np

from hearts_agents.arena.entrant import BotLike, Entrant, entered
from hearts_agents.arena.inputs import check_record
from hearts_agents.arena.ledger import Ledger
from hearts_agents.arena.match import MAX_DEALS, Match
from hearts_agents.arena.results import Estimate, Result
from hearts_agents.arena.schedule import OnProgress, play_all
from hearts_agents.names import parse_bot
from hearts_env import HeartsError, __version__
from hearts_env.checks import short_repr, suggestion
from hearts_env.rules import RulesLike

__all__ = ["Rating", "Standings", "play"]

MAX_BOTS, MAX_MIXED_BOTS = 32, 12
MAX_ROUNDS = 50_000_000  # of all pairs together, which are kept in some 4 GB
MAX_MIXED_ROUNDS = 10_000_000


@dataclasses.dataclass(frozen=True)
class Rating:
    """A bot's points a hand better than the field's average, and the half-width of their 95% interval."""

    bot: str
    rating: float
    ci95: float


@dataclasses.dataclass(frozen=True)
class Standings:
    """The ratings, best first, and one result for each pair, in the order of entry."""

    ratings: tuple[Rating, ...]
    matches: tuple[Result, ...]
    _entered_as: tuple[tuple[str, str], ...] = dataclasses.field(repr=False, compare=False)

    @property
    def interrupted(self) -> bool:
        """Whether play was cut off, so that these cover only the deals that every pair had finished."""
        return self.matches[0].interrupted

    def between(self, a: str | Path, b: str | Path) -> Result:
        """Return the result of A against B, named as in the ratings or as they were entered."""
        pair = self._rated_as(str(a)), self._rated_as(str(b))
        for result in self.matches:
            if result.bots in (pair, pair[::-1]):
                return result if result.bots == pair else result.swapped()
        raise HeartsError(f"{short_repr(pair[0])} did not play against itself")

    @property
    def mixed(self) -> bool:
        """Whether each table had four different bots."""
        return self.matches[0].seats == (1, 1)

    def _rated_as(self, name: str) -> str:
        names = [rating.bot for rating in self.ratings]
        if name in names:
            return name
        for spelling, rated in (*self._entered_as, *zip(names, names, strict=True)):
            if _plain(spelling) == _plain(name):
                return rated
        raise HeartsError(f"{short_repr(name)} did not take part; {suggestion(name, names)}")

    def to_dict(self) -> dict[str, Any]:
        return {
            "ratings": [dataclasses.asdict(rating) for rating in self.ratings],
            "matches": [result.to_dict() for result in self.matches],
            "interrupted": self.interrupted,
            "mixed": self.mixed,
            "version": __version__,
            "sha256": {
                bot: hashes
                for each in self.matches
                for bot, hashes in zip(each.bots, each.sha256, strict=True)
            },
        }


def play(
    bots: Iterable[BotLike],
    *,
    deals: int | None = None,
    games: int | None = None,
    rules: RulesLike | None = None,
    seed: int = 0,
    mixed: bool = False,
    jobs: int | None = 1,
    executor: Executor | None = None,
    record: str | Path | None = None,
    progress: OnProgress | None = None,
    names: Sequence[str] | None = None,
    deal_file: str | Path | None = None,
    on_stop: Callable[[Standings], object] | None = None,
) -> Standings:
    """Play every pair as `hearts_agents.evaluate` would with these options, and rate the bots.

    With `mixed`, every four of them share a table instead, with one seat each.

    >>> [rating.bot for rating in play(["random", "heuristic", "low"], deals=200).ratings]
    ['heuristic', 'low', 'random']
    """
    match = Match.checked(deals, games, rules, seed, deal_file=deal_file, mixed=mixed)
    sources = _checked_field(bots, match)
    check_record(record, sources, rules, deal_file)
    with entered(sources, names) as entrants:
        standings = functools.partial(_standings, match, entrants)
        return play_all(match, entrants, jobs, executor, record, progress, standings, on_stop)


def _standings(match: Match, entrants: Sequence[Entrant], ledger: Ledger, interrupted: bool) -> Standings:
    # With every pair played, the least-squares rating is a bot's summed margins over the size of the field.
    # Summing each deal's pulls too keeps in the interval what the shared deals have in common.
    means, pulls, results = np.zeros(len(entrants)), np.zeros((len(entrants), ledger.deals)), []
    for (a, b), outcomes in ledger.counted():
        results.append(match.result(entrants[a], entrants[b], outcomes, interrupted, numbered=True))
        margin = Estimate.of(*outcomes.leads(match.deals_of(0, ledger.rounds)))
        for index, weight in ((a, 1 / len(entrants)), (b, -1 / len(entrants))):
            means[index] += weight * margin.mean
            pulls[index] += weight * margin.pulls
    ratings = [
        Rating(entrant.name, mean, Estimate(mean, own_pulls).ci95)
        for entrant, mean, own_pulls in zip(entrants, means.tolist(), pulls, strict=True)
    ]
    entered_as = tuple(
        (str(each.source), each.name) for each in entrants if isinstance(each.source, str | Path)
    )
    return Standings(tuple(sorted(ratings, key=lambda rating: -rating.rating)), tuple(results), entered_as)


def _checked_field(bots: Iterable[BotLike], match: Match) -> list[BotLike]:
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise HeartsError(f"a tournament takes a list of bots, not {short_repr(bots)}")
    sources = list(bots)
    if not 2 <= len(sources) <= MAX_BOTS:
        raise HeartsError(f"a tournament takes from 2 to {MAX_BOTS} bots, not {len(sources)}")
    if match.mixed and not 4 <= len(sources) <= MAX_MIXED_BOTS:
        raise HeartsError(f"mixed tables take from 4 to {MAX_MIXED_BOTS} bots, not {len(sources)}")
    if match.mixed and math.comb(len(sources), 4) * match.rounds > MAX_MIXED_ROUNDS:
        raise HeartsError(f"tables of four bots times deals may be at most {MAX_MIXED_ROUNDS:,}")
    if len(sources) * match.rounds > 2 * MAX_DEALS:
        raise HeartsError(f"bots times deals may be at most {2 * MAX_DEALS:,}")
    if math.comb(len(sources), 2) * match.rounds > MAX_ROUNDS:
        raise HeartsError(f"pairs of bots times deals may be at most {MAX_ROUNDS:,}")
    return sources


def _plain(name: str) -> str:
    """Spell alike the names that `load` takes for one built-in bot."""
    spec = parse_bot(name)
    own = spec.release.name if spec.release else spec.source if spec.kind == "built-in" else spec.text
    return f"{own}@{_plain(spec.policy.name)}" if spec.policy else spec.prefix + own
