"""The application: what the screens share, and the ways from one to another.

The table and the review bring the bots with them, which are slow to import. They are loaded in the
background, so that the home screen does not wait for them.
"""

import asyncio
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, ClassVar, TypeVar

from textual import work
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.theme import Theme

from hearts_cli.game import words
from hearts_cli.game.formats.saves import Save
from hearts_cli.game.formats.settings import Settings
from hearts_cli.game.launch_options import LaunchOptions
from hearts_cli.game.session import Game, Session
from hearts_cli.game.store import SaveStore
from hearts_cli.tui import warm_up
from hearts_cli.tui.dialogs import Dialog
from hearts_cli.tui.drawing.bars import NARROW
from hearts_cli.tui.drawing.look import BACKS, CORAL, FELTS, GOLD, WHITE, AsciiFilter, Look
from hearts_cli.tui.screens.home import HomeScreen
from hearts_cli.tui.screens.pages import GuideScreen
from hearts_cli.tui.screens.settings import SettingsScreen
from hearts_env import HeartsError, Rules

if TYPE_CHECKING:
    from hearts_cli.game.history import History

_Result = TypeVar("_Result")
_PATIENCE = 1.5  # seconds, after which a wait is explained


class HeartsApp(App[None]):
    TITLE = "Hearts"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (NARROW, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, store: SaveStore, options: LaunchOptions) -> None:
        # With its ANSI colours on, Textual answers NO_COLOR with no colour at all, and not with greys.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.store, self.launch_options = store, options
        self.game: Game | None = None  # the one played last, which may be ahead of the save
        self._threads = ThreadPoolExecutor(thread_name_prefix="job")
        self._jobs: set[Future[object]] = set()
        self._opening = False
        self._ascii_filter = AsciiFilter()
        self.look = self._apply_look()

    @property
    def settings(self) -> Settings:
        return self.store.settings

    @property
    def has_running_jobs(self) -> bool:
        return bool(self._jobs)

    def on_ready(self) -> None:
        self._warm_up()

    def on_mount(self) -> None:
        self.begin()
        self.show_notices()

    def begin(self) -> None:
        self.push_screen(HomeScreen())

    async def run_in_thread(self, job: Callable[[], _Result]) -> _Result:
        """Run something slow off the UI thread."""
        future = self._threads.submit(job)
        self._jobs.add(future)  # type: ignore[arg-type]
        future.add_done_callback(self._jobs.discard)
        return await asyncio.wrap_future(future)

    @work(group="warm-up", exit_on_error=False)  # a fault will show again, where it can be explained
    async def _warm_up(self) -> None:
        for step in (warm_up.engine, warm_up.bots):
            await self.run_in_thread(step)

    def save_settings(self, settings: Settings) -> None:
        self.store.save_settings(settings)
        self.look = self._apply_look()
        self.show_notices()

    def _apply_look(self) -> Look:
        settings = self.settings
        unicode = (getattr(sys.__stderr__, "encoding", None) or "utf").lower().startswith("utf")
        look = Look(
            FELTS[settings.table_colour],
            *BACKS[settings.card_back],
            four_colour=settings.card_style == "four_colour",
            ascii=settings.card_style == "ascii" or not unicode,
            colourless=self.no_color,
        )
        name = f"hearts-{settings.table_colour}"
        colours = {"background": look.felt, "surface": look.panel, "panel": look.bar, "error": CORAL}
        self.register_theme(Theme(name, primary=GOLD, foreground=WHITE, **colours))  # type: ignore[arg-type]
        self.theme = name
        return look

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *[self._ascii_filter] * self.look.ascii]

    def chime(self) -> None:
        if self.settings.sound:
            self.bell()

    def show_notices(self) -> None:
        if notices := self.store.take_notices():
            self.push_screen(Dialog("About your saves", "\n\n".join(notices)))

    def unfinished(self) -> Save | None:
        """Return the game that Continue would open."""
        if self.game:
            return None if self.game.table.game_over else self.game.to_save()
        return self.store.saved

    def new_game(self) -> None:
        self.open_table(lambda: Game(self.launch_options.new_save(self.settings)))

    def continue_game(self) -> None:
        def resume(save: Save) -> Game | None:
            self.launch_options.resume(save)
            return self.game or self.store.saved_game()

        if save := self.unfinished():
            self.open_table(lambda: resume(save))

    @work(group="open")
    async def open_table(self, make: Callable[[], Session | None]) -> None:
        """Seat the bots and show the table. Nothing is saved over until that has worked."""
        if self._opening:
            return
        self._opening, origin = True, self.screen
        waiting = "Getting the table ready. The very first start takes about half a minute."
        timer = self.set_timer(_PATIENCE, lambda: self.notify(waiting, timeout=120))
        try:
            await self.run_in_thread(warm_up.engine)
            from hearts_cli.game.opponents import Opponents
            from hearts_cli.tui.screens.table import TableScreen

            if session := make():
                opponents = await self.run_in_thread(lambda: Opponents(session.opponents))
                if self.screen is origin:  # or else the player has gone elsewhere meanwhile
                    if isinstance(session, Game):
                        self.game = session
                        self.store.autosave(session)
                    self.push_screen(TableScreen(session, opponents), self._after_table)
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
