"""Screens that paint themselves on a canvas."""

from collections.abc import Callable
from typing import cast

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from hearts_game.faces.tui.base_app import BaseApp
from hearts_game.faces.tui.drawing.canvas import Canvas
from hearts_game.faces.tui.drawing.look import Look
from hearts_game.faces.tui.keys import bindings


class Painting(Widget):
    """Shows what `paint` draws, and sends clicks on its spots to the screen as actions."""

    def __init__(self, paint: Callable[[Canvas], None], classes: str = "") -> None:
        super().__init__(classes=classes)
        self._paint = paint
        self._canvas: Canvas | None = None
        self._strips: list[Strip] = []

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or self._canvas.region.size != self.size:
            self._canvas = Canvas(*self.size, cast(BaseApp, self.app).look.felt)
            self._paint(self._canvas)
            self._strips = self._canvas.strips()
        return self._canvas

    def repaint(self) -> None:
        self._canvas = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < self.canvas.height else Strip.blank(self.size.width)

    async def on_click(self, event: events.Click) -> None:
        if (
            event.button == 1
            and self.screen.is_active
            and (action := self.canvas.action_at(event.x, event.y))
        ):
            await self.screen.run_action(action)


class PaintedScreen(Screen[str]):
    BINDINGS = bindings({"escape": "leave"})

    @property
    def hearts(self) -> BaseApp:
        return cast(BaseApp, self.app)

    @property
    def look(self) -> Look:
        return self.hearts.look

    def compose(self) -> ComposeResult:
        yield Painting(self.paint)

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def repaint(self) -> None:
        for painting in self.query(Painting):
            painting.repaint()

    def on_screen_resume(self) -> None:
        self.repaint()  # the settings may have changed meanwhile

    def action_leave(self, result: str = "") -> None:
        if self.is_active:
            self.dismiss(result)
