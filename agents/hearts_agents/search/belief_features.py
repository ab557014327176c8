"""The belief network's inputs: how each seat's plays would look if it held each hidden card."""

from hearts_agents.compiler import kernel
from hearts_agents.networks.feature_writer import ONE, put_amount, put_choice, put_counts, put_flags
from hearts_agents.networks.suits_v1 import write_suit, write_table
from hearts_agents.seat_facts import live_jack, own_hand, unseen
from hearts_env.engine import (
    above,
    below,
    count,
    giver,
    helper,
    holds,
    inlined,
    legal_plays,
    lowest,
    move,
    play_at,
    received,
    rewind,
    suit_cards,
    suit_of,
    write_possible,
)
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Bytes, Ints, Row, Rows

# What a seat holding the hidden card would have done. Most are counts over its plays.
(
    POSSIBLE,
    DUCKED_LOWER,
    DUCKED_HIGHER,
    DECLINED_CLEAN_TRICK,
    DECLINED_RISKY_TRICK,
    TOPPED_CLEAN_TRICK,
    TOPPED_RISKY_TRICK,
    TOPPED_LOWER,
    TOPPED_HIGHER,
    LED_LOWER,
    LED_HIGHER,
    LED_OTHER_SUIT,
    SHED_LOWER_IN_SUIT,
    SHED_HIGHER_IN_SUIT,
    SHED_LOWER_RANK,
    SHED_HIGHER_RANK,
    SHED_NO_POINT,
    PASSED_LOWER_IN_SUIT,
    PASSED_HIGHER_IN_SUIT,
    PASSED_LOWER_RANK,
    SEAT_FEATURES,
) = range(21)
BELIEF_FEATURES = 3 * SEAT_FEATURES + 20


@kernel
def encode_belief_features(
    rows: Rows, tables: Bytes, suits: Bytes, cards: Bytes, owners: Ints, scratch: Row, possible: Ints
) -> None:
    """Fill zeroed arrays as the policy's encoder does, but with a row of `cards` for each unseen card."""
    filled = 0
    for index in range(len(rows)):
        row, rest = rows[index], unseen(rows[index])
        write_table(row, tables[index])
        for suit in range(4):
            write_suit(row, suit, suits[index, suit])
        evidence = cards[filled : filled + count(rest)]
        _write_evidence(row, scratch, possible, evidence)
        while rest:
            write_identity(row, lowest(rest), cards[filled])
            owners[filled] = 4 * index + suit_of(lowest(rest))
            filled += 1
            rest &= rest - 1


@helper
def write_identity(row: Row, card: int, out: Bytes) -> int:
    mine, theirs, suit = own_hand(row), unseen(row), suit_of(card)
    lower, higher = count(theirs & below(card)), count(theirs & above(card))
    cursor = put_choice(out, 3 * SEAT_FEATURES, max(suit - 1, 0), 3)
    cursor = put_choice(out, cursor, lower, 3)
    cursor = put_choice(out, cursor, higher, 3)
    cursor = put_counts(out, cursor, 4, (lower, higher, count(mine & below(card)), count(mine & above(card))))
    cursor = put_amount(out, cursor, (card - 13 * suit) / 12)
    queen, jack = at.QUEEN_BIT & ~row[at.GONE], live_jack(row)
    cursor = put_flags(out, cursor, (card == at.QUEEN, below(card) & queen != 0, above(card) & queen != 0))
    return put_flags(out, cursor, (holds(jack, card), below(card) & jack != 0, card == 0))


@helper
def _write_evidence(row: Row, table: Row, possible: Ints, evidence: Bytes) -> None:
    me = row[at.TURN]
    write_possible(row, table, possible)
    for place in range(1, 4):
        _note(row, evidence, me + place & 3, POSSIBLE, possible[me + place & 3])
    passer, got = giver(row, me), received(row, me)
    while got:
        card, suspects = lowest(got), possible[passer]
        _note(row, evidence, passer, PASSED_LOWER_IN_SUIT, suspects & above(card))
        _note(row, evidence, passer, PASSED_HIGHER_IN_SUIT, suspects & below(card))
        _note(row, evidence, passer, PASSED_LOWER_RANK, suspects & _higher_ranks(card))
        got &= got - 1
    rewind(row, table)
    for index in range(row[at.PLAY_COUNT]):
        seat, card = play_at(row, index)
        if possible[seat]:
            _note_play(
                row, evidence, table, card, legal_plays(table, possible[seat] | 1 << card) & possible[seat]
            )
        move(table, card)


@helper
def _note_play(row: Row, evidence: Bytes, table: Row, card: int, others: int) -> None:
    """Note how `card` compares with the hidden cards that could have been played in its place."""
    seat, best, suit = table[at.TURN], table[at.BEST_CARD], suit_cards(suit_of(card))
    higher, lower = others & above(card), others & below(card)
    if table[at.TRICK] == 0:
        _note(row, evidence, seat, LED_LOWER, higher)
        _note(row, evidence, seat, LED_HIGHER, lower)
        _note(row, evidence, seat, LED_OTHER_SUIT, others & ~suit)
    elif not holds(suit, best):
        _note(row, evidence, seat, SHED_LOWER_IN_SUIT, higher)
        _note(row, evidence, seat, SHED_HIGHER_IN_SUIT, lower)
        _note(row, evidence, seat, SHED_LOWER_RANK, others & ~suit & _higher_ranks(card))
        _note(row, evidence, seat, SHED_HIGHER_RANK, others & ~suit & ~_higher_ranks(card))
        _note(row, evidence, seat, SHED_NO_POINT, 0 if holds(at.PENALTY_CARDS, card) else others)
    else:
        safe = table[at.PLAY_COUNT] & 3 == 3 or (table[at.PLAY_COUNT] < 16 and suit_of(card) < at.HEARTS)
        risky = table[at.TRICK] & at.PENALTY_CARDS != 0 or not safe
        if card < best:
            _note(row, evidence, seat, DUCKED_LOWER, higher & below(best))
            _note(row, evidence, seat, DUCKED_HIGHER, lower)
            _note(row, evidence, seat, DECLINED_CLEAN_TRICK + risky, higher & above(best))
        else:
            _note(row, evidence, seat, TOPPED_CLEAN_TRICK + risky, lower & below(best))
            _note(row, evidence, seat, TOPPED_LOWER, higher)
            _note(row, evidence, seat, TOPPED_HIGHER, lower & above(best))


@helper
def _note(row: Row, evidence: Bytes, seat: int, feature: int, cards: int) -> None:
    hidden, column = unseen(row), SEAT_FEATURES * (seat - row[at.TURN] - 1 & 3) + feature
    while cards:
        evidence[count(hidden & (cards & -cards) - 1), column] += ONE // 2  # thirteen plays fit in an int8
        cards &= cards - 1


@inlined
def _higher_ranks(card: int) -> int:
    return (above(card) >> 13 * suit_of(card)) * at.ALL_TWOS
