"""The settings. Every change is remembered at once."""

from textual.geometry import Region

from hearts_agents import load
from hearts_agents.names import parse_bot
from hearts_env import HeartsError, parse_card
from hearts_env.options import MAX_TARGET
from hearts_game.faces.tui.dialogs import Prompt
from hearts_game.faces.tui.drawing import cards
from hearts_game.faces.tui.drawing.bars import NARROW, Key, key_rows, paint_keys, paint_tabs
from hearts_game.faces.tui.drawing.canvas import Canvas
from hearts_game.faces.tui.drawing.look import STRONG, TEXT
from hearts_game.faces.tui.keys import bindings
from hearts_game.faces.tui.pages.setting_rows import (
    POLICY_FILE,
    TARGET,
    Row,
    name_rows,
    opponent_rows,
    rule_rows,
    table_rows,
)
from hearts_game.faces.tui.painted import PaintedScreen
from hearts_game.storage.bot_names import canonical_name
from hearts_game.storage.settings import in_suit_order

_PAGES = {"Opponents": opponent_rows, "Rules": rule_rows, "Table": table_rows, "Names": name_rows}
_PANEL_WIDTH, _VALUE_WIDTH = 46, 22
_PREVIEW = [parse_card(name) for name in ("AC", "10D", "KH", "QS")]


class SettingsScreen(PaintedScreen):
    BINDINGS = bindings(
        {
            "up": "move(-1)",
            "down": "move(1)",
            "left": "change(-1)",
            "right": "change(1)",
            "enter space": "open",
            "tab pagedown": "turn(1)",
            "shift+tab pageup": "turn(-1)",
        }
    )

    _tab = _row = 0

    @property
    def rows(self) -> list[Row]:
        return list(_PAGES.values())[self._tab](self.hearts.settings)

    def paint(self, canvas: Canvas) -> None:
        look, rows, page = self.look, self.rows, list(_PAGES)[self._tab]
        paint_tabs(canvas, look, "Settings", list(_PAGES), self._tab)
        free = canvas.height - 1 - key_rows(canvas.width)
        pitch = 2 if free >= 2 * len(rows) + 8 else 1
        height, width = pitch * (len(rows) - 1) + 3, min(canvas.width, _PANEL_WIDTH)
        size = cards.LARGE if canvas.width >= 100 else cards.MEDIUM
        beside = 4 * size.width + 2 if page == "Table" and canvas.width >= NARROW + 4 else 0
        panel = Region(
            (canvas.width - width - beside) // 2, 1 + max(free - height - 5, 0) // 2, width, height
        )
        inside = cards.paint_panel(canvas, look, panel)
        for index, row in enumerate(rows):
            self._paint_row(canvas, Region(inside.x, inside.y + pitch * index, inside.width, 1), index, row)

        gap, help_rows = 1 if free > 18 else 0, 3 if canvas.width < NARROW else 2
        below = Region(1, panel.bottom + gap, canvas.width - 2, help_rows)
        canvas.paragraph(below, rows[self._row].help, TEXT)
        if page != "Table":
            later = "" if page == "Names" else "These apply from the next game."
            canvas.centre(below.translate((0, below.height)), later, look.muted)
        elif beside:
            self._paint_preview(
                canvas, Region(panel.right + 2, panel.y + (height - 2 * size.height) // 2, *size)
            )
        else:
            left = (canvas.width - 4 * size.width) // 2
            self._paint_preview(canvas, Region(left, below.bottom, *size))
        keys = [
            Key("↑↓", "Choose", "move(1)"),
            Key("←→", "Change", "open"),
            Key("Tab", "Next page", "turn(1)"),
        ]
        paint_keys(canvas, look, [*keys, Key("Esc", "Done", "leave")])

    def _paint_row(self, canvas: Canvas, line: Region, index: int, row: Row) -> None:
        lit = self.look.lit if index == self._row else None
        width = min(_VALUE_WIDTH, line.width - 19)
        value = Region(line.right - width - 1, line.y, width, 1)
        canvas.put(line.x, line.y, f" {row.label}".ljust(line.width), lit or TEXT)
        canvas.centre(value.shrink((0, 1, 0, 1)), row.title, lit or STRONG)
        canvas.spot(line, f"row({index})")
        canvas.spot(value, f"row({index}, 0)")
        for x, arrow, step in ((value.x, "◂", -1), (value.right - 1, "▸", 1)) if row.choices else ():
            canvas.put(x, line.y, arrow, lit or self.look.muted)
            canvas.spot(Region(x - 1, line.y, 3, 1), f"row({index}, {step})")

    def _paint_preview(self, canvas: Canvas, first: Region) -> None:
        cards.paint_backs(
            canvas, self.look, Region(*first.offset, 4 * first.width, first.height), 13, first.width
        )
        for index, card in enumerate(in_suit_order(_PREVIEW, self.look.suit_order)):
            cards.paint_face(canvas, self.look, first.translate((index * first.width, first.height)), card)

    def _adopt(self, value: object) -> None:
        row = self.rows[self._row]
        self.hearts.change_settings(lambda settings: row.apply(settings, value))
        self.repaint()

    def action_tab(self, tab: int) -> None:
        self._tab, self._row = tab, 0
        self.repaint()

    def action_turn(self, step: int) -> None:
        self.action_tab((self._tab + step) % len(_PAGES))

    def action_move(self, step: int) -> None:
        self.action_row((self._row + step) % len(self.rows))

    def action_row(self, index: int, step: int | None = None) -> None:
        """Go to a row and, with a `step`, change it; a step of 0 opens it."""
        self._row = index
        self.repaint()
        if step:
            self.action_change(step)
        elif step == 0:
            self.action_open()

    def action_change(self, step: int) -> None:
        row = self.rows[self._row]
        if row.choices:
            self._adopt(row.stepped(step))
        else:
            self.action_open()

    def action_open(self) -> None:
        row = self.rows[self._row]
        label = row.label.strip()
        if label == POLICY_FILE:
            self.app.push_screen(
                Prompt(label, "The path of a .onnx file:", row.value or "", self._accept_file)
            )
        elif label == TARGET:
            question = f"The total that ends the game, from 1 to {MAX_TARGET:,}:"
            self.app.push_screen(Prompt(label, question, str(row.value), self._accept_target))
        elif not row.choices:
            self.app.push_screen(
                Prompt(label, "A name, or nothing for the usual one:", "", self._accept_name)
            )
        else:
            self.action_change(1)

    async def _accept_name(self, text: str) -> None:
        self._adopt(text)

    async def _accept_file(self, text: str) -> None:
        path = canonical_name(text.strip("'\""))  # terminals quote a file that is dropped on them
        if parse_bot(path).kind != "policy file":
            raise HeartsError("the name must end in .onnx")
        await self.hearts.run_in_thread(lambda: load(path))
        self._adopt(path)

    async def _accept_target(self, text: str) -> None:
        digits = text.replace(",", "")
        self._adopt(int(digits) if digits.isdecimal() else text)
