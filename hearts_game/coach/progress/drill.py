"""Practice: the player's own mistakes come back until they are put right."""

import itertools
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hearts_env import View
from hearts_env.cards import Card, card_names
from hearts_game.coach.advice import Verdict
from hearts_game.coach.progress.journal import Journal, digest
from hearts_game.coach.search import Coach
from hearts_game.positions.hands import YOU, before_step
from hearts_game.storage.verdicts import Note
from hearts_game.table.history import History, game_by_id

NO_PUZZLES = (
    "There is no mistake to practise. Play some hands, and those that the coach finds will come here."
)
ALL_SOLVED = "You have put them all right."
_BATCH = 20


@dataclass(frozen=True)
class Puzzle:
    game: History
    index: int
    step: int

    @property
    def view(self) -> View:
        return before_step(self.game.hands[self.index].table, self.step).view(YOU)

    @property
    def question(self) -> str:
        return f"You went wrong here. Find a better {'card' if self.step else 'pass'}."


class Drill:
    """A batch of the latest mistakes, the costliest of each game first. A wrong answer goes to the back."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._coach = journal, Coach()
        self.puzzles = deque(itertools.islice(self._unsolved(), _BATCH))
        self.solved = 0

    @property
    def standing(self) -> str:
        return f"{self.solved} right, {len(self.puzzles)} to go"

    def skip(self) -> None:
        self.puzzles.rotate(-1)

    def answer(self, cards: Sequence[Card]) -> Verdict:
        """Judge an answer to the first puzzle, which is slow. Any choice that is no mistake is right."""
        puzzle = self.puzzles[0]
        verdict, note = self._coach.verdict(puzzle.view, cards), self._note(puzzle)
        tried = note.model_copy(update={"tries": note.tries + 1, "solved": not verdict.is_mistake})
        self._journal.keep(puzzle.game, puzzle.index, tried)
        self.puzzles.popleft()
        if verdict.is_mistake:
            self.puzzles.append(puzzle)
        self.solved += not verdict.is_mistake
        return verdict

    def feedback(self, puzzle: Puzzle, verdict: Verdict) -> str:
        if verdict.is_mistake:
            return f"Not yet. {verdict.explanation()}"
        then = verdict.rated(cards := self._note(puzzle).cards)
        reason = verdict.because(then) if then and verdict.reason(then) else ""
        return f"Right. You {verdict.verb}ed {card_names(cards)} then. {reason or verdict.explanation()}"

    def _note(self, puzzle: Puzzle) -> Note:
        notes = self._journal.hand(puzzle.game, puzzle.index).notes
        return next(note for note in notes if note.step == puzzle.step)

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
                places = {digest(table): index for index, table in enumerate(game.tables)}
                for key, note in sorted(notes, key=lambda pair: (pair[1].tries, -pair[1].loss)):
                    if key in places and note.step <= len(game.hands[places[key]].table.plays):
                        yield Puzzle(game, places[key], note.step)
