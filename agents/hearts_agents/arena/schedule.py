"""Plays one match between every pair of entrants, in chunks that any process can take."""

import bisect
import contextlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from hearts_agents.arena import worker_pool
from hearts_agents.arena.lineup import FEW_TABLES, BotLike, Entrant
from hearts_agents.arena.match import Match
from hearts_agents.arena.results import Outcomes
from hearts_agents.bots.protocol import WorkerDiedError
from hearts_env import FileError, HeartsError
from hearts_env.checks import short_repr
from hearts_env.files import atomic_writer, user_path
from hearts_env.records import HandRecord
from hearts_env.records.jsonl import to_line

Progress: TypeAlias = Callable[[int, int], None]


class Chunk(NamedTuple):
    pair: tuple[int, int]
    rounds: range


class Schedule:
    """A numbered list of chunks, pair after pair, worked out on demand since there may be millions."""

    def __init__(self, match: Match, entrants: Sequence[Entrant], recording: bool) -> None:
        self._match, self._entrants, self._recording = match, entrants, recording
        self.pairs = list(itertools.combinations(range(len(entrants)), 2))
        self._sizes = [match.chunk_size([entrants[a], entrants[b]]) for a, b in self.pairs]
        self._firsts = [0, *itertools.accumulate(-(-match.rounds // size) for size in self._sizes)]

    def __len__(self) -> int:
        return self._firsts[-1]

    def __getitem__(self, number: int) -> Chunk:
        place = bisect.bisect(self._firsts, number) - 1
        first = (number - self._firsts[place]) * self._sizes[place]
        return Chunk(self.pairs[place], range(first, min(first + self._sizes[place], self._match.rounds)))

    def play(self, number: int) -> tuple[Outcomes, bytes]:
        """Return a chunk's outcomes, and its lines for the record."""
        pair, rounds = self[number]
        records: list[HandRecord] = []
        entrants = [self._entrants[index] for index in pair]
        outcomes = self._match.play(entrants, rounds, records if self._recording else None)
        return outcomes, b"".join(map(to_line, records))

    def __reduce__(self) -> tuple[Any, ...]:
        """Send a worker what makes the bots, and not the users' instances with their memories."""
        makings = [(entrant.portable_source, entrant.name) for entrant in self._entrants]
        return _rebuilt, (self._match, makings, self._recording)


def _rebuilt(match: Match, makings: Sequence[tuple[BotLike, str]], recording: bool) -> Schedule:
    return Schedule(match, [Entrant(*making) for making in makings], recording)


def play_all_pairs(
    match: Match,
    entrants: Sequence[Entrant],
    jobs: int | None,
    record: str | Path | None,
    progress: Progress | None,
) -> Iterator[tuple[tuple[int, int], Outcomes]]:
    """Yield each pair of indices with its outcomes. The record appears once the last has been taken."""
    schedule = Schedule(match, entrants, recording=record is not None)
    searching = any(entrant.is_built_in and entrant.tables_at_once <= FEW_TABLES for entrant in entrants)
    with contextlib.ExitStack() as stack:
        pool = stack.enter_context(
            worker_pool.WorkerPool(schedule.play, len(schedule), jobs, known_slow=searching)
        )
        file = None if record is None else stack.enter_context(atomic_writer(_record_path(record)))
        parts, done = [], 0
        for number in range(len(schedule)):
            pair, rounds = schedule[number]
            try:
                outcomes, lines = pool.result(number)
            except WorkerDiedError as error:
                a, b = (short_repr(entrants[index].name) for index in pair)
                raise HeartsError(
                    f"{error} while playing {a} against {b}, seed {match.seed}. "
                    "A bot may have crashed it, or memory may have run out, in which case fewer jobs help"
                ) from None
            parts.append(outcomes)
            if file:
                file.write(lines)
            done += len(rounds)
            if progress:
                progress(done, match.rounds * len(schedule.pairs))
            if rounds.stop == match.rounds:
                outcomes, parts = Outcomes.join(parts), []
                yield pair, outcomes


def _record_path(record: str | Path) -> Path:
    path = user_path(record)
    if path.is_dir():  # this would otherwise show only when the finished file is moved into place
        raise FileError(f"cannot write {path}: it is a folder")
    return path
