"""How likely a policy finds the cards that were really chosen."""

import math

from hearts_agents.kernels import kernel
from hearts_env.kernels import layout as at
from hearts_env.kernels.bits import count, holds, lowest
from hearts_env.kernels.facts import received
from hearts_env.kernels.hiding import copy_row
from hearts_env.kernels.layout import Floats, Ints, Rows
from hearts_env.kernels.moves import move


@kernel
def collect_choices(worlds: Rows, cards: Ints, seat: int, scratch: Rows, rows: Rows, notes: Rows) -> int:
    """Replay `cards` in each world, and write every position where `seat` had a choice. Return their number.

    A note is the world's index and the card played, as a bitboard.
    """
    filled, table = 0, scratch[0]
    for index in range(len(worlds)):
        copy_row(worlds[index], table)
        for card in cards:
            if table[at.TURN] == seat and count(table[at.LEGAL]) > 1:
                copy_row(table, rows[filled])
                notes[filled, 0], notes[filled, 1] = index, 1 << card
                filled += 1
            move(table, card)
    return filled


@kernel
def collect_passes(worlds: Rows, seat: int, rows: Rows, notes: Rows) -> None:
    """Write three positions a world: `seat` choosing each card of its pass last, after the other two."""
    for index in range(len(worlds)):
        world = worlds[index]
        passed = rest = world[at.PASSED + seat]
        for pick in range(3):
            row, last = rows[3 * index + pick], 1 << lowest(rest)
            rest ^= last
            copy_row(world, row)
            row[at.PHASE], row[at.TURN], row[at.PASSED + seat] = at.PASSING, seat, passed ^ last
            row[at.LEGAL] = row[at.HAND + seat] = world[at.HAND + seat] ^ received(world, seat) | last
            notes[3 * index + pick, 0], notes[3 * index + pick, 1] = index, last


@kernel
def add_evidence(
    rows: Rows, scores: Floats, notes: Rows, temperature: float, slack: float, log_weights: Floats
) -> None:
    """Add each choice's log-likelihood to its world, with a share `slack` of choices taken to be random."""
    position = 0
    for index in range(len(rows)):
        legal, best = rows[index, at.LEGAL], scores[position]
        choices, total, chosen = count(legal), 0.0, 0.0
        for place in range(choices):
            best = max(best, scores[position + place])
        while legal:
            odds = math.exp((scores[position] - best) / temperature)
            total += odds
            chosen += odds * holds(notes[index, 1], lowest(legal))
            legal &= legal - 1
            position += 1
        log_weights[notes[index, 0]] += math.log((1 - slack) * chosen / total + slack / choices)
