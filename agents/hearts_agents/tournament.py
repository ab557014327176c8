"""All-pairs tournaments on shared deals. docs/evaluation.md explains the ratings.

The names in `__all__` are the public interface.
"""

import dataclasses
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from hearts_agents.arena.lineup import BotLike, Entrant
from hearts_agents.arena.match import MAX_DEALS, Match
from hearts_agents.arena.results import Estimate, Result
from hearts_agents.arena.schedule import Progress, play_all_pairs
from hearts_env import HeartsError
from hearts_env.checks import short_repr, suggestion
from hearts_env.rules import RulesLike

__all__ = ["Rating", "Standings", "play"]

MAX_BOTS = 32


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

    def between(self, a: str, b: str) -> Result:
        """Return the result of A against B, whichever was entered first."""
        for result in self.matches:
            if result.bots in ((a, b), (b, a)):
                return result if result.bots == (a, b) else _from_other_side(result)
        names = [rating.bot for rating in self.ratings]
        for name in (a, b):
            if name not in names:
                raise HeartsError(f"{short_repr(name)} did not take part; {suggestion(name, names)}")
        raise HeartsError(f"{short_repr(a)} did not play against itself")

    def to_dict(self) -> dict[str, Any]:
        return {
            "ratings": [dataclasses.asdict(rating) for rating in self.ratings],
            "matches": [result.to_dict() for result in self.matches],
        }


def play(
    bots: Iterable[BotLike],
    *,
    deals: int | None = None,
    games: int | None = None,
    rules: RulesLike = "standard",
    seed: int = 0,
    jobs: int | None = 1,
    record: str | Path | None = None,
    progress: Progress | None = None,
) -> Standings:
    """Play every pair as `hearts_agents.evaluate` would with these options, and rate the bots.

    >>> [rating.bot for rating in play(["random", "heuristic", "low"], deals=200).ratings]
    ['heuristic', 'low', 'random']
    """
    match = Match.checked(deals, games, rules, seed, solo=False)
    entrants = _entrants(bots, match)

    # With every pair played, the least-squares rating is a bot's summed margins over the size of the field.
    # Summing each round's pulls too keeps in the interval what the shared deals have in common.
    means, pulls, results = np.zeros(len(entrants)), np.zeros((len(entrants), match.rounds)), []
    for (a, b), outcomes in play_all_pairs(match, entrants, jobs, record, progress):
        results.append(match.result([entrants[a], entrants[b]], outcomes))
        margin = outcomes.margin()
        for index, weight in ((a, 1 / len(entrants)), (b, -1 / len(entrants))):
            means[index] += weight * margin.mean
            pulls[index] += weight * margin.pulls
    ratings = [
        Rating(entrant.name, mean, Estimate(mean, own_pulls).ci95)
        for entrant, mean, own_pulls in zip(entrants, means.tolist(), pulls, strict=True)
    ]
    return Standings(tuple(sorted(ratings, key=lambda rating: -rating.rating)), tuple(results))


def _entrants(bots: Iterable[BotLike], match: Match) -> list[Entrant]:
    """Load the bots, and number those that share a name."""
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise HeartsError(f"a tournament takes a list of bots, not {short_repr(bots)}")
    sources = list(bots)
    if not 2 <= len(sources) <= MAX_BOTS:
        raise HeartsError(f"a tournament takes from 2 to {MAX_BOTS} bots, not {len(sources)}")
    if len(sources) * match.rounds > 2 * MAX_DEALS:
        raise HeartsError(f"bots times deals may be at most {2 * MAX_DEALS:,}")
    entrants, taken = [Entrant(source) for source in sources], set()
    for entrant in entrants:
        name, copies = entrant.name, 1
        while entrant.name in taken:
            copies += 1
            entrant.name = f"{name} #{copies}"
        taken.add(entrant.name)
    return entrants


def _from_other_side(result: Result) -> Result:
    return dataclasses.replace(
        result,
        bots=result.bots[::-1],
        margin=0.0 - result.margin,  # unlike a minus sign, this leaves 0 without one
        points_per_hand=result.points_per_hand[::-1],
        moons_shot=result.moons_conceded,
        moons_conceded=result.moons_shot,
        win_share=None if result.win_share is None else 1 - result.win_share,
        mean_place=None if result.mean_place is None else result.mean_place[::-1],
    )
