"""The application: the ways from one screen to another.

The table and the coach need the engine's kernels and the bots, which are slow to load. That is done in the
background, so that the home screen does not wait for them.
"""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType
from textual.screen import Screen

from hearts_agents import OptionAdvice
from hearts_agents.registry import LEVELS
from hearts_env import HeartsError, Rules
from hearts_game.coach.advice import Hint
from hearts_game.coach.example import typical_example
from hearts_game.coach.progress.background import BackgroundJudge
from hearts_game.coach.progress.drill import Drill
from hearts_game.coach.progress.journal import Journal
from hearts_game.coach.progress.rating import ratings
from hearts_game.faces.loop import TurnLoop
from hearts_game.faces.tui import warm_up
from hearts_game.faces.tui.base_app import BaseApp
from hearts_game.faces.tui.dialogs import Dialog
from hearts_game.faces.tui.drawing.bars import NARROW
from hearts_game.faces.tui.screens.home import HomeScreen
from hearts_game.faces.tui.screens.pages import GuideScreen
from hearts_game.faces.tui.screens.settings import SettingsScreen
from hearts_game.faces.tui.screens.table import TableScreen
from hearts_game.faces.tui.study.drill import DrillScreen
from hearts_game.faces.tui.study.history import HistoryScreen
from hearts_game.faces.tui.study.pages import ExampleScreen, OptionsScreen, ProgressScreen
from hearts_game.faces.tui.study.review import ReviewScreen
from hearts_game.storage.game_files import GameFile
from hearts_game.storage.store import Store
from hearts_game.table.bots import MissingOpponentError
from hearts_game.table.history import History
from hearts_game.table.launch_options import LaunchOptions
from hearts_game.table.lobby import Lobby
from hearts_game.table.session import Session
from hearts_game.text import advice, words
from hearts_game.text.titles import bot_title

_PATIENCE = 1.5  # seconds, after which a wait is explained


class HeartsApp(BaseApp):
    TITLE = "Hearts"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (NARROW, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby)
        self._opening = False
        self.journal = Journal(lobby.store)
        self._judge = BackgroundJudge(self.journal)

    def on_ready(self) -> None:
        self._warm_up()

    def on_mount(self) -> None:
        self.begin()
        self.show_notices()

    def on_unmount(self) -> None:
        self._judge.stop(patience=0)

    def begin(self) -> None:
        self.push_screen(HomeScreen())

    @property
    def is_judging(self) -> bool:
        return self._judge.running

    def judge_hands(self, first: History | None = None) -> None:
        if not self.store.read_only:  # or else the work would be thrown away
            self._judge.wake(first)

    @work(group="warm-up", exit_on_error=False)  # a fault will show again, where it can be explained
    async def _warm_up(self) -> None:
        for step in (warm_up.engine, warm_up.bots):
            await self.run_in_thread(step)
        self.judge_hands()

    def new_game(self, instead_of: GameFile | None = None) -> None:
        self.open_table(lambda: self.lobby.new_game(instead_of))

    def continue_game(self, path: Path) -> None:
        self.open_table(lambda: self.lobby.saved_game(path))

    def open_table(self, make: Callable[[], Session | None]) -> None:
        self._open_table(make)

    @work(group="open")
    async def _open_table(self, make: Callable[[], Session | None]) -> None:
        if self._opening:
            return
        self._opening, origin = True, self.screen
        waiting = "Getting the table ready. The very first start compiles the engine, which takes a while."
        timer = self.set_timer(_PATIENCE, lambda: self.notify(waiting, timeout=120))
        try:
            await self.run_in_thread(warm_up.engine)
            if session := make():
                loop = await self.run_in_thread(lambda: TurnLoop(session, self.lobby))
                if self.screen is origin:
                    self.push_screen(TableScreen(loop), self._after_table)
                else:  # the player has gone elsewhere meanwhile
                    loop.close()
        except MissingOpponentError as error:
            assert session
            self._offer_another(session, error)
        except HeartsError as error:
            self.push_screen(Dialog("The game cannot start", words.sentence(error)))
        finally:
            timer.stop()
            self.clear_notifications()
            self._opening = False
        self.show_notices()

    def _offer_another(self, session: Session, error: MissingOpponentError) -> None:
        def answered(choice: str | None) -> None:
            if choice == "New game":
                self.new_game(self.lobby.offer())
            elif choice == "Other opponent":
                levels = [level.capitalize() for level in LEVELS]
                question = f"Who takes the place of {bot_title(error.name)}?"
                self.push_screen(Dialog("Choose an opponent", question, levels), seat)

        def seat(level: str | None) -> None:
            if level:
                self.lobby.replace_opponent(session, error.name, level.lower())
                self.open_table(lambda: session)

        resuming = session is self.lobby.game or self.lobby.is_resumed(session)
        text, buttons = words.sentence(error), ["Other opponent", "Cancel"]
        if resuming:
            text += f"\n\n{words.OTHER_OPPONENT}"
            buttons.insert(1, "New game")
        self.push_screen(Dialog("The game cannot start", text, buttons), answered)

    def _after_table(self, choice: str | None) -> None:
        if choice == "new":
            self.new_game()

    def open_review(self, history: History) -> None:
        self.push_screen(ReviewScreen(history, self.journal))

    def open_options(self, hint: Hint, yours: OptionAdvice | None = None) -> None:
        self.push_screen(OptionsScreen(hint, yours))

    def open_example(self, hint: Hint, option: OptionAdvice | None) -> None:
        if option := option if option and option is not hint.pick else hint.runner_up:
            self.push_screen(ExampleScreen(typical_example(hint, option)))
        else:
            self.notify("There is no other choice to compare.")

    def open_study(self, subject: str) -> None:
        def answered(path: str | None) -> None:
            if path and subject == "history":
                self.continue_game(Path(path))

        self._when_ready(lambda: self.push_screen(self._study_screen(subject), answered))

    def _study_screen(self, subject: str) -> Screen[str]:
        if subject == "history":
            return HistoryScreen(self.journal)
        if subject == "progress":
            return ProgressScreen(ratings(self.journal))
        return (
            DrillScreen(drill)
            if (drill := Drill(self.journal)).puzzles
            else Dialog("Practice", advice.NO_PUZZLES)
        )

    def open_shared(self, code: str) -> None:
        history = History.shared(code, self.launch_options.opponents(self.settings))

        def answered(choice: str | None) -> None:
            if choice == "Play it":
                self.open_table(lambda: history.replay(0))
            elif choice:
                self.open_review(history)

        text = "Play the deal yourself, or see how it was played, with every card shown."
        self.push_screen(Dialog("A shared hand", text, ("Play it", "Review it")), answered)

    @work(group="study", exclusive=True)
    async def _when_ready(self, show: Callable[[], object]) -> None:
        origin = self.screen
        await self.run_in_thread(warm_up.engine)
        if self.screen is origin:
            show()

    def open_settings(self) -> None:
        self.push_screen(SettingsScreen())

    def open_guide(self, rules: Rules) -> None:
        self.push_screen(GuideScreen(rules))


class ReviewApp(HeartsApp):
    """Opens on a review, and ends with it."""

    def __init__(self, store: Store, history: History, *, replay: bool = False) -> None:
        super().__init__(Lobby(store, LaunchOptions()))
        self._history, self._replay = history, replay

    def begin(self) -> None:
        self.push_screen(
            ReviewScreen(self._history, self.journal, covered=self._replay), lambda _: self.exit()
        )
        if self._replay:
            self.open_table(lambda: self._history.replay(self._history.start))
