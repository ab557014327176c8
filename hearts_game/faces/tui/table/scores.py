"""The score sheet, and the screen that shows it during a hand."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual import events
from textual.geometry import Region

from hearts_env import Table, View
from hearts_env.position.public import Position
from hearts_game.faces.tui.drawing.bars import NARROW, Key, key_rows, paint_keys, paint_tabs
from hearts_game.faces.tui.drawing.canvas import Canvas, Ink, clipped
from hearts_game.faces.tui.drawing.cards import paint_panel
from hearts_game.faces.tui.drawing.chart import paint_chart
from hearts_game.faces.tui.drawing.look import ACCENT, GOOD, STRONG, TEXT
from hearts_game.faces.tui.keys import bindings
from hearts_game.faces.tui.painted import PaintedScreen
from hearts_game.positions.hands import place
from hearts_game.text.titles import rules_in_brief, rules_title

SHEET_WIDTH = 31


class ScrollingSheet(PaintedScreen):
    BINDINGS = bindings({"up": "scroll_sheet(1)", "down": "scroll_sheet(-1)"})

    _scrolled = 0  # hands back from the newest

    def paint_sheet(self, canvas: Canvas, inside: Region, hands: Sequence[Table], now: Position) -> None:
        left = inside.x + (inside.width - 28) // 2

        def row(y: int, label: str, cells: list[tuple[str, Ink]]) -> None:
            canvas.put(left, y, label, self.look.muted)
            for seat, (text, ink) in enumerate(cells):
                canvas.put(left + 9 + 6 * seat - cell_len(text), y, text, ink)

        rule_rows = 1 if inside.height >= 7 else 0
        room = max(inside.height - 2 - 2 * rule_rows, 1)
        self._scrolled = max(min(self._scrolled, len(hands) - room), 0)
        end = len(hands) - self._scrolled
        row(inside.y, "▲" if end > room else "", [(clipped(name, 5), STRONG) for name in self.look.names])
        for y, hand in enumerate(hands[max(end - room, 0) : end], inside.y + 1 + rule_rows):
            ink = STRONG if hand is hands[-1] else self.look.muted
            cells = [
                (f"★{points}", ACCENT) if seat == hand.shooter else (str(points), ink)
                for seat, points in enumerate(hand.points)
            ]
            row(y, str(hand.hand_number + 1), cells)
        for y in (inside.y + 1, inside.bottom - 2) if rule_rows else ():
            canvas.put(left, y, "─" * 28, self.look.faint)
        totals = [(str(now.scores[seat]), GOOD if place(now, seat) == 1 else STRONG) for seat in range(4)]
        row(inside.bottom - 1, "▼" if self._scrolled else "Total", totals)

    def action_scroll_sheet(self, hands: int) -> None:
        self._scrolled += hands
        self.repaint()

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.action_scroll_sheet(1)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.action_scroll_sheet(-1)


class ScoresScreen(ScrollingSheet):
    BINDINGS = bindings({"c enter": "leave"})

    def __init__(self, hands: Sequence[Table], view: View) -> None:
        super().__init__()
        self._hands, self._view = hands, view

    def paint(self, canvas: Canvas) -> None:
        look, rules = self.look, self._view.rules
        paint_tabs(canvas, look, "Scores")
        free, compact = canvas.height - 1 - key_rows(canvas.width), canvas.width < NARROW
        below = 7 if compact else 4
        width, height = min(canvas.width, 104), min(free - below - 1, 24)
        area = Region((canvas.width - width) // 2, 1 + (free - height - below + 1) // 2, width, height)
        chart, sheet = (None, area) if compact else area.split_vertical(-SHEET_WIDTH)
        if chart:
            paint_chart(
                canvas, look, paint_panel(canvas, look, chart).shrink((1, 1, 0, 1)), self._hands, rules
            )
        self.paint_sheet(canvas, paint_panel(canvas, look, sheet), self._hands, self._view)
        text = f"{rules_title(rules)} rules: {rules_in_brief(rules)}."
        canvas.paragraph(Region(1, area.bottom + 1, canvas.width - 2, below - 1), text, TEXT)
        paint_keys(canvas, look, [Key("↑↓", "Scroll", "scroll_sheet(1)"), Key("Esc", "Back", "leave")])
