"""Measures one bot against another. docs/train/margins.md explains the method."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from pathlib import Path

from hearts_agents.arena.entrant import BotLike, entered
from hearts_agents.arena.inputs import check_record
from hearts_agents.arena.ledger import Ledger
from hearts_agents.arena.match import DEFAULT_DEALS, MAX_DEALS, Match
from hearts_agents.arena.precision import StoppingRule
from hearts_agents.arena.results import Result
from hearts_agents.arena.schedule import OnProgress, play_all
from hearts_env.rules import RulesLike


def evaluate(
    a: BotLike,
    b: BotLike,
    *,
    deals: int | None = None,
    games: int | None = None,
    rules: RulesLike | None = None,
    seed: int = 0,
    solo: bool = False,
    jobs: int | None = 1,
    executor: Executor | None = None,
    record: str | Path | None = None,
    progress: OnProgress | None = None,
    names: Sequence[str] | None = None,
    precision: float | None = None,
    deal_file: str | Path | None = None,
    on_stop: Callable[[Result], object] | None = None,
) -> Result:
    """Measure A against B: two seats against two or, with `solo`, one against three.

    A long match uses up to `jobs` processes, or every core for None, or else the `executor`. The result is
    the same. `record` is a file for the hands. `progress` is called with the rounds done and in all.

    With `precision`, play stops once `ci95` is that small, and `deals` or `games` is only a limit. The rules
    are the standard ones, or those of the `deal_file`, unless given.

    On Ctrl-C, `on_stop` is called with the result so far, if there is one, before the interrupt goes on.

    >>> evaluate("heuristic", "random", deals=200).margin > 5
    True
    """
    stopping = None if precision is None else StoppingRule(precision)
    match = Match.checked(
        deals, games, rules, seed, solo, deal_file, MAX_DEALS if stopping else DEFAULT_DEALS
    )
    check_record(record, [a, b], rules, deal_file)

    def result(ledger: Ledger, interrupted: bool) -> Result:
        [(_, outcomes)] = ledger.counted()
        return match.result(entrants[0], entrants[1], outcomes, interrupted)

    with entered([a, b], names) as entrants:
        return play_all(match, entrants, jobs, executor, record, progress, result, on_stop, stopping)
