"""Draws a table for `rgb_array` rendering. Suits are shapes, so that no font needs their symbols."""

import functools

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from hearts_env.cards import CLUBS, DIAMONDS, HEARTS, RANK_NAMES, Card
from hearts_env.position.public import Play, Position
from hearts_env.position.render.colours import FELT, GOLD, INK, PAPER, RED

_WIDTH, _HEIGHT, _TOP, _ROW = 720, 400, 56, 84
_CARD_WIDTH, _CARD_HEIGHT, _CARD_STEP = 48, 68, 33


def draw(table: Position, headline: str, trick: tuple[Play, ...]) -> NDArray[np.uint8]:
    image = Image.new("RGB", (_WIDTH, _HEIGHT), FELT)
    pen = ImageDraw.Draw(image)
    pen.text((16, 16), headline, PAPER, _font(18))
    label = "Pass" if table.passing else "Trick" if table.trick else "Last trick" if trick else ""
    pen.text((664, 28), label, PAPER, _font(16), anchor="mm")
    for seat, hand in enumerate(table._hands):
        top = _TOP + _ROW * seat
        to_act = seat == table.turn and not table.hand_over
        pen.text((16, top + 4), f"player_{seat}", GOLD if to_act else PAPER, _font(18))
        pen.text((16, top + 28), f"total {table.scores[seat]}\nhand {table.points[seat]}", PAPER, _font(14))
        _lay(image, hand, 112, top)
        if table.passing:
            _lay(image, table._passes[seat], 596, top)
    for seat, card in trick:
        _lay(image, (card,), 640, _TOP + _ROW * seat)
    return np.array(image)


def _lay(image: Image.Image, cards: tuple[Card, ...], left: int, top: int) -> None:
    for place, card in enumerate(cards):
        image.paste(_face(card), (left + _CARD_STEP * place, top), _face(card))


@functools.cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@functools.cache
def _face(card: Card) -> Image.Image:
    """Draw at four times the size and shrink, which smooths the edges."""
    suit, rank = divmod(card, 13)
    colour = RED if suit in (DIAMONDS, HEARTS) else INK
    face = Image.new("RGBA", (4 * _CARD_WIDTH, 4 * _CARD_HEIGHT))
    pen = ImageDraw.Draw(face)
    pen.rounded_rectangle((0, 0, face.width - 1, face.height - 1), 20, PAPER, "#777777", 4)
    pen.text((68, 64), RANK_NAMES[rank], colour, _font(88), anchor="mm", stroke_width=1)
    _draw_pip(pen, suit, 68, 180, colour)
    return face.reduce(4)


def _draw_pip(pen: ImageDraw.ImageDraw, suit: int, x: int, y: int, colour: str) -> None:
    if suit == DIAMONDS:
        pen.polygon([(x, y - 48), (x + 38, y), (x, y + 48), (x - 38, y)], colour)
        return
    if suit == CLUBS:
        for right, down, radius in ((0, -26, 21), (-23, 8, 21), (23, 8, 21), (0, 0, 10)):
            pen.ellipse(
                (x + right - radius, y + down - radius, x + right + radius, y + down + radius), colour
            )
    else:
        lobes, tip = (y - 18, 62) if suit == HEARTS else (y + 10, -58)
        for centre in (x - 21, x + 21):
            pen.ellipse((centre - 22, lobes - 22, centre + 22, lobes + 22), colour)
        shoulder = lobes + tip // 5
        pen.polygon([(x - 39, shoulder), (x, lobes), (x + 39, shoulder), (x, lobes + tip)], colour)
    if suit != HEARTS:
        pen.polygon([(x, y), (x + 14, y + 48), (x - 14, y + 48)], colour)
