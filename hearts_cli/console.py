"""What the commands print."""

import sys
from typing import TYPE_CHECKING, NoReturn

from hearts_game.terminal import printable, say, shell_quote

if TYPE_CHECKING:
    from rich.console import Console

__all__ = ["fail", "make_console", "printable", "say", "shell_quote"]


def make_console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def fail(message: str) -> NoReturn:
    print(f"Error: {printable(message)}", file=sys.stderr)
    sys.exit(1)
