"""The columns of `suits-v1`, and after them the odds of each trick, the signs of a moon and the game's state.

Since the old columns come first, a `suits-v1` network with zeros for the new weights plays as it did.
"""

from hearts_agents.compiler import kernel
from hearts_agents.networks.card_odds import (
    Odds,
    blank_odds,
    chance_of_none,
    expected_cards,
    lead_odds,
    trick_odds,
    write_odds,
)
from hearts_agents.networks.feature_writer import put_amount, put_choice, put_counts, put_flags
from hearts_agents.networks.game_features import (
    GAME_FEATURES,
    TRICK_FEATURES,
    in_game,
    put_game,
    put_trick_in_game,
)
from hearts_agents.networks.suits_v1 import write_card as write_card_v1
from hearts_agents.networks.suits_v1 import write_suit as write_suit_v1
from hearts_agents.networks.suits_v1 import write_table as write_table_v1
from hearts_agents.seat_facts import own_hand, unseen
from hearts_env.engine import (
    above,
    count,
    helper,
    highest,
    holds,
    inlined,
    lowest,
    play_at,
    received,
    suit_cards,
    suit_of,
)
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Bytes, Ints, Row, Rows

TABLE_FEATURES, SUIT_FEATURES, CARD_FEATURES = 184, 96, 72

_HONOURS, _LOW_CARDS = 0b1111 * at.ALL_TWOS << 9, 0b111111 * at.ALL_TWOS  # jack up, and seven down


def encode(rows: Rows, tables: Bytes, suits: Bytes, cards: Bytes, owners: Ints) -> None:
    _encode(rows, tables, suits, cards, owners, blank_odds())


@kernel
def _encode(rows: Rows, tables: Bytes, suits: Bytes, cards: Bytes, owners: Ints, odds: Odds) -> None:
    filled = 0
    for index in range(len(rows)):
        row = rows[index]
        write_odds(row, odds)
        write_table(row, odds, tables[index])
        for suit in range(4):
            write_suit(row, odds, suit, suits[index, suit])
        legal = row[at.LEGAL]
        while legal:
            write_card(row, odds, lowest(legal), cards[filled])
            owners[filled] = 4 * index + suit_of(lowest(legal))
            filled += 1
            legal &= legal - 1


@inlined
def _waiting(row: Row) -> int:
    return int(3 - (row[at.PLAY_COUNT] & 3))


@inlined
def _put_three(out: Bytes, cursor: int, first: float, second: float, third: float) -> int:
    return put_amount(out, put_amount(out, put_amount(out, cursor, first), second), third)


@inlined
def _put_four(out: Bytes, cursor: int, odds: tuple[float, float, float, float]) -> int:
    stuck, unbeaten, hearts, queen = odds
    return put_amount(out, _put_three(out, cursor, stuck, unbeaten, hearts), 2 * queen)


@inlined
def _losers(mine: int, theirs: int) -> int:
    """Count the tricks lost in running a suit from the top, if the others follow with two cards a round."""
    losers = 0
    while mine and theirs:
        beaten = highest(mine) < highest(theirs)
        losers += beaten
        theirs ^= 1 << (highest(theirs) if beaten else lowest(theirs))
        theirs &= theirs - 1
        mine ^= 1 << highest(mine)
    return losers


@inlined
def _stops(mine: int, theirs: int) -> bool:
    """Say whether the top card has as many guards as there are cards above it."""
    return mine != 0 and count(theirs & above(highest(mine))) < count(mine)


