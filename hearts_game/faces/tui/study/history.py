"""Past games, each with its score chart, its turning points and its hands to review."""

import dataclasses

from rich.cells import cell_len, set_cell_size
from textual import events
from textual.geometry import Region

from hearts_env import FileError
from hearts_game.coach.progress.journal import Journal
from hearts_game.faces.tui.drawing.bars import NARROW, Key, key_rows, paint_keys, paint_tabs
from hearts_game.faces.tui.drawing.canvas import Canvas, Ink, clipped, wrapped
from hearts_game.faces.tui.drawing.cards import paint_panel
from hearts_game.faces.tui.drawing.chart import paint_chart
from hearts_game.faces.tui.drawing.look import ACCENT, BAD, BLACK, CORAL, GOOD, TEXT
from hearts_game.faces.tui.keys import bindings
from hearts_game.faces.tui.painted import PaintedScreen
from hearts_game.faces.tui.study.review import ReviewScreen
from hearts_game.storage.game_files import game_paths
from hearts_game.table.history import History, read_game
from hearts_game.text import progress, words

_PAGE = 15  # games


class HistoryScreen(PaintedScreen):
    """A game's file is read only when its row is shown. The result is the path of a game to go on with."""

    BINDINGS = bindings(
        {
            "up": "move(-1)",
            "down": "move(1)",
            "pageup": f"move(-{_PAGE})",
            "pagedown": f"move({_PAGE})",
            "home": "game(0)",
            "end": "game(-1)",
            "left": "hand(-1)",
            "right": "hand(1)",
            "enter space v": "review",
            "c": "continue",
        }
    )

    def __init__(self, journal: Journal) -> None:
        super().__init__()
        self._journal, self._files = journal, game_paths(journal.store.folder)
        self._read: dict[int, History | FileError] = {}
        self._row = self._top = self._hand = 0

    def on_mount(self) -> None:
        self.action_game(0)
        self.set_interval(1, self.repaint)  # verdicts arrive from the background

    def _game(self, row: int) -> History | FileError:
        if row not in self._read:
            try:
                self._read[row] = read_game(self._files[row]).turned()
            except FileError as error:
                self._read[row] = error
        return self._read[row]

    @property
    def _selected(self) -> History | None:
        game = self._game(self._row) if self._files else None
        return game if isinstance(game, History) and game.hands else None

    @property
    def _unfinished(self) -> bool:
        return bool(self._files) and isinstance(game := self._game(self._row), History) and not game.over

    def paint(self, canvas: Canvas) -> None:
        look, count = self.look, len(self._files)
        paint_tabs(canvas, look, "History")
        body = Region(0, 1, canvas.width, canvas.height - 1 - key_rows(canvas.width))
        if count:
            where = f"Game {self._row + 1:,} of {count:,}"
            canvas.put(canvas.width - len(where) - 1, 0, where, look.muted)
            margin = max(canvas.width - 136, 0) // 2
            body = body.shrink((max(body.height - 40, 0) // 2, margin) * 2)
            wide = 44 if canvas.width >= 110 else 29
            games, detail = body.split_horizontal(5) if canvas.width < NARROW else body.split_vertical(wide)
            self._paint_list(canvas, paint_panel(canvas, look, games))
            self._paint_game(canvas, paint_panel(canvas, look, detail).shrink((0, 1, 0, 1)))
        else:
            canvas.paragraph(body.shrink((body.height // 2, 1, 0, 1)), "Your games will appear here.", TEXT)
        keys = [Key("↑↓", "Game", "move(1)"), Key("←→", "Hand", "hand(1)"), Key("Enter", "Review", "review")]
        if self._unfinished:
            keys.append(Key("C", "Continue", "continue"))
        paint_keys(canvas, look, [*keys, Key("Esc", "Back", "leave")])

    def _paint_list(self, canvas: Canvas, box: Region) -> None:
        self._top = max(min(self._top, self._row), self._row - box.height + 1)
        for y, row in enumerate(range(self._top, min(self._top + box.height, len(self._files))), box.y):
            game = self._game(row)
            date, level, result = (
                progress.label(game) if isinstance(game, History) else (self._files[row].stem, "", "damaged")
            )
            result = result if box.width > 38 or result != "unfinished" else "open"
            left = clipped(
                f" {date if box.width > 38 else date[5:10]}  {level}", box.width - cell_len(result) - 2
            )
            lit = self.look.lit if row == self._row else None
            canvas.put(box.x, y, set_cell_size(left, box.width), lit or TEXT)
            ink = GOOD if result.startswith("1st") else TEXT if result[0].isdigit() else self.look.muted
            canvas.put(box.right - cell_len(result) - 1, y, result, lit or ink)
            canvas.spot(Region(box.x, y, box.width, 1), f"game({row})")

    def _paint_game(self, canvas: Canvas, box: Region) -> None:
        look = self.look
        if not (game := self._selected):
            error = self._game(self._row)
            text = (
                words.sentence(error)
                if isinstance(error, FileError)
                else "No hand of this game was finished."
            )
            return canvas.paragraph(box.shrink((box.height // 3, 0, 0, 0)), text, TEXT)
        gap = 1 if box.height >= 28 else 0
        turns = [line for turn in progress.story(game, look.names) for line in wrapped(turn, box.width)]
        top, bottom = box.split_horizontal(max(box.height - len(turns) - 5 - 3 * gap, 1))
        canvas.put(box.x, box.y, clipped(progress.caption(game), box.width), ACCENT)
        paint_chart(canvas, look, top.shrink((1 + gap, 0, 0, 0)), game.tables, game.tables[0].rules)
        canvas.put(box.x, bottom.y + gap, "Turning points", ACCENT)
        for y, line in enumerate(turns, bottom.y + gap + 1):
            canvas.put(box.x, y, line, TEXT)
        y = bottom.y + len(turns) + 1 + 2 * gap
        return self._paint_hands(canvas, Region(box.x, y, box.width, box.bottom - y), game)

    def _paint_hands(self, canvas: Canvas, box: Region, game: History) -> None:
        """Paint a stop for each hand with its points lost, and mark those with mistakes."""
        look, fit = self.look, box.width // 4
        canvas.put(box.x, box.y, "Hands to review, and points lost", ACCENT)
        first = max(min(self._hand - fit // 2, len(game.hands) - fit), 0)
        for column, index in enumerate(range(first, min(first + fit, len(game.hands)))):
            hand, stop = self._journal.hand(game, index), Region(box.x + 4 * column, box.y + 1, 3, 2)
            erred = any(note.is_mistake for note in hand.notes)
            ink = look.lit if index == self._hand else Ink(BLACK, CORAL, bold=True) if erred else TEXT
            canvas.put(stop.x, stop.y, f"{index + 1}{'!' if erred else ''}".center(3), ink)
            loss = f"{hand.loss:.0f}" if hand.complete else "…"
            canvas.put(stop.x, stop.y + 1, loss.center(3), BAD if erred else look.muted)
            canvas.spot(stop, f"review({index})")
        summary = progress.hand_summary(self._journal.hand(game, self._hand))
        canvas.put(box.x, box.y + 3, clipped(f"Hand {self._hand + 1}: {summary}.", box.width), look.muted)

    def action_game(self, row: int) -> None:
        self._row, self._hand = row % max(len(self._files), 1), 0
        if game := self._selected:
            self._hand = max(range(len(game.hands)), key=lambda index: self._journal.hand(game, index).loss)
            self.hearts.judge.wake(game)
        self.repaint()

    def action_move(self, rows: int) -> None:
        self.action_game(max(min(self._row + rows, len(self._files) - 1), 0))

    def action_hand(self, hands: int) -> None:
        if game := self._selected:
            self._hand = (self._hand + hands) % len(game.hands)
            self.repaint()

    def action_review(self, index: int | None = None) -> None:
        if game := self._selected:
            self._hand = self._hand if index is None else index
            self.app.push_screen(ReviewScreen(dataclasses.replace(game, start=self._hand)))

    def action_continue(self) -> None:
        if self._unfinished:
            self.action_leave(str(self._files[self._row]))

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.action_move(-1)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.action_move(1)
