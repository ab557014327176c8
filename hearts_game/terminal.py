"""Terminal output in which users' text stays text."""

import os
import re
import shlex
import sys
import unicodedata


def printable(text: str) -> str:
    """Spell out control characters, so that a file's name or content cannot steer the terminal."""
    return "".join(
        ascii(char)[1:-1] if char != "\n" and unicodedata.category(char) in ("Cc", "Cf", "Cs") else char
        for char in text
    )


def shell_quote(argument: str | os.PathLike[str]) -> str:
    """Quote one argument of a command that is printed for the user to paste."""
    text = os.fspath(argument)
    if sys.platform != "win32":
        return shlex.quote(text)
    # Double quotes are the one form that both cmd and PowerShell read. No Windows path holds one.
    return text if re.fullmatch(r"[\w./\\:=+-]+", text) else '"' + text.replace('"', '""') + '"'


def say(text: str) -> None:
    print(printable(text), flush=True)
