"""Reading and writing lines."""

import sys

from hearts_cli.console import printable
from hearts_env.cards import SUIT_LETTERS, SUIT_SYMBOLS, Card, parse_card
from hearts_env.errors import InvalidCardError

MAX_LINE = 200
_AS_TYPED = str.maketrans(dict(zip(SUIT_SYMBOLS, SUIT_LETTERS, strict=True)) | {"±": "+/-"})


def tell(*lines: str, end: str = "\n") -> None:
    """Print cards as they are typed, which a screen reader and any pipe can take."""
    print(printable("\n".join(lines)).translate(_AS_TYPED), end=end, flush=True)


def read_line(prompt: str) -> str:
    """Return the next line, cut at `MAX_LINE`. The end of input raises `EOFError`."""
    tell(prompt, end=" ")
    line = piece = sys.stdin.readline(MAX_LINE) if sys.stdin else ""
    while len(piece) == MAX_LINE and not piece.endswith("\n"):
        piece = sys.stdin.readline(MAX_LINE)
    if not line or not sys.stdin.isatty():
        tell("")  # nothing has echoed the end of the line
    if not line:
        raise EOFError
    return line.replace("\ufeff", "").strip()


def parse_cards(line: str) -> list[Card]:
    """Read one card, which may have a space in it, or several with spaces or commas between."""
    try:
        return [parse_card(line)]
    except InvalidCardError:
        return [parse_card(word) for word in line.replace(",", " ").replace(";", " ").split() or [line]]
