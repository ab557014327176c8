"""Practice: the player's own mistakes come back until they are put right."""

import itertools
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hearts_env import View
from hearts_env.cards import Card
from hearts_game.coach.advice import Hint, Verdict
from hearts_game.coach.progress.journal import Journal, digest
from hearts_game.coach.search import Coach
from hearts_game.positions.hands import view_at
from hearts_game.storage.bot_names import PERSON
from hearts_game.storage.verdicts import Note
from hearts_game.table.game import Replay
from hearts_game.table.history import History, game_by_id

_BATCH = 20


@dataclass(frozen=True)
class Puzzle:
    game: History
    index: int
    step: int
    cards: tuple[Card, ...]  # that were chosen then

    @property
    def view(self) -> View:
        return view_at(self.game.tables[self.index], self.game.seat, self.step)

    def session(self) -> Replay:
        """Set the position out on a table. An answer is never played, so the quickest bots will do."""
        return Replay(self.game.tables[self.index], (PERSON, "low", "low", "low"), self.step)


class Drill:
    """A batch of the latest mistakes, the costliest of each game first. A wrong answer goes to the back."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._coach = journal, Coach()
        self.puzzles = deque(itertools.islice(self._unsolved(), _BATCH))
        self.solved = 0

    def skip(self) -> None:
        self.puzzles.rotate(-1)

    def answer(self, cards: Sequence[Card]) -> Verdict:
        """Judge an answer to the first puzzle, which is slow. Any choice that is no mistake is right."""
        puzzle = self.puzzles[0]
        verdict, note = self._coach.verdict(puzzle.view, cards, self._depth(puzzle)), self._note(puzzle)
        tried = note.model_copy(update={"tries": note.tries + 1, "solved": not verdict.is_mistake})
        self._journal.keep(puzzle.game, puzzle.index, tried)
        self.puzzles.popleft()
        if verdict.is_mistake:
            self.puzzles.append(puzzle)
        else:
            self.solved += 1
        return verdict

    def hint(self) -> Hint:
        """Give the first puzzle away, which is slow. `skip` it then, so that it is answered unaided later."""
        return self._coach.hint(self.puzzles[0].view, depth=self._depth(self.puzzles[0]))

    def _depth(self, puzzle: Puzzle) -> int:
        return self._journal.depth(puzzle.game, puzzle.index, puzzle.step)

    def _note(self, puzzle: Puzzle) -> Note:
        """Return the verdict on what was chosen then, judged again if it was an earlier search's."""
        if (note := self._journal.note(puzzle.game, puzzle.index, puzzle.step)) and note.depth:
            return note
        verdict = self._journal.verdict(puzzle.game, puzzle.index, puzzle.step, self._coach)
        return self._journal.keep(puzzle.game, puzzle.index, verdict.note())

    def _unsolved(self) -> Iterator[Puzzle]:
        for game_id in self._journal.game_ids():
            hands = self._journal.game(game_id).hands
            notes = [
                (key, note)
                for key in hands
                for note in hands[key].notes
                if note.is_mistake and not note.solved
            ]
            if notes and (game := game_by_id(self._journal.store.folder, game_id)):
                places = {digest(table, game.seat): index for index, table in enumerate(game.tables)}
                for key, note in sorted(notes, key=lambda pair: (pair[1].tries, -pair[1].loss)):
                    if key in places and note.step <= len(game.hands[places[key]].table.plays):
                        yield Puzzle(game.turned(), places[key], note.step, note.cards)
