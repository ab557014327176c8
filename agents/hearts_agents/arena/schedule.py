"""Plays one match between every pair of entrants, in chunks that any process can take."""

import bisect
import collections
import contextlib
import itertools
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

from hearts_agents.arena.entrant import FEW_TABLES, BotLike, Entrant, load_entrants
from hearts_agents.arena.ledger import Ledger, Pair, is_stream, partial_path
from hearts_agents.arena.match import Match, Played
from hearts_agents.arena.precision import StoppingRule
from hearts_agents.arena.results import Outcomes
from hearts_agents.bots.protocol import WorkerDiedError
from hearts_env import FileError, HeartsError
from hearts_env.checks import short_repr
from hearts_env.files import user_path

OnProgress: TypeAlias = Callable[[int, int], None]
Report = TypeVar("Report")


class Chunk(NamedTuple):
    pair: Pair
    rounds: range


class Schedule:
    """A numbered list of chunks, worked out on demand since there may be millions.

    They are in order of their first rounds, so that all pairs keep abreast and can be rated at any time.
    """

    def __init__(self, match: Match, entrants: Sequence[Entrant], recording: bool) -> None:
        self.match, self.entrants, self._recording = match, entrants, recording
        self.pairs = list(itertools.combinations(range(len(entrants)), 2))
        self._sizes = {(a, b): match.chunk_size([entrants[a], entrants[b]]) for a, b in self.pairs}
        self._pairs_by_size = collections.Counter(self._sizes.values())

    def __len__(self) -> int:
        return self._chunks_before(self.match.rounds)

    def __getitem__(self, number: int) -> Chunk:
        first = bisect.bisect(range(self.match.rounds), number, key=self._chunks_before) - 1
        starting = [pair for pair, size in self._sizes.items() if first % size == 0]
        pair = starting[number - self._chunks_before(first)]
        return Chunk(pair, range(first, min(first + self._sizes[pair], self.match.rounds)))

    def _chunks_before(self, first: int) -> int:
        return sum(pairs * math.ceil(first / size) for size, pairs in self._pairs_by_size.items())

    def __call__(self, number: int) -> Played:
        pair, rounds = self[number]
        return self.match.play([self.entrants[index] for index in pair], rounds, self._recording)

    def close(self) -> None:
        for entrant in self.entrants:
            entrant.close()

    def __reduce__(self) -> tuple[Any, ...]:
        """Send a worker what makes the bots, and not the users' instances with their memories."""
        sources = [entrant.portable_source for entrant in self.entrants]
        names = [entrant.name for entrant in self.entrants]
        return _rebuilt, (self.match, sources, names, self._recording)


def _rebuilt(match: Match, sources: Sequence[BotLike], names: Sequence[str], recording: bool) -> Schedule:
    return Schedule(match, load_entrants(sources, names), recording)


def play_all_pairs(
    match: Match,
    entrants: Sequence[Entrant],
    jobs: int | None,
    record: str | Path | None,
    progress: OnProgress | None,
    report: Callable[[Ledger, bool], Report],
    on_stop: Callable[[Report], object] | None,
    stopping: StoppingRule | None = None,
) -> Report:
    """Play, write the record, and return the `report` of the ledger, which is told whether play was cut off.

    After Ctrl-C the record gets a name of its own, `on_stop` gets the report, and the interrupt goes on, with
    a note of what was kept. `stopping` may end a single pair's match early.
    """
    path = None if record is None else user_path(record)
    schedule = Schedule(match, entrants, recording=path is not None)
    with contextlib.closing(Ledger(match, schedule.pairs, path)) as ledger:
        try:
            _play(schedule, ledger, jobs, progress, stopping)
            return _finish(ledger, path, report(ledger, False), on_stop)
        except KeyboardInterrupt as stop:
            try:
                if path and ledger.deals:
                    ledger.save(kept := path if is_stream(path) else partial_path(path))
                    stop.add_note(f"The hands so far are in {kept}.")
            finally:  # a full disk must not cost the result
                if ledger.deals >= 2:  # an interval needs two
                    so_far = report(ledger, True)
                    if on_stop:
                        on_stop(so_far)
                    else:
                        stop.add_note(f"The result so far: {so_far}")
            raise


def _finish(
    ledger: Ledger, path: Path | None, whole: Report, on_stop: Callable[[Report], object] | None
) -> Report:
    try:
        if path:
            ledger.save(path)
    except FileError:
        if on_stop:  # a full disk must not cost the result
            on_stop(whole)
        raise
    return whole


def _play(
    schedule: Schedule,
    ledger: Ledger,
    jobs: int | None,
    progress: OnProgress | None,
    stopping: StoppingRule | None,
) -> None:
    from hearts_agents.arena.worker_pool import WorkerPool  # loky is slow to import

    match, entrants = schedule.match, schedule.entrants
    searching = any(entrant.acts_on_batches and entrant.tables_at_once <= FEW_TABLES for entrant in entrants)
    done, wanted, unjudged = 0, match.rounds, list[Outcomes]()
    with WorkerPool(schedule, len(schedule), jobs, known_slow=searching) as pool:
        for number in range(len(schedule)):
            (pair, rounds), before = schedule[number], ledger.rounds
            try:
                played = pool.result(number)
            except WorkerDiedError as error:
                a, b = (short_repr(entrants[index].name) for index in pair)
                raise HeartsError(
                    f"{error} while playing {a} against {b}, seed {match.seed}. "
                    "A bot may have crashed it, or memory may have run out, in which case fewer jobs help"
                ) from None
            ledger.add(pair, played)
            done += len(rounds)
            if stopping:
                outcomes, whole = Outcomes.join([*unjudged, played.outcomes]), ledger.rounds - before
                stopping.add(*outcomes.part(slice(whole)).leads(match.deals_of(before, ledger.rounds)))
                unjudged = [outcomes.part(slice(whole, None))]  # the start of a deal's positions
                done, wanted = ledger.rounds, match.rounds_in(stopping.rounds_needed())
            if progress:
                progress(done, wanted * len(schedule.pairs))
            if ledger.rounds == wanted:
                return
