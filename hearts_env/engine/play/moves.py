"""Which cards are legal, and what passing or playing one does."""

from hearts_env.engine import layout as at
from hearts_env.engine.compiler import helper, inlined
from hearts_env.engine.layout import Row
from hearts_env.engine.play.facts import (
    giver,
    hand_size,
    hearts_broken,
    jack_bonus,
    lowest_club,
    option,
    penalty,
)
from hearts_env.engine.play.scoring import finish_hand
from hearts_env.engine.primitives.bits import holds, suit_cards, suit_of


@inlined
def legal_plays(table: Row, hand: int) -> int:
    """Return the cards that the seat to play could choose from, if it held `hand`."""
    first_trick = table[at.PLAY_COUNT] < 4
    if table[at.TRICK]:
        cards = _narrow(hand, suit_cards(suit_of(table[at.BEST_CARD])))
    elif not first_trick:
        cards = hand if hearts_broken(table) else _narrow(hand, ~at.ALL_HEARTS)
        return hand if cards == at.QUEEN_BIT and not option(table, at.QUEEN_FORCED) else cards
    elif option(table, at.LEFT_OF_DEALER_OPENS):
        cards = _narrow(hand, ~at.ALL_HEARTS)
    else:
        return hand & (at.ALL_CLUBS if option(table, at.ANY_CLUB_OPENS) else 1 << lowest_club(table))
    if first_trick and not option(table, at.FIRST_TRICK_POINTS):
        return _narrow(cards, ~at.PENALTY_CARDS)
    return cards


@inlined
def _narrow(cards: int, allowed: int) -> int:
    """Apply a restriction, unless it would leave no card."""
    kept = cards & allowed
    return kept if kept else cards


@helper
def move(table: Row, card: int) -> None:
    """Pass or play a legal card for the seat whose turn it is."""
    if table[at.PHASE] == at.PASSING:
        _pass_card(table, card)
    else:
        _play_card(table, card)


@helper
def start_play(table: Row) -> None:
    opener = table[at.DEALER] + 1 & 3
    if not option(table, at.LEFT_OF_DEALER_OPENS):
        for seat in range(4):
            if holds(table[at.HAND + seat], lowest_club(table)):
                opener = seat
    table[at.PHASE] = at.PLAYING
    _give_turn(table, opener)


@inlined
def _give_turn(table: Row, seat: int) -> None:
    table[at.TURN] = seat
    table[at.LEGAL] = legal_plays(table, table[at.HAND + seat])


@inlined
def _pass_card(table: Row, card: int) -> None:
    seat = table[at.TURN]
    table[at.HAND + seat] ^= 1 << card
    table[at.PASSED + seat] |= 1 << card
    table[at.PASS_COUNT] += 1
    if table[at.PASS_COUNT] < 12:
        table[at.TURN] = table[at.PASS_COUNT] // 3
        table[at.LEGAL] = table[at.HAND + table[at.TURN]]
        return
    for taker in range(4):
        table[at.HAND + taker] |= table[at.PASSED + giver(table, taker)]
    start_play(table)


@inlined
def _play_card(table: Row, card: int) -> None:
    seat, index, bit = table[at.TURN] & 3, table[at.PLAY_COUNT] & 63, 1 << card
    table[at.HAND + seat] ^= bit
    table[at.PLAYED + seat] |= bit
    table[at.GONE] |= bit
    table[at.HISTORY + (index >> 3)] |= (64 * seat + card) << 8 * (index & 7)
    table[at.PLAY_COUNT] = index + 1
    if index & 3:
        _contest(table, seat, card)
    else:
        table[at.LEADS] |= bit
        table[at.BEST_CARD], table[at.BEST_SEAT] = card, seat
    table[at.TRICK] |= bit
    if index & 3 == 3:
        _collect_trick(table)
    else:
        _give_turn(table, seat + 1 & 3)


@inlined
def _contest(table: Row, seat: int, card: int) -> None:
    """Set a card against the trick's best. Products stand in for branches, which a CPU would guess badly."""
    best = table[at.BEST_CARD]
    discarded = suit_of(card) != suit_of(best)
    overtakes = (card > best) & (not discarded)
    table[at.VOIDS] |= discarded << 4 * seat + suit_of(best)
    table[at.DISCARDS] |= discarded << card
    table[at.DUCKS] |= (not (discarded | overtakes)) << card
    table[at.BEST_CARD] += overtakes * (card - best)
    table[at.BEST_SEAT] += overtakes * (seat - table[at.BEST_SEAT])


@inlined
def _collect_trick(table: Row) -> None:
    taker, trick = table[at.BEST_SEAT] & 3, table[at.TRICK]
    table[at.TAKEN + taker] |= trick
    table[at.POINTS + taker] += penalty(table, trick) + jack_bonus(table, trick)
    table[at.TRICK] = 0
    _give_turn(table, taker)
    if table[at.PLAY_COUNT] == 4 * hand_size(table):
        finish_hand(table)
