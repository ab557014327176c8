"""What every format's reader yields."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from hearts_env.position.table import Table
from hearts_env.records.hands import HandRecord
from hearts_env.rules import Rules

Hand: TypeAlias = HandRecord | Table  # finished, or else a deal or a position


class Entry(NamedTuple):
    """One hand of a file, found but not yet checked, so that counting and skipping are cheap."""

    line: int
    parse: Callable[[Rules | None], Hand]  # takes the rules to use if the hand states none


class PassedOver(NamedTuple):
    """A part of a file that holds no hand to read."""

    what: str  # as a noun with a regular plural
