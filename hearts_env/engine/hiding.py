"""A view is a table's row with everything that one seat cannot know set to 0."""

from hearts_env.engine import layout as at
from hearts_env.engine.compiler import inlined
from hearts_env.engine.layout import Row
from hearts_env.engine.play.facts import giver, received


@inlined
def copy_row(source: Row, copy: Row) -> None:
    for field in range(at.ROW_SIZE):
        copy[field] = source[field]


@inlined
def write_view(table: Row, seat: int, view: Row) -> None:
    copy_row(table, view)
    for other in range(4):
        view[at.HAND + other] = view[at.PASSED + other] = 0
    view[at.PASSED + giver(table, seat)] = received(table, seat)
    view[at.PASSED + seat] = table[at.PASSED + seat]
    view[at.HAND + seat] = table[at.HAND + seat]
    view[at.LEGAL] = table[at.LEGAL] if table[at.TURN] == seat else 0
    view[at.SEED] = 0
    view[at.VIEWER] = seat
