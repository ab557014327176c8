"""Who may hold each card that a view hides. It asks the rules of play, and repeats none of them."""

from hearts_env.engine import layout as at
from hearts_env.engine.compiler import helper, inlined, kernel
from hearts_env.engine.hiding import copy_row
from hearts_env.engine.layout import Ints, Row
from hearts_env.engine.play.facts import deck, lowest_club, option, play_at, receiver
from hearts_env.engine.play.moves import legal_plays, move, start_play
from hearts_env.engine.primitives.bits import holds


@inlined
def hidden_cards(view: Row) -> int:
    me = view[at.VIEWER]
    in_transit = view[at.PASSED + me] * (view[at.PHASE] == at.PASSING)
    return int(deck(view) & ~(view[at.HAND + me] | view[at.GONE] | in_transit))


@helper
def rewind(view: Row, table: Row) -> None:
    """Write the view with every play taken back, to just after the pass."""
    copy_row(view, table)
    opener = play_at(table, 0)[0] if table[at.PLAY_COUNT] else table[at.TURN]
    for seat in range(4):
        table[at.HAND + seat] |= table[at.PLAYED + seat]
    for field in range(at.PLAYED, at.HAND_FIELDS):
        table[field] = 0
    start_play(table)
    table[at.TURN] = opener


@kernel
def possible_cards(view: Row, scratch: Row, possible: Ints) -> None:
    write_possible(view, scratch, possible)


@helper
def write_possible(view: Row, scratch: Row, possible: Ints) -> None:
    """Write which hidden cards each seat may hold, given that each of its plays was legal."""
    me, hidden = view[at.VIEWER], hidden_cards(view)
    for seat in range(4):
        possible[seat] = hidden * (seat != me)
    if view[at.PHASE] == at.PASSING:
        return
    rewind(view, scratch)
    _pin(possible, receiver(view, me), view[at.PASSED + me])
    if not option(view, at.LEFT_OF_DEALER_OPENS):
        _pin(possible, scratch[at.TURN], 1 << lowest_club(view))
    for index in range(view[at.PLAY_COUNT]):
        seat, card = play_at(view, index)
        suspects = possible[seat]
        while suspects:
            other = suspects & -suspects
            suspects ^= other
            if not holds(legal_plays(scratch, other | 1 << card), card):
                possible[seat] ^= other
        move(scratch, card)


@inlined
def _pin(possible: Ints, holder: int, cards: int) -> None:
    for seat in range(4):
        if seat != holder:
            possible[seat] &= ~cards