@helper
def write_table(row: Row, odds: Odds, out: Bytes) -> int:
    cursor, me = write_table_v1(row, out), row[at.TURN]
    exits, safest, losers, stoppers = 0.0, 1.0, 0, 0
    for suit in range(4):
        mine, theirs = own_hand(row) & suit_cards(suit), unseen(row) & suit_cards(suit)
        if mine:
            stuck = lead_odds(odds, lowest(mine))[0]
            exits, safest = exits + 1 - stuck, min(safest, stuck)
            losers, stoppers = losers + _losers(mine, theirs), stoppers + _stops(mine, theirs)
    cursor = put_amount(out, cursor, exits / 2)
    cursor = put_amount(out, cursor, safest)
    cursor = put_choice(out, cursor, losers, 3)
    cursor = put_counts(out, cursor, 4, (losers, stoppers, count(row[at.TAKEN + me]) // 4))
    cursor = put_counts(out, cursor, 8, (count(received(row, me) & _LOW_CARDS),))
    cursor = put_counts(out, cursor, 8, (count(received(row, me) & _HONOURS),))
    cursor = put_counts(out, cursor, 4, (count(own_hand(row) & _HONOURS),))
    cursor = put_flags(out, cursor, (_stops(own_hand(row) & at.ALL_HEARTS, unseen(row)),))
    if row[at.TRICK]:
        _put_four(out, cursor, trick_odds(row, odds, row[at.BEST_CARD], _waiting(row)))
    cursor += 4
    spared = _spared_the_queen(row) if holds(unseen(row), at.QUEEN) else 0
    for other in range(3):
        cursor = _put_manner(row, odds, other, spared, out, cursor)
    return put_game(row, out, cursor) if in_game(row) else cursor + GAME_FEATURES


@inlined
def _spared_the_queen(row: Row) -> int:
    """Return a bit for each seat that let a safe chance to drop Q♠ go by, after the first trick."""
    seats, is_safe = 0, False
    for index in range(4, row[at.PLAY_COUNT]):
        seat, card = play_at(row, index)
        is_safe &= index & 3 != 0
        discards = holds(row[at.DISCARDS], card)
        seats |= int(is_safe | discards) << seat
        is_safe |= (card > at.QUEEN) & (not discards)
    return seats


@inlined
def _put_manner(row: Row, odds: Odds, other: int, spared: int, out: Bytes, cursor: int) -> int:
    """Write how another seat has played: as one that shoots, and as one without the queen."""
    seat, queen = row[at.TURN] + other + 1 & 3, unseen(row) & at.QUEEN_BIT
    played = row[at.PLAYED + seat]
    leads, discards = played & row[at.LEADS], played & row[at.DISCARDS]
    cursor = put_amount(out, cursor, 2 * expected_cards(row, odds, other, at.SPADES, queen))
    cursor = put_flags(out, cursor, (holds(spared, seat),))
    cursor = put_counts(out, cursor, 4, (count(row[at.TAKEN + seat]) // 4,))
    return put_counts(out, cursor, 6, (count(leads & _HONOURS), count(discards & _LOW_CARDS)))


@helper
def write_suit(row: Row, odds: Odds, suit: int, out: Bytes) -> int:
    cursor = write_suit_v1(row, suit, out)
    mine, theirs = own_hand(row) & suit_cards(suit), unseen(row) & suit_cards(suit)
    for other in range(3):
        cursor = put_amount(out, cursor, chance_of_none(row, odds, other, suit, theirs))
        cursor = put_amount(out, cursor, expected_cards(row, odds, other, suit, theirs) / 3)
    return _put_holding(odds, mine, theirs, out, cursor)


@inlined
def _put_holding(odds: Odds, mine: int, theirs: int, out: Bytes, cursor: int) -> int:
    """Write how some cards of one suit would fare if led, in ducking and in running the suit."""
    if not mine:
        return cursor + 10
    stuck, _, discards, queen = lead_odds(odds, lowest(mine))
    cursor = _put_three(out, cursor, stuck, discards, 2 * queen)
    stuck, unbeaten, _, queen = lead_odds(odds, highest(mine))
    cursor = _put_three(out, cursor, stuck, unbeaten, 2 * queen)
    cursor = put_flags(out, cursor, (_stops(mine, theirs),))
    losers, forced = _losers(mine, theirs), 0
    while mine and theirs:  # everybody plays low
        third = theirs
        for _ in range(3):
            third, theirs = theirs or third, theirs & theirs - 1
        forced += lowest(mine) > lowest(third)
        mine &= mine - 1
    return put_counts(out, cursor, 8, (losers, forced, count(mine)))


@helper
def write_card(row: Row, odds: Odds, card: int, out: Bytes) -> int:
    cursor, suit = write_card_v1(row, card, out), suit_cards(suit_of(card))
    kept, playing = own_hand(row) & suit & ~(1 << card), row[at.PHASE] == at.PLAYING
    cursor = _put_four(out, cursor, lead_odds(odds, card))
    cursor = _put_holding(odds, kept, unseen(row) & suit, out, cursor)
    cursor = put_flags(out, cursor, (count(kept) == 1, count(kept) == 2))
    tops = playing and (row[at.TRICK] == 0 or holds(above(row[at.BEST_CARD]), card))
    if tops:
        stuck, unbeaten, discards, queen = (
            trick_odds(row, odds, card, _waiting(row)) if row[at.TRICK] else lead_odds(odds, card)
        )
        trick = row[at.TRICK] | 1 << card
        hearts, queen = (
            discards + stuck * count(trick & at.ALL_HEARTS),
            queen + stuck * holds(trick, at.QUEEN),
        )
        _put_four(out, cursor, (stuck, unbeaten, hearts, queen))
    cursor += 4
    if playing and in_game(row):
        return put_trick_in_game(row, card, tops, out, cursor)
    return cursor + TRICK_FEATURES
