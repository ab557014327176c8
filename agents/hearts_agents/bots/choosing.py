"""From scores of legal cards to moves."""

import math

from hearts_agents.compiler import kernel
from hearts_env.engine import count, draw, fraction, is_over, is_settled, lowest, move, nth
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Floats, Ints, Rows


@kernel
def skip_to_decisions(rows: Rows, chosen: Ints) -> int:
    """Play forced cards and settled hands, keep in `chosen` the tables still in play, and count those."""
    waiting = 0
    for index in chosen:
        row = rows[index]
        while not is_over(row) and (count(row[at.LEGAL]) == 1 or is_settled(row)):
            move(row, lowest(row[at.LEGAL]))
        if not is_over(row):
            chosen[waiting] = index
            waiting += 1
    return waiting


@kernel
def choose(rows: Rows, scores: Floats, temperature: float, seed: int, cards: Ints, picks: Ints) -> None:
    """Choose each row's best card, or at a temperature draw one. `picks` are the positions in `scores`."""
    first = 0
    for index in range(len(rows)):
        legal = rows[index, at.LEGAL]
        end, pick = first + count(legal), first
        for position in range(first, end):
            if scores[position] > scores[pick]:
                pick = position
        if temperature > 0:
            best, total = scores[pick], 0.0
            for position in range(first, end):
                total += math.exp((scores[position] - best) / temperature)
            left = fraction(draw(seed, index)) * total
            for position in range(first, end):
                left -= math.exp((scores[position] - best) / temperature)
                if left < 0:
                    pick = position
                    break
        cards[index], picks[index] = nth(legal, pick - first), pick
        first = end
