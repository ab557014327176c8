"""Writes features as int8 in sixteenths. Each function returns the position after what it wrote."""

from hearts_env.engine import count, inlined, lowest
from hearts_env.engine.layout import Bytes

ONE = 16


@inlined
def put_flags(out: Bytes, cursor: int, flags: tuple[bool, ...]) -> int:
    for index in range(len(flags)):
        out[cursor + index] = ONE * flags[index]
    return cursor + len(flags)


@inlined
def put_counts(out: Bytes, cursor: int, step: int, counts: tuple[int, ...]) -> int:
    """Write each count as `step` sixteenths apiece."""
    for index in range(len(counts)):
        out[cursor + index] = step * counts[index]
    return cursor + len(counts)


@inlined
def put_amount(out: Bytes, cursor: int, amount: float) -> int:
    out[cursor] = int(ONE * min(max(amount, -4.0), 4.0))
    return cursor + 1


@inlined
def put_bits(out: Bytes, cursor: int, bits: int, size: int) -> int:
    for index in range(size):
        out[cursor + index] = ONE * (bits >> index & 1)
    return cursor + size


@inlined
def put_choice(out: Bytes, cursor: int, choice: int, size: int) -> int:
    """Write one hot, or nothing hot for a choice from `size` up."""
    return put_bits(out, cursor, 1 << choice, size)


@inlined
def close_up(cards: int, live: int) -> int:
    """Renumber `cards` by their places among `live`, as if no other card existed."""
    closed = 0
    while cards:
        closed |= 1 << count(live & (1 << lowest(cards)) - 1)
        cards &= cards - 1
    return closed
