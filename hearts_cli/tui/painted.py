"""Screens that paint themselves on a canvas, and the bars and buttons that they share."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple, cast

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from hearts_cli.tui.canvas import Canvas, Ink
from hearts_cli.tui.look import ACCENT, TEXT, WHITE, Look

if TYPE_CHECKING:
    from hearts_cli.tui.app import HeartsApp

NARROW = 76  # columns; below this, screens take their compact form


class Key(NamedTuple):
    """A key's name, what it does, and the action that a click on it runs."""

    name: str
    label: str
    action: str


def bindings(actions: dict[str, str]) -> list[BindingType]:
    """Bind keys to actions. A letter works in either case."""
    return [
        Binding(",".join([*keys.split(), *(key.upper() for key in keys.split() if _is_letter(key))]), action)
        for keys, action in actions.items()
    ]


def _is_letter(key: str) -> bool:
    return len(key) == 1 and key.isalpha()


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
            self._canvas = Canvas(*self.size, cast("HeartsApp", self.app).look.felt)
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
    BINDINGS: ClassVar[list[BindingType]] = bindings({"escape": "leave"})

    @property
    def hearts(self) -> "HeartsApp":
        return cast("HeartsApp", self.app)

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


def key_rows(width: int) -> int:
    return 1 + (width < NARROW)


def paint_keys(canvas: Canvas, look: Look, keys: Sequence[Key]) -> None:
    """Paint the bottom bar. Where room is short, the keys just before the last are left out."""
    rows = key_rows(canvas.width)
    canvas.fill(Region(0, canvas.height - rows, canvas.width, rows), look.bar)
    x, y = 1, canvas.height - rows
    for key in keys:
        width = cell_len(f"{key.name} {key.label}")
        if x + width >= canvas.width and y < canvas.height - 1:
            x, y = 1, y + 1
        kept_free = cell_len(f"  {keys[-1].name} {keys[-1].label}") * (y == canvas.height - 1)
        if key is keys[-1] or x + width + kept_free <= canvas.width:
            canvas.put(canvas.put(x, y, key.name, ACCENT) + 1, y, key.label, look.muted)
            canvas.spot(Region(x, y, width, 1), key.action)
            x += width + (3 if canvas.width >= 100 else 2)


def paint_tabs(canvas: Canvas, look: Look, title: str, tabs: Sequence[str] = (), current: int = 0) -> None:
    """Paint the top bar. A click on a tab runs `tab(index)`."""
    canvas.fill(Region(0, 0, canvas.width, 1), look.bar)
    roomy = canvas.width >= NARROW or not tabs
    x = canvas.put(1, 0, title, ACCENT) + 3 if roomy else 0
    for index, tab in enumerate(tabs):
        end = canvas.put(x, 0, f" {tab} ", look.lit if index == current else TEXT)
        canvas.spot(Region(x, 0, end - x, 1), f"tab({index})")
        x = end + roomy


def paint_button(canvas: Canvas, look: Look, region: Region, label: str, action: str, *, lit: bool) -> None:
    """Paint a button one row high."""
    ink = look.lit if lit else Ink(WHITE, look.panel)
    canvas.put(region.x, region.y, label.center(region.width), ink)
    if look.outlined:
        canvas.put(region.x, region.y, "[", ink)
        canvas.put(region.right - 1, region.y, "]", ink)
    canvas.spot(region, action)


def paint_too_small(canvas: Canvas) -> None:
    advice = "This window is too small. Make it larger, or play with --plain."
    canvas.paragraph(Region(1, max(canvas.height // 2 - 2, 0), canvas.width - 2, 5), advice, TEXT)
