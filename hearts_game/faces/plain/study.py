"""The commands that look back: reviews, retries, history and practice."""

import contextlib
import copy
import sys
from collections.abc import Callable
from pathlib import Path

from hearts_env import HeartsError, IllegalMoveError
from hearts_env.position.render.rulebook import rules_in_force
from hearts_game.coach.example import typical_example
from hearts_game.coach.progress.drill import Drill
from hearts_game.coach.progress.journal import Journal
from hearts_game.coach.search import Coach
from hearts_game.coach.seats import from_seat
from hearts_game.coach.second_opinion import ComparedBot
from hearts_game.faces.loop import TurnLoop
from hearts_game.faces.plain import coaching, reports, second_opinion, standing
from hearts_game.faces.plain.commands import Commands, run_command
from hearts_game.faces.plain.dialogue import looking_commands, replay, typed_choice
from hearts_game.faces.plain.lines import (
    Quit,
    at_terminal,
    names,
    parse_number,
    read_line,
    styled_by,
    tell,
    tell_paragraphs,
)
from hearts_game.positions.codes import code_of
from hearts_game.positions.hands import SEATS
from hearts_game.storage.game_files import game_paths
from hearts_game.storage.store import Store
from hearts_game.storage.verdicts import Note
from hearts_game.table.history import History, read_game
from hearts_game.text import advice, words

_NEXT = "Type show, retry or deeper and a mistake's number, or seat and a name for another player's review."


class Study:
    """Its commands are about the hands that `current` gives."""

    def __init__(
        self, journal: Journal, current: Callable[[], History], bot: ComparedBot | None = None
    ) -> None:
        self._journal, self._current, self._coach, self._bot = journal, current, Coach(), bot
        self._reviewed: tuple[History, int, list[Note]] | None = None
        self._own: tuple[History, int] | None = None  # the same hand, from the player's own seat
        self._latest: tuple[History, int] | None = None  # the hand that was last reviewed or replayed
        self._place = 0  # of the seat that was reviewed, clockwise from that one
        self.commands: Commands = {
            "review": (
                self.review,
                "the last hand, or hand N, with all cards shown and your costliest decisions",
            ),
            "seat": (self._seat, "seat NAME: the hand just reviewed, or the last, as that player saw it"),
            "show": (self._show, "show N: that mistake of the review, played out with each choice"),
            "deeper": (self._deeper, "deeper N: search that mistake again, with up to ten times the deals"),
            "retry": (self._retry, "retry N: play on from that mistake"),
            "replay": (self.replay, "try the last hand, or hand N, again from its deal"),
            "share": (self._share, "the code of the last hand, or of hand N"),
        }

    def converse(self) -> None:
        looking: Commands = {
            "score": (self._score, "the score sheet"),
            "rules": (self._rules, "the rules in force"),
        }
        commands = looking | self.commands
        with contextlib.suppress(Quit):
            which = "a number from this list" if self._current().findings else "a hand's number"
            while True:
                line = read_line(f"Type review and {which}, help, or quit:")
                if line and not run_command(commands, line):
                    run_command(commands, "help")

    def _score(self, _: str) -> None:
        history, index = self._latest or self._hand("")
        # Only a saved game's hands are sure to follow on from each other.
        hands = list(history.tables) if history.game_id else [history.tables[index]]
        reports.tell_score_sheet([hand for hand in hands if hand.hand_over], hands[-1].scores)

    def _rules(self, _: str) -> None:
        history, index = self._latest or self._hand("")
        tell_paragraphs(rules_in_force(history.tables[index].rules))

    def review(self, typed: str = "") -> None:
        history, index = self._hand(typed)
        if not history.tables[index].hand_over:
            if not (played := replay(history.replay(index))):
                return
            history, index = played, 0
        self._own = self._latest = history, index
        self._place = 0
        self._review(history, index)

    def _seat(self, typed: str) -> None:
        seats = [name.lower() for name in (*names(), *SEATS)]
        if typed.lower() not in seats:
            raise IllegalMoveError(f"name a seat: {', '.join(names())}")
        history, index = self._own or self._hand("")
        if not history.tables[index].hand_over:
            raise IllegalMoveError("this deal has not been played")
        self._place = seats.index(typed.lower()) % 4
        if self._place:
            tell(advice.other_seat(names(), self._place))
        with self._from_its_seat():
            self._review(from_seat(history, self._place), index)

    def _from_its_seat(self) -> contextlib.AbstractContextManager[None]:
        """Within the block, the seat that was reviewed last is called You."""
        store, called = copy.copy(self._journal.store), advice.names_from(names(), self._place)
        store.settings = store.settings.model_copy(update={"names": called.clockwise})
        return styled_by(store)

    def _review(self, history: History, index: int) -> None:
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
        verdict = self._journal.verdict(history, index, step, self._coach)
        with self._from_its_seat():
            coaching.tell_example(typical_example(verdict, verdict.yours))

    def _deeper(self, typed: str) -> None:
        history, index, step = self._mistake(typed)
        verdict = coaching.tell_deeper(self._journal.verdict(history, index, step, self._coach), self._coach)
        note = self._journal.keep(history, index, verdict.note())
        tell(
            f"{advice.choice_made(note)} {advice.explanation(note, advice.names_from(names(), self._place))}"
        )

    def _retry(self, typed: str) -> None:
        history, index, step = self._mistake(typed)
        with self._from_its_seat():
            replay(history.replay(index, step))
        self._came_back()

    def replay(self, typed: str = "") -> None:
        history, index = self._hand(typed)
        if played := replay(history.replay(index)):
            self._latest = played, 0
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
            "progress": (
                lambda _: standing.tell_progress(journal),
                "your rating, and where you lose points",
            ),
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
                with contextlib.closing(TurnLoop(drill.puzzles[0].session())) as loop:
                    self._pose(drill, loop)
            tell(advice.ALL_SOLVED)
        self._came_back()

    def _pose(self, drill: Drill, loop: TurnLoop) -> None:
        puzzle, put_off = drill.puzzles[0], False

        def skip(_: str) -> None:
            nonlocal put_off
            drill.skip()
            put_off = True

        def hint(_: str) -> None:
            coaching.tell_hint(drill.hint())
            tell(advice.COMES_BACK)
            skip("")

        commands: Commands = {
            "hint": (hint, "Expert's choice; the position then comes back later"),
            **looking_commands(loop),
            "skip": (skip, "leave this position for later"),
        }
        tell("", f"Practice: {advice.standing(drill)}.")
        coaching.tell_position(puzzle.view)
        while not put_off:
            line = read_line(f"{advice.question(puzzle)} Or type hint, skip or quit:")
            try:
                if not run_command(commands, line):
                    verdict = drill.answer(typed_choice(puzzle.view, line))
                    return tell(advice.feedback(puzzle, verdict, names()))
            except HeartsError as error:
                tell(words.sentence(error))
        return None


def review(store: Store, history: History, bot: ComparedBot | None = None, *, replay_first: bool) -> None:
    """Print one hand's review, or the findings in many, and at a terminal take questions."""
    with styled_by(store), contextlib.suppress(KeyboardInterrupt):
        study = Study(Journal(store), lambda: history, bot)
        if replay_first and history.tables[history.start].hand_over:
            study.replay()
        elif history.findings:
            second_opinion.tell_findings(history, bot, Coach())
        else:
            study.review()
        if at_terminal():
            study.converse()
