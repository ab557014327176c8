"""Who may hold each card, as far as one seat can tell."""

import itertools

import numpy as np

from hearts_env.cards import Card, from_bitboard
from hearts_env.engine import holders
from hearts_env.engine import layout as at
from hearts_env.position.public import Position


def allowed_by_play(view: at.Row) -> at.Ints:
    """Return, by seat, a bitboard of the hidden cards that the pass and its own plays allow it."""
    possible = np.empty(4, np.int64)
    holders.possible_cards(view, np.empty_like(view), possible)
    return possible


def possible_cards(view: Position) -> list[set[Card]]:
    """Return the cards that each seat holds in some deal that fits a view, once the pass is over."""
    me, possible = (
        view._row.item(at.VIEWER),
        [set(from_bitboard(cards)) for cards in allowed_by_play(view._row)],
    )
    possible[me] = set(view._hands[me])
    # Seats that are filled by the cards that only they can hold have room for no other (Hall's condition).
    for group in (*itertools.combinations(range(4), 1), *itertools.combinations(range(4), 2)):
        elsewhere = set().union(*(cards for seat, cards in enumerate(possible) if seat not in group))
        only_theirs = set().union(*(possible[seat] for seat in group)) - elsewhere
        if len(only_theirs) == sum(map(view._hand_size, group)):
            for seat in group:
                possible[seat] &= only_theirs
    return possible
