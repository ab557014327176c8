"""The commands that look back: reviews, retries, history and practice."""

import contextlib
import sys
from collections.abc import Callable
from pathlib import Path

from hearts_env import HeartsError, IllegalMoveError
from hearts_game.coach.example import typical_example
from hearts_game.coach.progress.drill import Drill
from hearts_game.coach.progress.journal import Journal
from hearts_game.coach.search import Coach
from hearts_game.coach.second_opinion import ComparedBot
from hearts_game.faces.plain import coaching, second_opinion, standing
from hearts_game.faces.plain.dialogue import Commands, checked_choice, replay, run_command
from hearts_game.faces.plain.lines import Quit, names, parse_number, read_line, styled_by, tell
from hearts_game.positions.codes import code_of
from hearts_game.storage.game_files import game_paths
from hearts_game.storage.store import Store
from hearts_game.storage.verdicts import Note
from hearts_game.table.history import History, read_game
from hearts_game.text import advice, words

_NEXT = "Type show or retry and a mistake's number to see it played out, or to play on from it."


class Study:
    """Its commands are about the hands that `current` gives."""

    def __init__(
        self, journal: Journal, current: Callable[[], History], bot: ComparedBot | None = None
    ) -> None:
        self._journal, self._current, self._coach, self._bot = journal, current, Coach(), bot
        self._reviewed: tuple[History, int, list[Note]] | None = None
        self.commands: Commands = {
            "review": (
                self.review,
                "the last hand, or hand N, with all cards shown and your costliest decisions",
            ),
            "show": (self._show, "show N: that mistake of the review, played out with each choice"),
            "retry": (self._retry, "retry N: play on from that mistake"),
            "replay": (self._replay, "try the last hand, or hand N, again from its deal"),
            "share": (self._share, "the code of the last hand, or of hand N"),
        }

    def converse(self) -> None:
        with contextlib.suppress(Quit):
            which = "a number from this list" if self._current().findings else "a hand's number"
            while True:
                line = read_line(f"Type review and {which}, help, or quit:")
                if line and not run_command(self.commands, line):
                    run_command(self.commands, "help")

    def review(self, typed: str = "") -> None:
        history, index = self._hand(typed)
        if not history.tables[index].hand_over:
            if not (played := replay(history.replay(index))):
                return
            history, index = played, 0
        self._reviewed = history, index, coaching.tell_review(history, index, self._journal, self._coach)
        if self._bot:
            notes = self._journal.hand(history, index).notes
            second_opinion.tell_opinions(history.tables[index], notes, self._bot, self._coach)
        if self._reviewed[2] and sys.stdin and sys.stdin.isatty():
            tell(_NEXT)

    def _hand(self, typed: str) -> tuple[History, int]:
        history = self._current()
        if not history.hands:
            raise IllegalMoveError("no hand has been finished yet")
        return history, parse_number(typed, "hand", len(history.hands), history.start)

    def _mistake(self, typed: str) -> tuple[History, int, int]:
        if not (self._reviewed and self._reviewed[2]):
            raise IllegalMoveError("review a hand with a mistake first")
        history, index, mistakes = self._reviewed
        return history, index, mistakes[parse_number(typed, "mistake", len(mistakes), 0)].step

    def _show(self, typed: str) -> None:
        history, index, step = self._mistake(typed)
        verdict = self._coach.verdict_at(history.tables[index], history.seat, step)
        coaching.tell_example(typical_example(verdict, verdict.yours))

    def _retry(self, typed: str) -> None:
        history, index, step = self._mistake(typed)
        replay(history.replay(index, step))
        self._came_back()

    def _replay(self, typed: str) -> None:
        history, index = self._hand(typed)
        replay(history.replay(index))
        self._came_back()

    def _came_back(self) -> None:
        """Called after a replay."""

    def _share(self, typed: str) -> None:
        history, index = self._hand(typed)
        tell(words.sharing(code_of(history.tables[index])))


class StudyInGame(Study):
    """Adds the player's own past: history, progress and practice."""

    def __init__(
        self, journal: Journal, current: Callable[[], History], judge: Callable[[History], None]
    ) -> None:
        super().__init__(journal, current)
        self._judge = judge
        self.commands |= {
            "history": (self._history, "your past games, or page N of them"),
            "game": (self._game, "game N: that past game's scores, turning points and hands to review"),
            "progress": (lambda _: standing.tell_progress(journal), "your points lost per hand"),
            "practice": (self._practise, "your own past mistakes, until you get them right"),
        }

    def _came_back(self) -> None:
        tell("", "Back to your game.")

    def _history(self, typed: str) -> None:
        files = game_paths(self._journal.store.folder)
        standing.tell_games(files, parse_number(typed, "page", -(-len(files) // standing.GAMES_A_PAGE), 0))

    def game_path(self, typed: str) -> Path:
        if not (files := game_paths(self._journal.store.folder)):
            raise IllegalMoveError("there is no saved game")
        return files[parse_number(typed, "game", len(files), 0)]

    def _game(self, typed: str) -> None:
        game = read_game(self.game_path(typed)).turned()
        standing.tell_game(game, self._journal)
        if game.hands:
            self._judge(game)
            Study(self._journal, lambda: game).converse()
            self._came_back()

    def _practise(self, _: str) -> None:
        drill = Drill(self._journal)
        if not drill.puzzles:
            tell(advice.NO_PUZZLES)
            return
        with contextlib.suppress(Quit):
            while drill.puzzles:
                self._pose(drill)
            tell(advice.ALL_SOLVED)
        self._came_back()

    def _pose(self, drill: Drill) -> None:
        puzzle = drill.puzzles[0]
        tell("", f"Practice: {advice.standing(drill)}.")
        coaching.tell_position(puzzle.view)
        while True:
            line = read_line(f"{advice.question(puzzle)} Or type skip or quit:")
            if line.lower() == "skip":
                return drill.skip()
            try:
                if not run_command({}, line):
                    verdict = drill.answer(checked_choice(puzzle.view, line))
                    return tell(advice.feedback(puzzle, verdict, names()))
            except HeartsError as error:
                tell(words.sentence(error))


def review(store: Store, history: History, bot: ComparedBot | None = None, *, replay_first: bool) -> None:
    """Print one hand's review, or the findings in many, and at a terminal take questions."""
    with styled_by(store), contextlib.suppress(KeyboardInterrupt):
        study = Study(Journal(store), lambda: history, bot)
        if replay_first and history.tables[history.start].hand_over:
            replay(history.replay(history.start))
        elif history.findings:
            second_opinion.tell_findings(history, bot, Coach())
        else:
            study.review()
        if all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
            study.converse()
