"""The first screen."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from rich.cells import cell_len
from textual import events, work
from textual.geometry import Region

from hearts_game.coach.progress.drill import Drill
from hearts_game.coach.progress.rating import ratings
from hearts_game.faces.tui import warm_up
from hearts_game.faces.tui.dialogs import Dialog, Prompt
from hearts_game.faces.tui.drawing import cards
from hearts_game.faces.tui.drawing.bars import Key, key_rows, paint_keys
from hearts_game.faces.tui.drawing.canvas import Canvas, Ink, clipped
from hearts_game.faces.tui.drawing.look import BLACK, RED, STRONG
from hearts_game.faces.tui.drawing.pictures import letter_picture
from hearts_game.faces.tui.keys import bindings
from hearts_game.faces.tui.pages.coaching import ProgressScreen
from hearts_game.faces.tui.pages.reading import GuideScreen, StatisticsScreen
from hearts_game.faces.tui.pages.settings import SettingsScreen
from hearts_game.faces.tui.painted import PaintedScreen, Painting
from hearts_game.faces.tui.study.history import HistoryScreen
from hearts_game.faces.tui.study.review import ReviewScreen
from hearts_game.faces.tui.table.drill import DrillScreen
from hearts_game.positions.codes import PREFIX
from hearts_game.storage.game_files import GameFile
from hearts_game.table.history import History
from hearts_game.text import advice
from hearts_game.text.titles import level_title, rules_title

_ARCH = (2, 1, 0, 0, 1, 2)


class Entry(NamedTuple):
    label: str
    detail: str
    action: str


class HomeScreen(PaintedScreen):
    BINDINGS = bindings(
        {
            "up shift+tab": "move(-1)",
            "down tab": "move(1)",
            "enter space": "open",
            "n": "new_game",
            "c": "continue",
            "i": "history",
            "g": "progress",
            "p": "practice",
            "m": "sound",
            "s": "settings",
            "t": "statistics",
            "h question_mark": "guide",
            "q": "app.quit",
        }
    )

    _focus = 0
    _offer: GameFile | None = None

    def on_mount(self) -> None:
        self._offer = self.hearts.lobby.offer()
        self._focus = 1 if self._offer and self.hearts.launch_options.fit(self._offer.save) else 0

    def _entries(self) -> list[Entry]:
        hearts, save = self.hearts, self._offer and self._offer.save
        level = level_title(hearts.launch_options.opponents(hearts.settings))
        rules = rules_title(hearts.launch_options.rules or hearts.settings.rules)
        progress = f"Hand {len(save.hands)} · {level_title(save.opponents)}" if save else "no saved game"
        return [
            Entry("New game", f"{level} · {rules}", "new_game"),
            Entry("Continue", progress, "continue"),
            Entry("History", "past games", "history"),
            Entry("Practice", "your own mistakes", "practice"),
            Entry("Progress", "points lost per hand", "progress"),
            Entry("Statistics", "", "statistics"),
            Entry("Shared hand", "from a code", "shared"),
            Entry("Settings", "", "settings"),
            Entry("How to play", "", "guide"),
        ]

    def paint(self, canvas: Canvas) -> None:
        look, entries = self.look, self._entries()
        free = canvas.height - key_rows(canvas.width)
        size = cards.MEDIUM if canvas.width >= 42 else cards.SMALL
        if canvas.width >= 60 and free >= 21:
            size = cards.LARGE
        pitch = 2 if free >= size.height + 2 * len(entries) + 8 else 1
        padding = 1 if free >= 28 else 0
        menu_rows, gap = pitch * (len(entries) - 1) + 3 + 2 * padding, 1 + padding
        top = max(free - size.height - 2 - gap - menu_rows + 1, 0) // 2
        self._paint_title(canvas, Region(0, top, *size))

        width = min(canvas.width, 44)
        menu = Region((canvas.width - width) // 2, top + size.height + 2 + gap, width, menu_rows)
        inside = cards.paint_panel(canvas, look, menu).shrink((padding, 1, 0, 1))
        for index, entry in enumerate(entries):
            row = Region(inside.x, inside.y + pitch * index, inside.width, 1)
            idle = look.faint if entry.action == "continue" and not self._offer else None
            inks = (look.lit, look.lit._replace(bold=False)) if index == self._focus else (STRONG, look.muted)
            label = f" {'♥' if index == self._focus and not look.ascii else ' '} {entry.label}".ljust(
                row.width
            )
            canvas.put(row.x, row.y, label, idle or inks[0])
            detail = clipped(entry.detail, row.width - 16)
            canvas.put(row.right - cell_len(detail) - 1, row.y, detail, idle or inks[1])
            canvas.spot(row, entry.action)
        keys = [Key("↑↓", "Choose", "move(1)"), Key("Enter", "Open", "open")]
        sound = Key("M", f"Sound {'on' if self.hearts.settings.sound else 'off'}", "sound")
        paint_keys(canvas, look, [*keys, sound, Key("Q", "Quit", "app.quit")])

    def _paint_title(self, canvas: Canvas, card: Region) -> None:
        """Spell the name on six cards."""
        step = card.width + 1 if canvas.width >= 6 * card.width + 12 else card.width
        left = (canvas.width - 5 * step - card.width) // 2
        for index, letter in enumerate("HEARTS"):
            place = card.translate((left + index * step, _ARCH[index]))
            inside = cards.paint_blank(canvas, self.look, place, cards.Frame.PLAIN)
            ink, suit = Ink((RED, BLACK)[index % 2], bold=True), "♥♠♦♣♥♠"[index]
            if not self.look.ascii:
                canvas.put(inside.x, inside.y, suit, ink)
                canvas.put(inside.right - 1, inside.bottom - 1, suit, ink)
            if card.size == cards.LARGE and not self.look.ascii:
                cards.paint_picture(canvas, inside, letter_picture(letter), ink)
            else:
                canvas.centre(inside.translate((0, inside.height // 2)), letter, ink)

    def _usable(self) -> list[int]:
        return [n for n, entry in enumerate(self._entries()) if self._offer or entry.action != "continue"]

    def on_screen_resume(self) -> None:
        lobby = self.hearts.lobby
        self._offer = lobby.offer()
        self.hearts.show_notices()
        if self._focus < 2 and lobby.game:
            self._focus = 1 if self._offer else 0
        elif self._focus not in self._usable():
            self._focus = 0

    def on_mouse_move(self, event: events.MouseMove) -> None:
        action = self.query_one(Painting).canvas.action_at(event.screen_x, event.screen_y)
        for index, entry in enumerate(self._entries()):
            if entry.action == action and index in self._usable() and index != self._focus:
                self._focus = index
                self.repaint()

    def action_move(self, step: int) -> None:
        usable = self._usable()
        self._focus = usable[(usable.index(self._focus) + step) % len(usable)]
        self.repaint()

    async def action_open(self) -> None:
        await self.run_action(self._entries()[self._focus].action)

    def action_new_game(self) -> None:
        def answered(choice: str | None) -> None:
            if choice == "New game":
                self.hearts.open_table(lambda: self.hearts.lobby.new_game(offer))

        if offer := self._offer:
            text = "Your unfinished game will be put aside. You can go on with it from History."
            self.app.push_screen(Dialog("Start a new game?", text, ("New game", "Cancel")), answered)
        else:
            answered("New game")

    def action_continue(self) -> None:
        self._go_on_with(self._offer.location if self._offer else None)

    def _go_on_with(self, path: Path | str | None) -> None:
        if path:
            self.hearts.open_table(lambda: self.hearts.lobby.saved_game(Path(path)))

    def action_history(self) -> None:
        self._when_ready(lambda: self.app.push_screen(HistoryScreen(self.hearts.journal), self._go_on_with))

    def action_progress(self) -> None:
        self.app.push_screen(ProgressScreen(ratings(self.hearts.journal)))

    def action_practice(self) -> None:
        def show() -> None:
            drill = Drill(self.hearts.journal)
            self.app.push_screen(
                DrillScreen(drill) if drill.puzzles else Dialog("Practice", advice.NO_PUZZLES)
            )

        self._when_ready(show)

    @work(exclusive=True)
    async def _when_ready(self, show: Callable[[], object]) -> None:
        await self.hearts.run_in_thread(warm_up.engine)
        if self.is_active:
            show()

    def action_shared(self) -> None:
        hands: list[History] = []

        async def accept(code: str) -> None:
            opponents = self.hearts.launch_options.opponents(self.hearts.settings)
            hands.append(await self.hearts.run_in_thread(lambda: History.shared(code, opponents)))

        def typed(choice: str | None) -> None:
            if choice == "OK":
                text = "Play the deal yourself, or see how it was played, with every card shown."
                self.app.push_screen(Dialog("A shared hand", text, ("Play it", "Review it")), answered)

        def answered(choice: str | None) -> None:
            if choice == "Play it":
                self.hearts.open_table(lambda: hands[-1].replay(0))
            elif choice:
                self.app.push_screen(ReviewScreen(hands[-1]))

        question = f"Paste its code, which begins with {PREFIX}"
        self.app.push_screen(Prompt("A shared hand", question, "", accept), typed)

    def action_sound(self) -> None:
        sound = not self.hearts.settings.sound
        self.hearts.change_settings(lambda settings: settings.changed(sound=sound))
        self.hearts.chime()
        self.repaint()

    def action_settings(self) -> None:
        self.app.push_screen(SettingsScreen())

    def action_statistics(self) -> None:
        self.app.push_screen(StatisticsScreen(self.hearts.store.statistics()))
        self.hearts.show_notices()

    def action_guide(self) -> None:
        save = self._offer and self._offer.save
        rules = self.hearts.launch_options.rules or self.hearts.settings.rules
        self.app.push_screen(GuideScreen(save.rules if save else rules))

    def action_leave(self, result: str = "") -> None:
        """Escape does nothing here, so that one press too many does not quit."""
