"""Reading and writing lines."""

import contextlib
import sys
from collections.abc import Iterable, Iterator
from contextvars import ContextVar

from hearts_env import IllegalMoveError, InvalidCardError, View
from hearts_env.cards import SUIT_LETTERS, SUIT_SYMBOLS, Card, card_names, parse_card
from hearts_env.checks import short_repr
from hearts_env.position.render.rulebook import Paragraphs
from hearts_game.coach.looks import depth_at, keep_look
from hearts_game.storage.settings import Settings, in_suit_order
from hearts_game.storage.store import SettingsChange, Store
from hearts_game.terminal import printable, say
from hearts_game.text.words import Names

MAX_LINE = 200
_AS_TYPED = str.maketrans(dict(zip(SUIT_SYMBOLS, SUIT_LETTERS, strict=True)) | {"±": "+/-"})
_STORE: ContextVar[Store | None] = ContextVar("store", default=None)


class Quit(Exception):
    """The player has quit, or the input has ended. Not `EOFError`, which a damaged file can raise too."""


@contextlib.contextmanager
def styled_by(store: Store) -> Iterator[None]:
    """Within the block, use the player's settings, and the deeper looks that they have taken."""
    token = _STORE.set(store)
    try:
        yield
    finally:
        _STORE.reset(token)


def style() -> Settings:
    return store.settings if (store := _STORE.get()) else Settings()


def restyle(change: SettingsChange) -> None:
    if store := _STORE.get():
        store.change_settings(change)


def depth_of(view: View) -> int:
    return depth_at(store, view) if (store := _STORE.get()) else 1


def keep_depth(view: View, depth: int) -> None:
    if store := _STORE.get():
        keep_look(store, view, depth)


def tell_notices() -> None:
    store = _STORE.get()
    for notice in store.take_notices() if store else ():
        say(notice)


def at_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def names() -> Names:
    return Names(style().names)


def holding(cards: Iterable[Card]) -> str:
    return card_names(in_suit_order(cards, style().suit_order))


def as_typed(text: str) -> str:
    """Spell cards as they are typed, which a screen reader and any pipe can take."""
    return text.translate(_AS_TYPED)


def tell(*lines: str, end: str = "\n") -> None:
    print(printable(as_typed("\n".join(lines))), end=end, flush=True)


def tell_paragraphs(paragraphs: Paragraphs) -> None:
    for heading, text in paragraphs:
        label = heading if heading.endswith("?") else f"{heading}:"
        tell("\n  ".join([label, *text.splitlines()]) if "\n" in text else f"{label} {text}")


def read_line(prompt: str) -> str:
    """Return the next line, cut at `MAX_LINE`. The end of input raises `Quit`."""
    tell_notices()  # or Ctrl-C at the prompt would leave them untold
    tell(prompt, end=" ")
    line = piece = sys.stdin.readline(MAX_LINE) if sys.stdin else ""
    while len(piece) == MAX_LINE and not piece.endswith("\n"):
        piece = sys.stdin.readline(MAX_LINE)
    if not line or not sys.stdin.isatty():
        tell("")  # nothing has echoed the end of the line
    if not line:
        raise Quit
    return line.replace("\ufeff", "").strip()


def parse_number(text: str, thing: str, count: int, default: int) -> int:
    """Read which of so many things is meant, counted from 1, and return its index."""
    if not text:
        return default
    if not (text.isdecimal() and 1 <= int(text) <= count):
        raise IllegalMoveError(f"there is no {thing} {short_repr(text)}; choose from 1 to {count:,}")
    return int(text) - 1


def parse_cards(line: str) -> list[Card]:
    """Read one card, which may have a space in it, or several with spaces or commas between."""
    try:
        return [parse_card(line)]
    except InvalidCardError:
        return [parse_card(word) for word in line.replace(",", " ").replace(";", " ").split() or [line]]
