"""Small windows over a screen. Their text is never read as markup."""

from collections.abc import Awaitable, Callable, Sequence

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Static

from hearts_env import HeartsError
from hearts_game.faces.tui.keys import bindings
from hearts_game.terminal import printable
from hearts_game.text import words


class Dialog(ModalScreen[str]):
    """Its result is the label of the button pressed, or nothing for Escape."""

    AUTO_FOCUS = "Input, Button"
    BINDINGS = bindings({"escape": "close", "left": "app.focus_previous", "right": "app.focus_next"})

    def __init__(self, title: str, text: str, buttons: Sequence[str] = ("OK",), classes: str = "") -> None:
        super().__init__(classes=classes)
        self._title, self._text, self._buttons = title, text, buttons

    def compose(self) -> ComposeResult:
        with VerticalScroll(can_focus=False):
            yield Static(self._title, classes="title", markup=False)
            yield Static(printable(self._text), markup=False)
            yield from self.fields()
            with Horizontal():
                for label in self._buttons:
                    yield Button(label, name=label, compact=True)

    def fields(self) -> ComposeResult:
        yield from ()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.answer(event.button.name or "")

    def answer(self, label: str) -> None:
        if self.is_active:
            self.dismiss(label)

    def action_close(self) -> None:
        self.answer("")


class Prompt(Dialog):
    """Asks for a line, and stays open with the reason for as long as `accept` refuses it."""

    def __init__(self, title: str, text: str, value: str, accept: Callable[[str], Awaitable[None]]) -> None:
        super().__init__(title, text, ("OK", "Cancel"))
        self._value, self._accept = value, accept

    def fields(self) -> ComposeResult:
        yield Input(printable(self._value), max_length=4096, compact=True)
        yield Static(classes="refusal", markup=False)

    def on_input_submitted(self) -> None:
        self._submit()

    def answer(self, label: str) -> None:
        if label == "OK":
            self._submit()
        else:
            super().answer(label)

    @work(exclusive=True)
    async def _submit(self) -> None:
        try:
            await self._accept(self.query_one(Input).value.strip())
        except HeartsError as error:
            self.query_one(".refusal", Static).update(printable(words.sentence(error)))
        else:
            super().answer("OK")
