"""The end of a hand or a game: the point cards taken, any moon, the score sheet and the winners."""

import dataclasses

from textual.geometry import Region

from hearts_env import Table
from hearts_env.cards import HEARTS, Card, card_names
from hearts_game.faces.loop import YOU
from hearts_game.faces.tui.drawing.bars import NARROW, Key, key_rows, paint_button, paint_keys, paint_tabs
from hearts_game.faces.tui.drawing.canvas import Canvas, clipped, wrapped
from hearts_game.faces.tui.drawing.cards import (
    CHIP,
    SMALL,
    paint_chips,
    paint_face,
    paint_panel,
    paint_slim_chips,
)
from hearts_game.faces.tui.drawing.look import ACCENT, BAD, GOOD, STRONG, TEXT
from hearts_game.faces.tui.keys import bindings
from hearts_game.faces.tui.study.review import ReviewScreen
from hearts_game.faces.tui.table.scores import SHEET_WIDTH, ScrollingSheet
from hearts_game.positions.hands import game_ended
from hearts_game.positions.knowledge import point_cards
from hearts_game.table.history import History
from hearts_game.text import words

_NAME_WIDTH = 7


class SheetScreen(ScrollingSheet):
    """Its result is what the player wants next: "deal", "new", "undo" or nothing."""

    BINDINGS = bindings({"enter space": "go_on", "v": "review", "r": "replay", "u": "undo", "s": "share"})

    def __init__(self, history: History, original: Table | None) -> None:
        """In a replay, `original` is the hand as it was first played."""
        super().__init__()
        self._table, self._history, self._original = history.tables[-1], history, original
        self._is_game = original is None

    def paint(self, canvas: Canvas) -> None:
        table, compact = self._table, canvas.width < NARROW
        paint_tabs(canvas, self.look, self.heading())
        free = canvas.height - 1 - key_rows(canvas.width)
        large = canvas.width >= 110 and free >= 30
        width = min(canvas.width, 116 if large else 84)
        head = 5 if compact else 4 if large else 3
        body = min(free - head - 2, 22 if large else 28 if compact else 15)
        top = (free - head - body - 2) // 2 + (2 if not compact and free > 20 else 1)
        area = Region((canvas.width - width) // 2, top + head, width, body)

        headline, detail = self._headlines()
        canvas.centre(Region(0, top, canvas.width, 1), headline, ACCENT)
        canvas.paragraph(Region(1, top + 1, canvas.width - 2, head - 1), detail, TEXT)
        taken, sheet = (
            area.split_horizontal(15 if body >= 22 else 6) if compact else area.split_vertical(-SHEET_WIDTH)
        )
        self._paint_taken(canvas, taken)
        self.paint_sheet(canvas, paint_panel(canvas, self.look, sheet), self._history.tables, table)

        keys = self._keys()
        buttons = keys[:1] if canvas.width < 50 else keys[:3]
        x = (canvas.width - 16 * len(buttons) + 2) // 2
        for index, key in enumerate(buttons):
            region = Region(x + 16 * index, area.bottom, 14, 1)
            paint_button(canvas, self.look, region, key.label, key.action, lit=not index)
        paint_keys(canvas, self.look, keys)

    def heading(self) -> str:
        return f"{'Hand' if self._is_game else 'Replay of hand'} {self._table.hand_number + 1}"

    def _headlines(self) -> tuple[str, str]:
        table = self._table
        moon, outcome = words.moon(table, self.look.names), words.outcome(table, self.look.names)
        took = f"You scored {words.counted(table.points[YOU], 'point')}."
        if self._original is not None:
            return moon or "The replay is over", words.replay_outcome(table, self._original, YOU)
        if game_ended(table):
            detail = f"{moon} {words.final_place(table, YOU)}\n{words.fair_deals(table)}"
            return f"★ {outcome} ★", detail.strip()
        return moon or f"Hand {table.hand_number + 1} is over", f"{took} {outcome}".strip()

    def _paint_taken(self, canvas: Canvas, area: Region) -> None:
        """Show each seat's point cards: as cards, chips or names, by the room that there is."""
        table, inside = self._table, paint_panel(canvas, self.look, area)
        pitch = max(inside.height // 4, 1)
        indent, name_width = (
            (_NAME_WIDTH + 4, _NAME_WIDTH - 2) if pitch == 1 else (_NAME_WIDTH, _NAME_WIDTH - 1)
        )
        drop = 1 if pitch >= SMALL.height else 0  # from the top of a seat's cards to its name
        for seat, name in enumerate(self.look.names):
            y, points = inside.y + seat * pitch + (1 if pitch == 3 else 0), table.points[seat]
            middle, ink = y + drop, ACCENT if seat == table.shooter else STRONG
            canvas.put(inside.x + 1, middle, clipped(name, name_width), ink)
            x, row = (inside.x + _NAME_WIDTH, y) if pitch == 1 else (inside.x + 1, middle + 1)
            canvas.put(x, row, f"{points:+}", BAD if points > 0 else GOOD)
            box = Region(inside.x + indent, y, inside.width - indent, min(pitch, SMALL.height))
            if cards := point_cards(table.taken[seat], table.rules):
                self._paint_cards(canvas, box, cards)
            else:
                canvas.put(box.x + drop, middle, "no point cards", self.look.muted)

    def _paint_cards(self, canvas: Canvas, box: Region, cards: list[Card]) -> None:
        if box.height == SMALL.height:
            on_panel = dataclasses.replace(self.look, felt=self.look.panel)
            step = min(SMALL.width, (box.width - SMALL.width) // max(len(cards) - 1, 1))
            for index, card in enumerate(cards):
                region = Region(box.x + index * step, box.y, *SMALL)
                paint_face(canvas, on_panel, region, card, overlapped=step < SMALL.width)
        elif box.height >= CHIP.height and len(cards) * CHIP.width <= box.width:
            paint_chips(canvas, self.look, box, cards)
        elif box.height >= CHIP.height and 2 * len(cards) < box.width:
            paint_slim_chips(canvas, self.look, box, cards)
        else:
            lines = wrapped(card_names(cards), box.width)
            if len(lines) > box.height:
                others = [card for card in cards if card // 13 != HEARTS]
                lines = [f"{len(cards) - len(others)} hearts {card_names(others)}"]
            for y, line in enumerate(lines, box.y):
                canvas.put(box.x, y, line, TEXT)

    def _keys(self) -> list[Key]:
        review, share = Key("V", "Review", "review"), Key("S", "Share", "share")
        if not self._is_game:
            undo = Key("U", "Undo", "undo")
            return [Key("Enter", "Try again", "go_on"), review, undo, share, Key("Esc", "Back", "leave")]
        first = Key("Enter", "New game" if game_ended(self._table) else "Next hand", "go_on")
        return [first, review, Key("R", "Replay", "replay"), share, Key("Esc", "Home", "leave")]

    def action_go_on(self) -> None:
        self.action_leave("new" if self._is_game and game_ended(self._table) else "deal")

    def action_undo(self) -> None:
        if not self._is_game:
            self.action_leave("undo")

    def action_review(self) -> None:
        self.app.push_screen(ReviewScreen(self._history))

    def action_share(self) -> None:
        self.hearts.share(self._table)

    def action_replay(self) -> None:
        if self._is_game:
            self.hearts.open_table(lambda: self._history.replay(-1))
        else:
            self.action_go_on()
