"""Paints another bot's probabilities on the cards of a review."""

from collections.abc import Sequence

from textual.geometry import Region

from hearts_game.coach.second_opinion import SecondOpinion
from hearts_game.faces.loop import YOU
from hearts_game.faces.tui.drawing.canvas import Ink, clipped
from hearts_game.faces.tui.drawing.felt import Felt, HandCard
from hearts_game.faces.tui.drawing.look import BLACK, WHITE
from hearts_game.terminal import printable
from hearts_game.text import second_opinion as said

_SKY = "#8fd0ff"
_CHOSEN = Ink(BLACK, _SKY, bold=True)
_PLATE_WIDTH = 32  # the most that the seat's plate takes


def paint_opinion(felt: Felt, held: Sequence[HandCard], opinion: SecondOpinion) -> None:
    """Put a tag at the foot of each card, just above its cost, and the bot's name beside the seat's plate."""
    canvas, layout, by_card = felt.canvas, felt.layout, opinion.by_card
    width = layout.step if layout.step < layout.hand_card.width - 1 else layout.hand_card.width
    for item, home in zip(held, layout.hand_places(len(held)), strict=True):
        is_chosen = item.card in opinion.choice
        is_crowded_out = width <= 3 and by_card.get(item.card, 0.0) < 0.05  # the tags would run together
        if is_chosen or (item.card in by_card and not is_crowded_out):
            tag = said.percent(by_card[item.card]) if by_card else "bot"
            ink = _CHOSEN if is_chosen else Ink(WHITE, felt.look.bar)
            canvas.centre(Region(home.x, home.bottom - 1, width, 1), tag if len(tag) <= width else "99%", ink)
    room = (canvas.width - _PLATE_WIDTH) // 2 - 1
    if room >= 12:
        name = clipped(printable(opinion.bot), room - 7)
        canvas.put(1, layout.plates[YOU].y, f" Bot: {name} ", _CHOSEN)
