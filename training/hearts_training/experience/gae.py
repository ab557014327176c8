"""Generalised advantage estimation along each table's own order of moves, for all four seats at once."""

from hearts_env.engine import layout as at
from hearts_env.engine.layout import Floats, Ints, Rows
from hearts_training.compiler import kernel


@kernel
def gae(rows: Rows, tables: Ints, values: Floats, decay: float, later: Floats, advantages: Floats) -> None:
    """Write by how much each decision's lambda-return exceeds its value. There is no discount.

    `later` starts as each table's final payoffs by seat; the other arrays count from the deciding seat.
    """
    for index in range(len(rows) - 1, -1, -1):
        for place in range(4):
            seat = rows[index, at.TURN] + place & 3
            advantages[index, place] = later[tables[index], seat] - values[index, place]
            later[tables[index], seat] = values[index, place] + decay * advantages[index, place]
