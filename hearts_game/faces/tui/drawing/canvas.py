"""A grid of character cells on which things are painted over one another, with spots to click."""

import functools
import itertools
import textwrap
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from hearts_game.terminal import printable


class Ink(NamedTuple):
    colour: str
    ground: str | None = None  # None keeps what is underneath
    bold: bool = False
    dim: bool = False
    reverse: bool = False


class Canvas:
    """Whatever falls outside it is cut off."""

    def __init__(self, width: int, height: int, ground: str) -> None:
        self.region = Region(0, 0, width, height)
        self.width, self.height = width, height
        self.spots: list[tuple[Region, str]] = []  # with the action that a click there runs
        self._cells = [[(" ", Ink(ground, ground))] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, ink: Ink) -> int:
        """Write one line, and return the column after it."""
        row = self._cells[y] if 0 <= y < self.height else []
        for char in text if text.isprintable() else _one_line(text):
            for part in (char, "")[: cell_len(char)]:  # a wide character fills a second cell
                if 0 <= x < len(row):
                    row[x] = (part, ink if ink.ground else _on(ink, row[x][1].ground))
                x += 1
        return x

    def centre(self, region: Region, text: str, ink: Ink) -> None:
        """Write in the middle of a region's first row."""
        text = clipped(text, region.width)
        self.put(region.x + (region.width - cell_len(text)) // 2, region.y, text, ink)

    def paragraph(self, region: Region, text: str, ink: Ink) -> None:
        """Write wrapped and centred lines. Line breaks are kept if there is room for them."""
        lines = wrapped(text, region.width)
        if len(lines) > region.height:
            lines = textwrap.wrap(
                text, max(region.width, 8), max_lines=max(region.height, 1), placeholder="…"
            )
        for row, line in enumerate(lines):
            self.centre(region.translate((0, row)), line, ink)

    def fill(self, region: Region, ground: str) -> None:
        left, top, width, height = region.intersection(self.region)
        for row in self._cells[top : top + height]:
            row[left : left + width] = [(" ", Ink(ground, ground))] * width

    def spot(self, region: Region, action: str) -> None:
        self.spots.append((region, action))

    def action_at(self, x: int, y: int) -> str | None:
        return next((action for region, action in reversed(self.spots) if region.contains(x, y)), None)

    def strips(self) -> list[Strip]:
        return [
            Strip(
                Segment("".join(char for char, _ in run), _style(ink))
                for ink, run in itertools.groupby(row, key=lambda cell: cell[1])
            )
            for row in self._cells
        ]


def wrapped(text: str, width: int) -> list[str]:
    return [line for part in text.split("\n") for line in textwrap.wrap(part, max(width, 8))]


def clipped(text: str, width: int) -> str:
    text = _one_line(text)
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def _one_line(text: str) -> str:
    return printable(text).replace("\n", " ")


@functools.cache
def _on(ink: Ink, ground: str) -> Ink:
    return ink._replace(ground=ground)


@functools.cache
def _style(ink: Ink) -> Style:
    return Style(color=ink.colour, bgcolor=ink.ground, bold=ink.bold, dim=ink.dim, reverse=ink.reverse)
