"""A table with every hand shown, as text or as a picture."""

import warnings

import numpy as np
from numpy.typing import NDArray

from hearts_env.cards import SUIT_LETTERS, SUIT_SYMBOLS, card_name, card_names
from hearts_env.position.public import Play, Position

MODES = ("ansi", "human", "rgb_array")
PASS_NAMES = ("hold", "pass left", "pass across", "pass right")


def render(table: Position, mode: str | None) -> str | NDArray[np.uint8] | None:
    if mode == "rgb_array":
        from hearts_env.position.render.image import draw  # Pillow is slow to import

        return draw(table, headline(table), shown_trick(table))
    if mode == "ansi":
        return describe(table)
    if mode == "human":
        _print(describe(table))
    else:
        warnings.warn("render() does nothing, since the environment has no render_mode", stacklevel=3)
    return None


def _print(text: str) -> None:
    try:
        print(text, end="\n\n")
    except UnicodeEncodeError:
        print(text.translate(str.maketrans(SUIT_SYMBOLS, SUIT_LETTERS)), end="\n\n")


def headline(table: Position) -> str:
    hearts = "hearts broken" if table.hearts_broken else "hearts not broken"
    stage = "game over" if table.game_over else "hand over" if table.hand_over else hearts
    return f"Hand {table.hand_number}, {PASS_NAMES[table.pass_offset]}, {stage}"


def shown_trick(table: Position) -> tuple[Play, ...]:
    """Return the open trick or, before its first card, the one just taken."""
    return table.trick or table.plays[-4:]


def describe(table: Position) -> str:
    lines = [headline(table)]
    for seat, hand in enumerate(table._hands):
        marker = ">" if seat == table.turn and not table.hand_over else " "
        passed = (
            f"  (passes {card_names(table._passes[seat])})" if table.passing and table._passes[seat] else ""
        )
        counts = f"total {table.scores[seat]:3}  hand {table.points[seat]:3}"
        lines.append(f"{marker} player_{seat}  {counts}  {card_names(hand)}{passed}".rstrip())
    if trick := shown_trick(table):
        cards = ", ".join(f"player_{seat} {card_name(card)}" for seat, card in trick)
        lines.append(f"Trick: {cards}" if table.trick else f"Last trick: {cards}")
    return "\n".join(lines)
