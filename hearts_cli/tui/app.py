"""The application: the ways from one screen to another.

The table and the review need the engine's kernels and the bots, which are slow to load. That is done in the
background, so that the home screen does not wait for them.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from textual import work
from textual.binding import Binding, BindingType

from hearts_cli.game import words
from hearts_cli.game.formats.saves import Save
from hearts_cli.game.launch_options import LaunchOptions
from hearts_cli.game.session import Game, Session
from hearts_cli.game.store import SaveStore
from hearts_cli.tui import warm_up
from hearts_cli.tui.base_app import BaseApp
from hearts_cli.tui.dialogs import Dialog
from hearts_cli.tui.drawing.bars import NARROW
from hearts_cli.tui.screens.home import HomeScreen
from hearts_cli.tui.screens.pages import GuideScreen
from hearts_cli.tui.screens.settings import SettingsScreen
from hearts_env import HeartsError, Rules

if TYPE_CHECKING:
    from hearts_cli.game.history import History

_PATIENCE = 1.5  # seconds, after which a wait is explained


class HeartsApp(BaseApp):
    TITLE = "Hearts"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (NARROW, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, store: SaveStore, options: LaunchOptions) -> None:
        super().__init__(store, options)
        self.game: Game | None = None  # the one played last, which may be ahead of the save
        self._opening = False

    def on_ready(self) -> None:
        self._warm_up()

    def on_mount(self) -> None:
        self.begin()
        self.show_notices()

    def begin(self) -> None:
        self.push_screen(HomeScreen())

    @work(group="warm-up", exit_on_error=False)  # a fault will show again, where it can be explained
    async def _warm_up(self) -> None:
        for step in (warm_up.engine, warm_up.bots):
            await self.run_in_thread(step)

    @property
    def has_played(self) -> bool:
        return self.game is not None

    def unfinished(self) -> Save | None:
        if self.game:
            return None if self.game.over else self.game.to_save()
        return self.store.saved

    def new_game(self) -> None:
        self.open_table(lambda: Game(self.launch_options.new_save(self.settings)))

    def continue_game(self) -> None:
        def resume(save: Save) -> Game | None:
            self.launch_options.resume(save)
            return self.game or self.store.saved_game()

        if save := self.unfinished():
            self.open_table(lambda: resume(save))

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
            from hearts_cli.game.loop import TurnLoop
            from hearts_cli.tui.screens.table import TableScreen

            if session := make():
                loop = await self.run_in_thread(lambda: TurnLoop(session))
                if self.screen is origin:  # or else the player has gone elsewhere meanwhile
                    if isinstance(session, Game):
                        self.game = session
                        self.store.autosave(session)
                    self.push_screen(TableScreen(loop), self._after_table)
        except HeartsError as error:
            self.push_screen(Dialog("The game cannot start", words.sentence(error)))
        finally:
            timer.stop()
            self.clear_notifications()
            self._opening = False
        self.show_notices()

    def _after_table(self, choice: str | None) -> None:
        if choice == "new":
            self.new_game()

    def open_review(self, history: "History", then: Callable[[str | None], None] | None = None) -> None:
        from hearts_cli.tui.screens.review import ReviewScreen

        self.push_screen(ReviewScreen(history), then)

    def open_settings(self) -> None:
        self.push_screen(SettingsScreen())

    def open_guide(self, rules: Rules) -> None:
        self.push_screen(GuideScreen(rules))


class ReviewApp(HeartsApp):
    """Opens on a review, and ends with it."""

    def __init__(self, store: SaveStore, history: "History", *, replay: bool = False) -> None:
        super().__init__(store, LaunchOptions())
        self._history, self._replay = history, replay

    def begin(self) -> None:
        self.open_review(self._history, lambda _: self.exit())
        if self._replay:
            self.open_table(lambda: self._history.replay(self._history.start))
