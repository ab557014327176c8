"""Colours and glyphs."""

import functools
from dataclasses import dataclass

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from hearts_game.faces.tui.drawing.canvas import Ink
from hearts_game.text.words import Names

WHITE, BLACK, PAPER = "#f4f1e8", "#1c1c22", "#fdfbf4"
GOLD, BLUE, MINT, CORAL = "#ffd25e", "#3d9bff", "#6ff0a0", "#ffb3a3"
RED = "#d0202e"

FELTS = {
    "green": "#17693f",
    "forest": "#1c4530",
    "teal": "#12626a",
    "ocean": "#184d73",
    "navy": "#1d2a52",
    "plum": "#4d2d63",
    "wine": "#5e1f30",
    "walnut": "#57402b",
    "slate": "#44515e",
    "charcoal": "#2a2c31",
}
BACKS = {  # a colour and a pattern
    "ruby": ("#b3283a", "◇"),
    "sapphire": ("#2c5cc5", "◆"),
    "amber": ("#c07514", "┼"),
    "violet": ("#8146bd", "○"),
    "onyx": ("#15151a", "░"),
    "emerald": ("#0b8a5c", "♣"),
    "rose": ("#d1557f", "♥"),
    "copper": ("#a2522b", "×"),
    "sky": ("#3b93cf", "·"),
    "lagoon": ("#0d8791", "≈"),
    "indigo": ("#3d349b", "★"),
    "orchid": ("#ad45a6", "●"),
    "olive": ("#6c7423", "═"),
    "tangerine": ("#d75f17", "▲"),
    "claret": ("#751634", "♦"),
    "silver": ("#717b89", "║"),
    "mocha": ("#68472f", "▒"),
    "midnight": ("#131d45", "♠"),
}


@functools.cache
def mix(colour: str, other: str, share: float) -> str:
    return Color.parse(colour).blend(Color.parse(other), share).hex


@dataclass(frozen=True)
class Look:
    felt: str
    back: str
    pattern: str
    four_colour: bool
    ascii: bool
    colourless: bool  # NO_COLOR is set, so shapes and weights must say everything
    names: Names
    suit_order: str

    @property
    def outlined(self) -> bool:
        """Whether cards are drawn with lines, and not as solid shapes."""
        return self.ascii or self.colourless

    @property
    def panel(self) -> str:
        return mix(self.felt, "#000000", 0.36)

    @property
    def bar(self) -> str:
        return mix(self.felt, "#000000", 0.6)

    @property
    def faint(self) -> Ink:
        return Ink(mix(self.felt, WHITE, 0.25), dim=self.colourless)

    @property
    def muted(self) -> Ink:
        return Ink(mix(self.felt, WHITE, 0.68))

    @property
    def lit(self) -> Ink:
        """For the one thing that has the focus."""
        return Ink(BLACK, GOLD, bold=True, reverse=self.colourless)

    def suit_colour(self, suit: int) -> str:
        return (
            ("#0b8236", "#1560d4", RED, BLACK)[suit] if self.four_colour else (BLACK, RED, RED, BLACK)[suit]
        )


TEXT, STRONG = Ink(WHITE), Ink(WHITE, bold=True)
ACCENT, GOOD, BAD = Ink(GOLD, bold=True), Ink(MINT, bold=True), Ink(CORAL, bold=True)

_PLAIN_GLYPHS = {
    "♣": "C", "♦": "D", "♥": "H", "♠": "S", "←◂": "<", "→▸": ">", "↑▲": "^", "↓▼": "v", "●◆★": "*", "○": "o",
    "…┄": ".", "±≈": "~", "◇×": "x", "░▒█": "#", "─·": "-", "━═": "=", "│┃▏▕": "|", "┆": ":", "║": "#",
    "╭╮╰╯┏┓┗┛╔╗╚╝┼": "+", "▁▂▃▄▅▆▇▀▐▌▗▖▝▘▔▊": " ",
}  # fmt: skip
_TO_ASCII = str.maketrans({glyph: plain for glyphs, plain in _PLAIN_GLYPHS.items() for glyph in glyphs})


class AsciiFilter(LineFilter):
    """Replaces every glyph that the game draws, cell for cell, on all screens."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_TO_ASCII), style, control) for text, style, control in segments]
