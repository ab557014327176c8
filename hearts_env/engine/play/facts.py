"""Questions about a table whose answers every seat knows."""

from hearts_env.engine import layout as at
from hearts_env.engine.compiler import inlined
from hearts_env.engine.layout import Row
from hearts_env.engine.primitives.bits import count, holds, lowest
from hearts_env.options import CLASSIC_VALUES, SMALL_VALUES, CardValues


@inlined
def option(table: Row, bits: int) -> bool:
    return bool(table[at.OPTIONS] & bits)


@inlined
def deck(table: Row) -> int:
    return at.SMALL_CARDS if option(table, at.SMALL_DECK) else at.CLASSIC_CARDS


@inlined
def hand_size(table: Row) -> int:
    return 7 if option(table, at.SMALL_DECK) else 13


@inlined
def card_values(table: Row) -> CardValues:
    return SMALL_VALUES if option(table, at.SMALL_DECK) else CLASSIC_VALUES


@inlined
def lowest_club(table: Row) -> int:
    return lowest(deck(table))


@inlined
def is_over(table: Row) -> bool:
    return bool(table[at.PHASE] >= at.HAND_OVER)


@inlined
def hearts_broken(table: Row) -> bool:
    breakers = at.PENALTY_CARDS if option(table, at.QUEEN_BREAKS) else at.ALL_HEARTS
    return option(table, at.NO_BREAKING) or bool(table[at.GONE] & breakers)


@inlined
def is_void(table: Row, seat: int, suit: int) -> bool:
    return holds(table[at.VOIDS], 4 * seat + suit)


@inlined
def giver(table: Row, seat: int) -> int:
    return int(seat - table[at.PASS_OFFSET] & 3)


@inlined
def receiver(table: Row, seat: int) -> int:
    return int(seat + table[at.PASS_OFFSET] & 3)


@inlined
def received(table: Row, seat: int) -> int:
    return 0 if table[at.PHASE] == at.PASSING else int(table[at.PASSED + giver(table, seat)])


@inlined
def play_at(table: Row, index: int) -> tuple[int, int]:
    """Return the seat and the card of this hand's play number `index`."""
    byte = table[at.HISTORY + (index >> 3)] >> 8 * (index & 7)
    return byte >> 6 & 3, byte & 63


@inlined
def penalty(table: Row, cards: int) -> int:
    """Return what the hearts and the queen among `cards` cost."""
    return count(cards & at.ALL_HEARTS) + card_values(table).queen * holds(cards, at.QUEEN)


@inlined
def jack_bonus(table: Row, cards: int) -> int:
    return card_values(table).jack * holds(cards, at.JACK) * option(table, at.JACK_COUNTS)


@inlined
def scoring_cards(table: Row) -> int:
    return deck(table) & (at.PENALTY_CARDS | at.JACK_BIT * option(table, at.JACK_COUNTS))


@inlined
def is_settled(table: Row) -> bool:
    """Say whether the hand's score is the same however the rest is played."""
    if scoring_cards(table) & ~(table[at.GONE] ^ table[at.TRICK]):
        return False
    trickless = moon = False
    for seat in range(4):
        trickless |= table[at.TAKEN + seat] == 0
        moon |= deck(table) & at.PENALTY_CARDS & ~table[at.TAKEN + seat] == 0
    bonus_counts = option(table, at.NO_TRICK_BONUS) and (option(table, at.NO_MOON) or not moon)
    return is_over(table) or not (trickless and bonus_counts)
