"""Keeps a table going between the player's turns: the bots' moves, their pace, and the end of the hand."""

import asyncio
import dataclasses
import functools

from textual import work

from hearts_cli.game import words
from hearts_cli.game.opponents import Opponents
from hearts_cli.game.session import Game, Replay, Session
from hearts_cli.tui.dialogs import Dialog
from hearts_cli.tui.drawing.felt import ShownTrick
from hearts_cli.tui.painted import PaintedScreen
from hearts_cli.tui.screens.sheet import SheetScreen
from hearts_env import HeartsError

BOT_DELAYS = {
    "slow": 0.9,
    "normal": 0.45,
    "fast": 0.18,
    "instant": 0.0,
}  # seconds that a bot takes over a card
_FRAMES, _FRAME_SECONDS = 4, 0.025


class FlowScreen(PaintedScreen):
    """A move is made and saved first, and shown afterwards, so the showing can be cut short at any time."""

    def __init__(self, session: Session, opponents: Opponents) -> None:
        super().__init__()
        self.session, self._opponents = session, opponents
        self.moving: ShownTrick | None = None  # shown in place of the open trick
        self.looking_back = False
        self._watched = asyncio.Event()  # the bots wait while the player looks at something else

    def position_changed(self) -> None:
        """Called after every move."""

    def on_mount(self) -> None:
        self.resume_play()

    def on_screen_resume(self) -> None:
        self.look_back(False)

    def on_screen_suspend(self) -> None:
        self._watched.clear()

    def look_back(self, looking: bool) -> None:
        self.looking_back = looking
        if looking or not self.is_active:
            self._watched.clear()
        else:
            self._watched.set()
        self.repaint()

    def resume_play(self, *, played: bool = False) -> None:
        """Go on from a change that the player made. `played` says that it was a card to the trick."""
        self.moving = None
        self.position_changed()
        self.look_back(False)
        self._run(played)

    @work(exclusive=True, group="flow")
    async def _run(self, played: bool) -> None:
        session = self.session
        if played:
            await self._show_card()
        while not (session.your_turn or session.table.hand_over):
            self.hearts.show_notices()
            passing = session.table.passing
            thought = self.hearts.run_in_thread(
                functools.partial(self._opponents.choose, session.table.copy())
            )
            try:
                card, _ = await asyncio.gather(thought, asyncio.sleep(self._delay / (6 if passing else 1)))
            except HeartsError as error:
                await self._watched.wait()
                self.app.push_screen(Dialog("The game has stopped", words.sentence(error)), self._give_up)
                return
            await self._watched.wait()
            session.advance(card)
            self.position_changed()
            self.repaint()
            if not passing:
                await self._show_card()
        self.hearts.show_notices()
        if session.table.hand_over:
            await self._watched.wait()
            self.app.push_screen(SheetScreen(session), self._after_sheet)
        else:
            self.hearts.chime()

    @property
    def _delay(self) -> float:
        return BOT_DELAYS[self.hearts.settings.speed]

    async def _show_card(self) -> None:
        """Slide the newest card in and, if it ends the trick, sweep the trick to its winner."""
        table = self.session.table
        if not self._delay:
            return
        trick = ShownTrick(table.trick or table.plays[-4:])
        for frame in reversed(range(_FRAMES)):
            await self._show(dataclasses.replace(trick, arriving=(frame / _FRAMES) ** 2), _FRAME_SECONDS)
        if not table.trick:
            trick = ShownTrick(*table.tricks[-1])
            await self._show(trick, 0.25 + 1.6 * self._delay)
            for frame in range(1, _FRAMES + 1):
                await self._show(dataclasses.replace(trick, leaving=frame / _FRAMES), _FRAME_SECONDS)
        await self._show(None, 0)

    async def _show(self, trick: ShownTrick | None, seconds: float) -> None:
        self.moving = trick
        self.repaint()
        await asyncio.sleep(seconds)

    def _give_up(self, _: object) -> None:
        self.dismiss("")

    def _after_sheet(self, choice: str | None) -> None:
        if choice == "next" and isinstance(self.session, Game):
            self.session.next_hand()
        elif choice == "undo" and isinstance(self.session, Replay):
            self.session.undo()
        elif choice == "again" and isinstance(self.session, Replay):
            self.session.restart()
        else:
            self.dismiss(choice)
            return
        self.resume_play()
