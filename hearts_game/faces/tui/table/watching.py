"""The coach at the table: the moon warning, the reading, and a word after a mistake."""

from collections.abc import Sequence

from rich.console import RenderableType
from textual import work

from hearts_env import View
from hearts_env.cards import Card
from hearts_env.position.render.rulebook import Paragraphs
from hearts_game.coach.looks import depth_at
from hearts_game.coach.reading import read_table, rivals_moon
from hearts_game.coach.search import Coach
from hearts_game.coach.speaking_up import objection
from hearts_game.faces.tui.dialogs import Dialog
from hearts_game.faces.tui.drawing.bars import NARROW, Key
from hearts_game.faces.tui.drawing.canvas import Ink, clipped
from hearts_game.faces.tui.drawing.look import ACCENT, BAD
from hearts_game.faces.tui.keys import bindings
from hearts_game.faces.tui.pages.reading import PageScreen, headed
from hearts_game.faces.tui.table.display import TableDisplay
from hearts_game.text import reading, words


class ReadingScreen(PageScreen):
    heading = "Reading the table"
    BINDINGS = bindings({"r enter": "leave"})

    def __init__(self, paragraphs: Paragraphs) -> None:
        super().__init__()
        self._paragraphs = paragraphs

    def page(self, tab: int) -> RenderableType:
        return headed(self._paragraphs)


class WatchedTable(TableDisplay):
    BINDINGS = bindings({"r": "read"})

    titles: tuple[str, str] | None = None  # for the two ends of the top bar, if not a game's or a replay's
    unjudged: tuple[View, Sequence[Card], int] | None = None  # the last move, until the coach has seen it

    def note_move(self, before: View, cards: Sequence[Card]) -> None:
        if self.hearts.settings.coach_speaks and self.loop.coached:
            self.unjudged = before, cards, depth_at(self.hearts.store, before)

    async def may_go_on(self) -> bool:
        def answered(choice: str | None) -> None:
            if choice == "Take it back":
                self.loop.undo()
            self.resume_play()

        if not (move := self.unjudged):
            return True
        verdict = await self.hearts.run_in_thread(lambda: objection(Coach(), *move))
        await self.watched.wait()
        self.unjudged = None
        if verdict is None:
            self.repaint()
            return True
        text = reading.objection(verdict, self.look.names)
        text += f"\n\n{words.UNDO_WARNING}" if self.loop.undo_forfeits else ""
        # Enter has just played the card, so a second press must not forfeit the game.
        self.app.push_screen(Dialog("The coach", text, ("Play on", "Take it back")), answered)
        return False

    def _titles(self) -> tuple[str, tuple[str, Ink]]:
        """The moon warning stands in the top bar, since a hint or a refusal takes all of the message."""
        title, aside = (
            (self.titles[0], (self.titles[1], self.look.muted)) if self.titles else super()._titles()
        )
        if aside[1] is BAD or not (moon := rivals_moon(self.loop.state.view)):
            return title, aside
        who = f": {clipped(self.look.names[moon.seat], 8)}" if self.size.width >= NARROW else ""
        return title, (reading.MOON_WARNING + who, BAD)

    def _message(self) -> tuple[str, Ink]:
        if self.unjudged and self.loop.state.your_turn:
            return "The coach is thinking.", self.look.muted
        text, ink = super()._message()
        if self.hint or ink is BAD or "\n" in text:
            return text, ink
        count = self.hearts.settings.hand_scores
        warning = reading.moon_warning(self.loop.state.view, self.look.names, count=count)
        return (f"{warning}\n{text}".strip(), ACCENT) if warning else (text, ink)

    def _keys(self) -> list[Key]:
        keys = super()._keys()
        if self.loop.state.view.passing:  # there is nothing to read yet
            return keys
        place = next((index for index, key in enumerate(keys) if key.action == "scores"), len(keys) - 1)
        return [*keys[:place], Key("R", "Read", "read"), *keys[place:]]

    def recalled(self, view: View) -> Paragraphs:
        """Return what to show under a reading."""
        return []

    @work(exclusive=True, group="read")
    async def action_read(self) -> None:
        self.watched.clear()  # or the bots would play on, and the reading be out of date when it opens
        view = self.loop.state.view
        read = await self.hearts.run_in_thread(lambda: read_table(view))
        if self.is_active:
            paragraphs = reading.paragraphs(read, view, self.look.names)
            self.app.push_screen(ReadingScreen([*paragraphs, *self.recalled(view)]))
