"""Between a (B, 52) array and the legal cards in it. In NumPy these would be a twentieth of a run's time."""

import math

from hearts_env.engine import draw, fraction, lowest
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Floats, Ints, Rows
from hearts_training.compiler import kernel


@kernel
def write_legal_places(rows: Rows, places: Ints) -> None:
    """Write `52 * position + card` for every legal card, in order."""
    filled = 0
    for index in range(len(rows)):
        legal = rows[index, at.LEGAL]
        while legal:
            places[filled] = 52 * index + lowest(legal)
            filled += 1
            legal &= legal - 1


@kernel
def draw_cards(rows: Rows, logits: Floats, seed: int, cards: Ints, log_probs: Floats) -> None:
    """Draw a legal card in each position, by the softmax of the legal cards' logits."""
    for index in range(len(rows)):
        best, total, chosen = -math.inf, 0.0, lowest(rows[index, at.LEGAL])
        legal = rows[index, at.LEGAL]
        while legal:
            best = max(best, logits[index, lowest(legal)])
            legal &= legal - 1
        legal = rows[index, at.LEGAL]
        while legal:  # each card takes the place of those before it, by its share of the odds so far
            card = lowest(legal)
            odds = math.exp(logits[index, card] - best)
            total += odds
            if fraction(draw(seed, 64 * index + card)) * total < odds:
                chosen = card
            legal &= legal - 1
        cards[index], log_probs[index] = chosen, logits[index, chosen] - best - math.log(total)
