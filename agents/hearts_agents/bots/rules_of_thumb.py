"""The `low` and `heuristic` baselines. The heuristic gives each legal card an appeal, and plays the best."""

from hearts_agents.compiler import kernel
from hearts_agents.seat_facts import (
    all_penalty_taken,
    can_shoot,
    followers,
    live_jack,
    own_hand,
    unseen,
)
from hearts_env.engine import (
    above,
    below,
    count,
    hand_size,
    helper,
    holds,
    inlined,
    jack_bonus,
    lowest,
    penalty,
    suit_cards,
    suit_of,
)
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Floats, Ints, Row, Rows

_ALWAYS, _NEVER = 100.0, -100.0


@kernel
def low_cards(rows: Rows, cards: Ints) -> None:
    """Play the lowest legal rank; pass the highest, which keeps the low ones."""
    for index in range(len(rows)):
        legal, passing = rows[index, at.LEGAL], rows[index, at.PHASE] == at.PASSING
        best = lowest(legal)
        while legal:
            card = lowest(legal)
            if card % 13 >= best % 13 if passing else card % 13 < best % 13:
                best = card
            legal &= legal - 1
        cards[index] = best


@kernel
def heuristic_cards(rows: Rows, cards: Ints) -> None:
    for index in range(len(rows)):
        legal, most = rows[index, at.LEGAL], -1e9
        while legal:
            appeal = _appeal(rows[index], lowest(legal))
            if appeal > most:
                most, cards[index] = appeal, lowest(legal)
            legal &= legal - 1


@kernel
def heuristic_appeals(rows: Rows, appeals: Floats) -> None:
    filled = 0
    for index in range(len(rows)):
        legal = rows[index, at.LEGAL]
        while legal:
            appeals[filled] = _appeal(rows[index], lowest(legal))
            filled += 1
            legal &= legal - 1


@inlined
def _appeal(row: Row, card: int) -> float:
    if row[at.PHASE] == at.PASSING:
        return _to_pass(row, card)
    if row[at.TRICK] == 0:
        return _to_lead(row, card)
    return _to_follow(row, card) if suit_of(card) == suit_of(row[at.BEST_CARD]) else _to_discard(row, card)


@helper
def _height(row: Row, card: int) -> float:
    """Return the share of the others' cards in this suit that the card beats; 0 if they have none."""
    theirs = unseen(row) & suit_cards(suit_of(card))
    return count(theirs & below(card)) / max(count(theirs), 1)


@helper
def _burden(row: Row, card: int) -> float:
    """Return how glad one is to lose a card: high, without low ones beside it, or nearly making a void."""
    mine = own_hand(row) & suit_cards(suit_of(card))
    if (below(card) | 1 << card) & live_jack(row):
        return -1.0 - holds(live_jack(row), card)
    exposure = _height(row, lowest(mine))
    return _height(row, card) * (1 + exposure) - 0.15 * count(mine & below(card)) + 0.3 / count(mine)


@inlined
def _moon_threat(row: Row) -> int:
    """Return the other seat that has taken every point so far, once those are enough to worry about."""
    taken = row[at.GONE] ^ row[at.TRICK]
    if 3 * count(taken & at.PENALTY_CARDS) >= hand_size(row) and all_penalty_taken(row) > 0:
        for place in range(1, 4):
            if can_shoot(row, row[at.TURN] + place & 3):
                return int(row[at.TURN] + place & 3)
    return at.NOBODY


@helper
def _to_pass(row: Row, card: int) -> float:
    mine, suit = own_hand(row), suit_of(card)
    if suit == at.SPADES:
        short_of_guards = 13 * count(mine & below(at.QUEEN)) < 3.5 * hand_size(row)
        return _ALWAYS + (card == at.QUEEN) if card >= at.QUEEN and short_of_guards else -1.0
    passes_left = 3 - count(row[at.PASSED + row[at.TURN]])
    makes_void = suit != at.HEARTS and count(mine & suit_cards(suit)) <= passes_left
    return _burden(row, card) + 0.5 * makes_void + 0.1 * (suit == at.HEARTS)


@helper
def _to_lead(row: Row, card: int) -> float:
    mine, theirs, suit = own_hand(row), unseen(row), suit_of(card)
    queen_out = holds(theirs, at.QUEEN)
    if card == at.QUEEN or (card > at.QUEEN and queen_out):
        return _NEVER
    if holds(live_jack(row), card):
        return _NEVER / 2 if theirs & above(card) else _ALWAYS
    rivals, others = followers(row, suit), count(theirs & suit_cards(suit))
    if suit == at.SPADES and queen_out and mine & above(at.QUEEN) == 0:
        return 2.0 + _height(row, card) * (rivals == 3)  # flush the queen
    if others == 0 or rivals == 0:
        return -10.0
    spends_guard = suit == at.SPADES and (queen_out or holds(mine, at.QUEEN))
    length = count(mine & suit_cards(suit))
    if suit < at.HEARTS and rivals == 3 and others >= 8:
        return 0.5 - 0.15 * length + 0.2 * _height(row, card)  # an early round is safe: shorten the suit
    return -_height(row, card) * (1 + 0.5 * (3 - rivals)) - 0.6 * spends_guard - 0.04 * length


@helper
def _to_follow(row: Row, card: int) -> float:
    best, suit, rank = row[at.BEST_CARD], suit_of(card), card % 13 / 13
    waiting, rivals = 3 - (row[at.PLAY_COUNT] & 3), followers(row, suit)
    takes = card > best and (rivals == 0 or unseen(row) & above(card) == 0)
    cost = penalty(row, row[at.TRICK]) + jack_bonus(row, row[at.TRICK] | 1 << card)
    if card == at.QUEEN:
        return _ALWAYS if best > card else _NEVER
    if holds(live_jack(row), card):
        return _ALWAYS if takes and cost < 0 else _NEVER
    if card < best:
        return 1 + rank  # duck just under the winning card
    if card > at.QUEEN and holds(unseen(row), at.QUEEN) and waiting:
        return _NEVER / 2
    if cost < 0 or (0 < cost < 7 and _moon_threat(row) == row[at.BEST_SEAT]):
        return 4 + rank
    nobody_discards = rivals == waiting and count(unseen(row) & suit_cards(suit)) >= 2 * waiting + 3
    if cost == 0 and suit != at.HEARTS and (waiting == 0 or row[at.PLAY_COUNT] < 4 or nobody_discards):
        keeps_exit = _height(row, lowest(own_hand(row))) < 0.3 or row[at.PLAY_COUNT] < 16
        return (2 if keeps_exit else 0) + rank  # a free trick: spend a high card
    return rank - 1 if takes and waiting == 0 else -rank


@helper
def _to_discard(row: Row, card: int) -> float:
    suit, threat = suit_of(card), _moon_threat(row)
    if card == at.QUEEN:
        return _ALWAYS
    if suit == at.SPADES and not holds(row[at.GONE], at.QUEEN):
        return 10.0 if card > at.QUEEN else -1.0
    if suit == at.HEARTS and threat != at.NOBODY:
        return -_height(row, card) if threat == row[at.BEST_SEAT] else 20 + _height(row, card)
    return _burden(row, card) + 0.35 * (suit == at.HEARTS)
