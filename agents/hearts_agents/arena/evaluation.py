"""Measures one bot against another. docs/evaluation.md explains the method."""

from pathlib import Path

from hearts_agents.arena.lineup import BotLike, Entrant
from hearts_agents.arena.match import Match
from hearts_agents.arena.results import Result
from hearts_agents.arena.schedule import Progress, play_all_pairs
from hearts_env.rules import RulesLike


def evaluate(
    a: BotLike,
    b: BotLike,
    *,
    deals: int | None = None,
    games: int | None = None,
    rules: RulesLike = "standard",
    seed: int = 0,
    solo: bool = False,
    jobs: int | None = 1,
    record: str | Path | None = None,
    progress: Progress | None = None,
) -> Result:
    """Measure A against B: two seats against two or, with `solo`, one against three.

    A long match uses up to `jobs` processes, or every core for None; the result is the same. `record` is a
    file for the hands. `progress` is called with the rounds done and the rounds in all.

    >>> evaluate("heuristic", "random", deals=200).margin > 5
    True
    """
    match = Match.checked(deals, games, rules, seed, solo)
    entrants = Entrant(a), Entrant(b)
    [(_, outcomes)] = play_all_pairs(match, entrants, jobs, record, progress)
    return match.result(entrants, outcomes)
