"""Plays one match between every pair of entrants, in chunks that any process can take."""

import bisect
import contextlib
import itertools
from collections.abc import Callable, Generator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from hearts_agents.arena import worker_pool
from hearts_agents.arena.entrant import FEW_TABLES, BotLike, Entrant, load_entrants
from hearts_agents.arena.match import Match
from hearts_agents.arena.precision import StoppingRule
from hearts_agents.arena.profiles import Tally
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

    def __call__(self, number: int) -> tuple[Outcomes, Tally, bytes]:
        """Play a chunk. The bytes are its lines for the record."""
        pair, rounds = self[number]
        records: list[HandRecord] = []
        entrants = [self._entrants[index] for index in pair]
        outcomes, tally = self._match.play(entrants, rounds, records if self._recording else None)
        return outcomes, tally, b"".join(map(to_line, records))

    def close(self) -> None:
        for entrant in self._entrants:
            entrant.close()

    def __reduce__(self) -> tuple[Any, ...]:
        """Send a worker what makes the bots, and not the users' instances with their memories."""
        sources = [entrant.portable_source for entrant in self._entrants]
        names = [entrant.name for entrant in self._entrants]
        return _rebuilt, (self._match, sources, names, self._recording)


def _rebuilt(match: Match, sources: Sequence[BotLike], names: Sequence[str], recording: bool) -> Schedule:
    return Schedule(match, load_entrants(sources, names), recording)


def play_all_pairs(
    match: Match,
    entrants: Sequence[Entrant],
    jobs: int | None,
    record: str | Path | None,
    progress: Progress | None,
    stopping: StoppingRule | None = None,
) -> Generator[tuple[tuple[int, int], Outcomes, Tally], None, None]:
    """Yield each pair of indices with what happened. The record appears once the last has been taken.

    `stopping` may end the first pair's match early, and with it the whole schedule.
    """
    schedule = Schedule(match, entrants, recording=record is not None)
    searching = any(entrant.acts_on_batches and entrant.tables_at_once <= FEW_TABLES for entrant in entrants)
    with contextlib.ExitStack() as stack:
        pool = stack.enter_context(
            worker_pool.WorkerPool(schedule, len(schedule), jobs, known_slow=searching)
        )
        file = None if record is None else stack.enter_context(atomic_writer(_record_path(record)))
        parts, tallies, done, total = [], [], 0, match.rounds * len(schedule.pairs)
        for number in range(len(schedule)):
            pair, rounds = schedule[number]
            try:
                outcomes, tally, lines = pool.result(number)
            except WorkerDiedError as error:
                a, b = (short_repr(entrants[index].name) for index in pair)
                raise HeartsError(
                    f"{error} while playing {a} against {b}, seed {match.seed}. "
                    "A bot may have crashed it, or memory may have run out, in which case fewer jobs help"
                ) from None
            parts.append(outcomes)
            tallies.append(tally)
            if file:
                file.write(lines)
            done += len(rounds)
            if stopping:
                stopping.add(*outcomes.leads())
                total = min(stopping.rounds_needed(), match.rounds)
            if progress:
                progress(done, total)
            if rounds.stop == match.rounds or done == total:
                outcomes, tally, parts, tallies = Outcomes.join(parts), Tally.join(tallies), [], []
                yield pair, outcomes, tally
            if done == total:
                return


def _record_path(record: str | Path) -> Path:
    path = user_path(record)
    if path.is_dir():  # this would otherwise show only when the finished file is moved into place
        raise FileError(f"cannot write {path}: it is a folder")
    return path
