"""What the seat to act can read off its view. Released encodings rest on these, so none may change."""

from hearts_env.engine import deck, inlined, is_void, option, penalty
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Row


@inlined
def own_hand(row: Row) -> int:
    return int(row[at.HAND + row[at.TURN]])


@inlined
def unseen(row: Row) -> int:
    """Return the cards that the other seats hold, or will hold after the pass."""
    return int(deck(row) & ~(own_hand(row) | row[at.GONE]))


@inlined
def given(row: Row) -> int:
    """Return the cards that this seat passed and that are still held."""
    return int(row[at.PASSED + row[at.TURN]] & ~row[at.GONE])


@inlined
def live_jack(row: Row) -> int:
    return int(at.JACK_BIT * option(row, at.JACK_COUNTS) & ~row[at.GONE])


@inlined
def all_penalty_taken(row: Row) -> int:
    return penalty(row, row[at.GONE] ^ row[at.TRICK])


@inlined
def can_shoot(row: Row, seat: int) -> bool:
    return penalty(row, row[at.TAKEN + seat]) == all_penalty_taken(row) and not option(row, at.NO_MOON)


@inlined
def followers(row: Row, suit: int) -> int:
    """Return how many seats still to play to this trick may hold the suit."""
    seats = 0
    for place in range(1, 4 - (row[at.PLAY_COUNT] & 3)):
        seats += not is_void(row, row[at.TURN] + place & 3, suit)
    return seats
