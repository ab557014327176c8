"""Runs the benchmark."""

import contextlib
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, NoReturn

from hearts_agents.arena.entrant import BotLike, entered
from hearts_agents.arena.schedule import OnProgress, any_search, death_during
from hearts_agents.arena.worker_pool import check_workers, spread
from hearts_agents.bench import protocol
from hearts_agents.bench.journal import open_journal
from hearts_agents.bench.parts import OPPONENTS, Parts
from hearts_agents.bench.report import Report
from hearts_agents.bots.protocol import WorkerDiedError
from hearts_env import __version__
from hearts_env.checks import one_of, short_repr
from hearts_env.files import user_path


def run(
    bot: BotLike,
    *,
    size: str = "full",
    jobs: int | None = 1,
    executor: Executor | None = None,
    name: str | None = None,
    progress: OnProgress | None = None,
    keep_in: str | Path | None = None,
    resume: bool | None = None,
) -> Report:
    """Measure a bot by the protocol. `jobs` and `executor` are as for `evaluate`, and change no result.

    Finished parts are kept in the folder `keep_in`, where the same call finds them after a stop. That is an
    error if the bot no longer plays as it did, unless `resume` is True (go on) or False (restart).
    """
    size = one_of("size", size, protocol.SIZES)
    check_workers(jobs, executor)
    with contextlib.ExitStack() as stack:
        [entrant] = stack.enter_context(entered([bot], None if name is None else [name]))
        parts = Parts([entrant, *stack.enter_context(entered(OPPONENTS, None))], size)
        played, keep = list[Any](), None
        if keep_in is not None:
            identity = protocol.NAME, size, __version__, entrant.name, entrant.sha256, entrant.tables_at_once
            journal = open_journal(user_path(keep_in), identity, parts.signature(), resume)
            played, keep = stack.enter_context(journal)

        def report_death(_: int, error: WorkerDiedError) -> NoReturn:
            raise death_during(f"benchmarking {short_repr(entrant.name)}", error)

        left, slow = range(len(played), len(parts.parts)), size == "full" or any_search([entrant])
        values = spread(parts, left, jobs, executor, known_slow=slow, on_death=report_death)
        moves = [part.moves for part in parts.parts]
        done, total = sum(moves[: left.start]), sum(moves)
        if progress:
            progress(done, total)
        for number, value in zip(left, stack.enter_context(contextlib.closing(values)), strict=True):
            played.append(value)
            done += moves[number]
            if keep:
                keep(value)
            if progress:
                progress(done, total)
        return parts.report(played)
