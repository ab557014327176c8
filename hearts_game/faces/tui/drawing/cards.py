"""Paints cards: faces, backs, empty slots and the chips that stand for cards where room is short."""

import enum
from collections.abc import Sequence

from textual.geometry import Region, Size

from hearts_env.cards import RANK_NAMES, SUIT_SYMBOLS, Card
from hearts_game.faces.tui.drawing.canvas import Canvas, Ink
from hearts_game.faces.tui.drawing.look import BLACK, BLUE, GOLD, MINT, PAPER, WHITE, Look, mix
from hearts_game.faces.tui.drawing.pictures import card_picture

SMALL, MEDIUM, LARGE = Size(6, 5), Size(7, 5), Size(9, 7)
CHIP = Size(3, 2)
_SOLID = "▗▄▖▐▌▝▀▘"


class Frame(enum.Enum):
    """A colour, and the lines that stand for it in an outlined card."""

    PLAIN = (PAPER, "╭─╮││╰─╯")
    SELECTED = (GOLD, "┏━┓┃┃┗━┛")
    RECEIVED = (BLUE, "╔═╗║║╚═╝")
    ADVISED = (MINT, "★─★││★─★")


def paint_frame(canvas: Canvas, region: Region, glyphs: str, ink: Ink) -> None:
    x, y, width, height = region
    canvas.put(x, y, glyphs[0] + glyphs[1] * (width - 2) + glyphs[2], ink)
    for row in range(y + 1, y + height - 1):
        canvas.put(x, row, glyphs[3], ink)
        canvas.put(x + width - 1, row, glyphs[4], ink)
    canvas.put(x, y + height - 1, glyphs[5] + glyphs[6] * (width - 2) + glyphs[7], ink)


def paint_panel(canvas: Canvas, look: Look, region: Region) -> Region:
    """Paint a dark box on the felt, and return its inside."""
    inside = region.shrink((1, 1, 1, 1))
    canvas.fill(inside, look.panel)
    if look.outlined:
        paint_frame(canvas, region, Frame.PLAIN.value[1], look.faint)
    else:
        paint_frame(canvas, region, _SOLID, Ink(look.panel))
    return inside


def paint_blank(canvas: Canvas, look: Look, region: Region, frame: Frame, dimmed: bool = False) -> Region:
    """Paint a card with nothing on it, and return its inside."""
    paper = mix(PAPER, mix(look.panel, BLACK, 0.5), 0.36) if dimmed else PAPER
    edge, lines = frame.value
    if frame is Frame.PLAIN:
        edge, lines = paper, "╭┄╮┆┆╰┄╯" if dimmed else lines
    ink = Ink(edge, look.felt, dim=dimmed and look.colourless)
    paint_frame(canvas, region, lines if look.outlined else _SOLID, ink)
    inside = region.shrink((1, 1, 1, 1))
    canvas.fill(inside, paper)
    return inside


def paint_face(
    canvas: Canvas,
    look: Look,
    region: Region,
    card: Card,
    frame: Frame = Frame.PLAIN,
    *,
    dimmed: bool = False,
    overlapped: bool = False,
) -> None:
    inside = paint_blank(canvas, look, region, frame, dimmed)
    x, y, width, height = inside
    rank, suit = RANK_NAMES[card % 13], SUIT_SYMBOLS[card // 13]
    colour = mix(look.suit_colour(card // 13), look.panel, 0.25) if dimmed else look.suit_colour(card // 13)
    ink = Ink(colour, bold=not dimmed, dim=dimmed and look.colourless)
    if overlapped:
        canvas.put(x, y, rank, ink)
        canvas.put(x, y + 1, suit, ink)
        return
    canvas.put(x, y, rank + suit, ink)
    canvas.put(x + width - len(rank) - 1, y + height - 1, rank + suit, ink)
    if region.size == LARGE and not look.ascii:
        paint_picture(canvas, inside, card_picture(card), ink)
    elif width % 2:
        canvas.put(x + width // 2, y + height // 2, suit, ink)


def paint_picture(canvas: Canvas, inside: Region, rows: Sequence[str], ink: Ink) -> None:
    for y, row in enumerate(rows, inside.y + 1):
        canvas.put(inside.x, y, row, ink._replace(bold=False))


def paint_backs(canvas: Canvas, look: Look, box: Region, count: int, card_width: int) -> None:
    """Paint a face-down hand in the middle of `box`."""
    step = 2 if box.width >= 24 + card_width and card_width == LARGE.width else 1
    count, width = min(count, box.width - card_width + 1), card_width - (0 if look.outlined else 1)
    left = box.x + (box.width - width - step * (count - 1) + 1) // 2
    for x in range(left, left + step * count, step):
        card = Region(x, box.y, width, box.height)
        if look.outlined:
            paint_frame(canvas, card, Frame.PLAIN.value[1], Ink(WHITE, look.felt))
        else:
            canvas.fill(card.shrink((1, 0, 1, 0)), look.back)
            paint_frame(canvas, card, "▁▁▁▏▕▔▔▔", Ink(WHITE))
        for y in range(box.y + 1, box.bottom - 1):
            canvas.put(x + 1, y, look.pattern * (width - 2), Ink(mix(look.back, WHITE, 0.35), look.back))


def paint_slot(canvas: Canvas, look: Look, region: Region) -> None:
    paint_frame(canvas, region, Frame.PLAIN.value[1], look.faint)


def paint_chips(
    canvas: Canvas, look: Look, box: Region, cards: Sequence[Card], marked: Sequence[Card] = ()
) -> None:
    """Paint small cards from the left of `box`, in as many rows as they need."""
    per_row = max(box.width // CHIP.width, 1)
    for index, card in enumerate(cards):
        x, y = box.x + index % per_row * CHIP.width, box.y + index // per_row * (CHIP.height + 1)
        _paint_chip(canvas, look, Region(x, y, *CHIP), card, marked=card in marked)


def paint_slim_chips(canvas: Canvas, look: Look, box: Region, cards: Sequence[Card]) -> None:
    """Paint one row of chips, each no wider than its rank and an edge."""
    x = box.x
    for card in cards:
        width = len(RANK_NAMES[card % 13]) + 1
        _paint_chip(canvas, look, Region(x, box.y, width, CHIP.height), card, marked=False)
        x += width


def _paint_chip(canvas: Canvas, look: Look, region: Region, card: Card, *, marked: bool) -> None:
    paper = mix(GOLD, PAPER, 0.25) if marked else PAPER
    ink = Ink(look.suit_colour(card // 13), paper, bold=True, reverse=look.colourless and not marked)
    for y, text in enumerate((RANK_NAMES[card % 13], SUIT_SYMBOLS[card // 13]), region.y):
        edge = canvas.put(region.x, y, text.ljust(region.width - 1), ink)
        if not look.outlined:
            canvas.put(edge, y, "▌", Ink(paper))
