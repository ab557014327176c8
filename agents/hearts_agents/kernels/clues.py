"""The belief network's inputs: how each seat's plays would look if it held each hidden card."""

from hearts_agents.kernels import kernel
from hearts_agents.kernels.features import live_jack, own_hand, unseen, write_suit, write_table
from hearts_agents.kernels.worlds import rewind, write_possible
from hearts_agents.kernels.writing import ONE, put_amount, put_choice, put_counts, put_flags
from hearts_env.kernels import layout as at
from hearts_env.kernels.bits import above, below, count, holds, lowest, suit_cards, suit_of
from hearts_env.kernels.compiler import helper, inlined
from hearts_env.kernels.facts import giver, play_at, received
from hearts_env.kernels.layout import Bytes, Ints, Row, Rows
from hearts_env.kernels.moves import legal_plays, move

ENCODING = "clues-v1"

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
    SEAT_CLUES,
) = range(21)
CLUE_FEATURES = 3 * SEAT_CLUES + 20

_EVERY_TWO = sum(1 << 13 * suit for suit in range(4))


@kernel
def encode_clues(
    rows: Rows, tables: Bytes, suits: Bytes, cards: Bytes, owners: Ints, scratch: Row, possible: Ints
) -> None:
    """Fill zeroed arrays as the policy's encoder does, but with a row of `cards` for each unseen card."""
    filled = 0
    for index in range(len(rows)):
        row, rest = rows[index], unseen(rows[index])
        write_table(row, tables[index])
        for suit in range(4):
            write_suit(row, suit, suits[index, suit])
        clues = cards[filled : filled + count(rest)]
        _write_clues(row, scratch, possible, clues)
        while rest:
            write_identity(row, lowest(rest), cards[filled])
            owners[filled] = 4 * index + suit_of(lowest(rest))
            filled += 1
            rest &= rest - 1


@helper
def write_identity(row: Row, card: int, out: Bytes) -> int:
    mine, theirs, suit = own_hand(row), unseen(row), suit_of(card)
    lower, higher = count(theirs & below(card)), count(theirs & above(card))
    cursor = put_choice(out, 3 * SEAT_CLUES, max(suit - 1, 0), 3)
    cursor = put_choice(out, cursor, lower, 3)
    cursor = put_choice(out, cursor, higher, 3)
    cursor = put_counts(out, cursor, 4, (lower, higher, count(mine & below(card)), count(mine & above(card))))
    cursor = put_amount(out, cursor, (card - 13 * suit) / 12)
    queen, jack = at.QUEEN_BIT & ~row[at.GONE], live_jack(row)
    cursor = put_flags(out, cursor, (card == at.QUEEN, below(card) & queen != 0, above(card) & queen != 0))
    return put_flags(out, cursor, (holds(jack, card), below(card) & jack != 0, card == 0))


@helper
def _write_clues(row: Row, table: Row, possible: Ints, clues: Bytes) -> None:
    me = row[at.TURN]
    write_possible(row, table, possible)
    for place in range(1, 4):
        _note(row, clues, me + place & 3, POSSIBLE, possible[me + place & 3])
    passer, got = giver(row, me), received(row, me)
    while got:
        card, suspects = lowest(got), possible[passer]
        _note(row, clues, passer, PASSED_LOWER_IN_SUIT, suspects & above(card))
        _note(row, clues, passer, PASSED_HIGHER_IN_SUIT, suspects & below(card))
        _note(row, clues, passer, PASSED_LOWER_RANK, suspects & _higher_ranks(card))
        got &= got - 1
    rewind(row, table)
    for index in range(row[at.PLAY_COUNT]):
        seat, card = play_at(row, index)
        if possible[seat]:
            _note_play(
                row, clues, table, card, legal_plays(table, possible[seat] | 1 << card) & possible[seat]
            )
        move(table, card)


@helper
def _note_play(row: Row, clues: Bytes, table: Row, card: int, others: int) -> None:
    """Note how `card` compares with the hidden cards that could have been played in its place."""
    seat, best, suit = table[at.TURN], table[at.BEST_CARD], suit_cards(suit_of(card))
    higher, lower = others & above(card), others & below(card)
    if table[at.TRICK] == 0:
        _note(row, clues, seat, LED_LOWER, higher)
        _note(row, clues, seat, LED_HIGHER, lower)
        _note(row, clues, seat, LED_OTHER_SUIT, others & ~suit)
    elif not holds(suit, best):
        _note(row, clues, seat, SHED_LOWER_IN_SUIT, higher)
        _note(row, clues, seat, SHED_HIGHER_IN_SUIT, lower)
        _note(row, clues, seat, SHED_LOWER_RANK, others & ~suit & _higher_ranks(card))
        _note(row, clues, seat, SHED_HIGHER_RANK, others & ~suit & ~_higher_ranks(card))
        _note(row, clues, seat, SHED_NO_POINT, others * (not holds(at.PENALTY_CARDS, card)))
    else:
        safe = table[at.PLAY_COUNT] & 3 == 3 or (table[at.PLAY_COUNT] < 16 and suit_of(card) < at.HEARTS)
        risky = table[at.TRICK] & at.PENALTY_CARDS != 0 or not safe
        if card < best:
            _note(row, clues, seat, DUCKED_LOWER, higher & below(best))
            _note(row, clues, seat, DUCKED_HIGHER, lower)
            _note(row, clues, seat, DECLINED_CLEAN_TRICK + risky, higher & above(best))
        else:
            _note(row, clues, seat, TOPPED_CLEAN_TRICK + risky, lower & below(best))
            _note(row, clues, seat, TOPPED_LOWER, higher)
            _note(row, clues, seat, TOPPED_HIGHER, lower & above(best))


@helper
def _note(row: Row, clues: Bytes, seat: int, clue: int, cards: int) -> None:
    hidden, column = unseen(row), SEAT_CLUES * (seat - row[at.TURN] - 1 & 3) + clue
    while cards:
        clues[count(hidden & (cards & -cards) - 1), column] += ONE // 2  # thirteen plays fit in an int8
        cards &= cards - 1


@inlined
def _higher_ranks(card: int) -> int:
    return (above(card) >> 13 * suit_of(card)) * _EVERY_TWO
