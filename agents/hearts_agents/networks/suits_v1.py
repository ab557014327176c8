"""The inputs of our networks: one vector for the table, one a suit and one a legal card.

Exported policies name this encoding, so a change in meaning needs a new name and a new module.
Everything is read as the seat to act sees it. Seats are counted from that seat, and ranks among the
cards still in play, so that alike positions look alike.
"""

from hearts_agents.compiler import kernel
from hearts_agents.networks.feature_writer import (
    close_up,
    put_amount,
    put_bits,
    put_choice,
    put_counts,
    put_flags,
)
from hearts_agents.seat_facts import (
    all_penalty_taken,
    can_shoot,
    followers,
    given,
    live_jack,
    own_hand,
    unseen,
)
from hearts_agents.value.payoff import urgency, win_chance
from hearts_agents.value.standings import standing
from hearts_env.engine import (
    above,
    below,
    count,
    deck,
    ending_total,
    hand_size,
    hearts_broken,
    helper,
    highest,
    holds,
    inlined,
    is_void,
    lowest,
    lowest_club,
    option,
    penalty,
    received,
    receiver,
    suit_cards,
    suit_of,
)
from hearts_env.engine import layout as at
from hearts_env.engine.layout import Bytes, Ints, Row, Rows

TABLE_FEATURES, SUIT_FEATURES, CARD_FEATURES = 96, 80, 48
OPTION_BITS = (1 << 14) - 1  # twelve are shown as they are, and the last two only through the standings


@kernel
def encode(rows: Rows, tables: Bytes, suits: Bytes, cards: Bytes, owners: Ints) -> None:
    """Fill zeroed arrays. A legal card's owner is `4 * row + suit`."""
    filled = 0
    for index in range(len(rows)):
        row = rows[index]
        write_table(row, tables[index])
        for suit in range(4):
            write_suit(row, suit, suits[index, suit])
        legal = row[at.LEGAL]
        while legal:
            write_card(row, lowest(legal), cards[filled])
            owners[filled] = 4 * index + suit_of(lowest(legal))
            filled += 1
            legal &= legal - 1


@helper
def write_table(row: Row, out: Bytes) -> int:
    me, plays, passing = row[at.TURN], row[at.PLAY_COUNT], row[at.PHASE] == at.PASSING
    tricks_left, taken = hand_size(row) - (plays >> 2), all_penalty_taken(row)
    cursor = put_choice(out, 0, count(row[at.PASSED + me]) if passing else 3 + (plays & 3), 7)
    cursor = put_choice(out, cursor, row[at.PASS_OFFSET], 4)
    cursor = put_counts(out, cursor, 2, (tricks_left, count(at.ALL_HEARTS & deck(row) & ~row[at.GONE])))
    cursor = put_flags(out, cursor, (plays < 4, tricks_left <= 3, hearts_broken(row), taken == 0))
    cursor = _put_whereabouts(row, at.QUEEN, out, cursor)
    cursor = _put_whereabouts(row, at.JACK, out, cursor) if option(row, at.JACK_COUNTS) else cursor + 6
    cursor = _put_trick(row, out, cursor) if row[at.TRICK] else cursor + 13
    cursor = put_bits(out, cursor, (row[at.OPTIONS] ^ at.QUEEN_FORCED) & ~_SCORE_OPTIONS, 12)
    opener = row[at.DEALER] + 1 - me & 3
    cursor = put_choice(out, cursor, opener if passing and option(row, at.LEFT_OF_DEALER_OPENS) else 4, 4)
    for place in range(4):
        seat = me + place & 3
        threat = can_shoot(row, seat) and taken > 0
        trickless = option(row, at.NO_TRICK_BONUS) and row[at.TAKEN + seat] == 0
        cursor = put_flags(out, cursor, (threat, trickless))
        cursor = put_counts(out, cursor, 3, (threat * count(row[at.TAKEN + seat] & at.ALL_HEARTS),))
        cursor = put_amount(out, cursor, penalty(row, row[at.TAKEN + seat]) / hand_size(row))
    return _put_standings(row, out, cursor) if urgency(row) > 0 else cursor + 22


# These options matter only through the totals, so they are shown with the standings.
_SCORE_OPTIONS = at.MOON_SUBTRACTS | at.MOON_CONDITIONAL


@inlined
def _put_whereabouts(row: Row, card: int, out: Bytes, cursor: int) -> int:
    if holds(given(row), card):
        return put_choice(out, cursor, row[at.PASS_OFFSET], 6)
    if holds(row[at.GONE], card):
        return put_choice(out, cursor, 4 if holds(row[at.TRICK], card) else 6, 6)
    return put_choice(out, cursor, 0 if holds(own_hand(row), card) else 5, 6)


@inlined
def _put_trick(row: Row, out: Bytes, cursor: int) -> int:
    best, winner = row[at.BEST_CARD], row[at.BEST_SEAT]
    higher, lower = count(unseen(row) & above(best)), count(unseen(row) & below(best))
    rivals = followers(row, suit_of(best))
    cursor = put_choice(out, cursor, (winner - row[at.TURN] & 3) - 1, 3)
    cursor = put_choice(out, cursor, max(suit_of(best) - 1, 0), 3)
    cursor = put_counts(out, cursor, 4, (higher, lower))
    cursor = put_counts(out, cursor, 8, (count(row[at.TRICK] & at.ALL_HEARTS), rivals))
    feeds_moon = can_shoot(row, winner) and all_penalty_taken(row) > 0
    must_follow = own_hand(row) & suit_cards(suit_of(best)) != 0
    return put_flags(out, cursor, (higher == 0 or rivals == 0, feeds_moon, must_follow))


@helper
def _put_standings(row: Row, out: Bytes, cursor: int) -> int:
    me, queen = row[at.TURN], hand_size(row)
    least = min(standing(row, 0), standing(row, 1), standing(row, 2), standing(row, 3))
    cursor = put_amount(out, cursor, urgency(row))
    cursor = put_amount(out, cursor, option(row, at.MOON_SUBTRACTS) + option(row, at.MOON_CONDITIONAL) / 2)
    for place in range(4):
        seat = me + place & 3
        room = ending_total(row) - standing(row, seat)
        cursor = put_amount(out, cursor, min(max(1.5 - room / (2 * queen), 0.0), 1.5))
        cursor = put_amount(out, cursor, max(1 - (standing(row, seat) - least) / (2 * queen), 0.0))
        cursor = put_amount(out, cursor, 2 * win_chance(row, seat))
        cursor = put_flags(out, cursor, (room <= 0, room <= queen))
    return cursor


@helper
def write_suit(row: Row, suit: int, out: Bytes) -> int:
    me, cards = row[at.TURN], suit_cards(suit)
    mine, theirs, gave = own_hand(row) & cards, unseen(row) & cards, given(row) & cards
    live, got = mine | theirs, received(row, me) & cards
    closed = close_up(mine, live)
    cursor = put_choice(out, 0, max(suit - 1, 0), 3)  # clubs and diamonds look alike
    cursor = put_bits(out, cursor, closed, 13)
    cursor = put_bits(out, cursor, (1 << count(live)) - 1 ^ closed, 10)
    cursor = put_bits(out, cursor, closed << 5 >> count(live), 5)  # the five highest
    cursor = put_choice(out, cursor, count(mine), 5)
    cursor = put_counts(out, cursor, 3, (count(mine), count(theirs), _sure_winners(mine, theirs)))
    cursor = put_counts(out, cursor, 8, (count(gave), count(got), _safe_cards(mine, theirs)))
    cursor = put_amount(out, cursor, count(gave & above(highest(mine))) / 2 if mine else 0.0)
    cursor = put_amount(out, cursor, (lowest(got) - 13 * suit) / 12 if got else 0.0)
    rest = mine
    for _ in range(3):
        cursor = put_counts(out, cursor, 5, (count(theirs & below(lowest(rest))) if rest else 0,))
        rest &= rest - 1
    cursor = put_counts(out, cursor, 5, (count(theirs & above(highest(mine))) if mine else 0,))
    special = cards & (at.QUEEN_BIT & ~row[at.GONE] | live_jack(row))
    cursor = put_counts(out, cursor, 4, (count(mine & special - 1) * (special != 0),))
    cursor = put_counts(out, cursor, 8, (count(mine & -2 * special),))
    led = row[at.TRICK] != 0 and suit_of(row[at.BEST_CARD]) == suit
    opens = row[at.PLAY_COUNT] == 0 and suit == at.CLUBS and not option(row, at.LEFT_OF_DEALER_OPENS)
    cursor = put_flags(out, cursor, (led, opens, theirs == 0, row[at.LEADS] & cards == 0))
    cursor = put_flags(out, cursor, (mine & special != 0, theirs & special != 0))
    for place in range(1, 4):
        cursor = _put_signs(row, me + place & 3, suit, out, cursor)
    return cursor


@inlined
def _sure_winners(mine: int, theirs: int) -> int:
    return count(mine >> highest(theirs)) if theirs else count(mine)


@inlined
def _safe_cards(mine: int, theirs: int) -> int:
    return count(mine & (theirs & -theirs) - 1) if theirs else 0


@inlined
def _put_signs(row: Row, seat: int, suit: int, out: Bytes, cursor: int) -> int:
    """Write what another seat's plays in one suit say of its cards there."""
    played, theirs = row[at.PLAYED + seat] & suit_cards(suit), unseen(row) & suit_cards(suit)
    ducks, discards = played & row[at.DUCKS], played & row[at.DISCARDS]
    known = count(given(row) & suit_cards(suit)) * (seat == receiver(row, row[at.TURN]))
    cursor = put_flags(out, cursor, (is_void(row, seat, suit),))
    cursor = put_counts(
        out, cursor, 6, (count(played), count(played & row[at.LEADS]), count(discards), known)
    )
    under_lowest = count(theirs & below(lowest(played))) if played else 0
    over_duck = count(theirs & above(lowest(ducks))) if ducks else 0
    over_discard = count(theirs & above(highest(discards))) if discards else 0
    return put_counts(out, cursor, 3, (under_lowest, over_duck, over_discard))


@helper
def write_card(row: Row, card: int, out: Bytes) -> int:
    me, mine, theirs, suit = row[at.TURN], own_hand(row), unseen(row), suit_of(card)
    lower, higher = count(theirs & below(card)), count(theirs & above(card))
    my_lower, my_higher = mine & below(card), mine & above(card)
    cursor = put_choice(out, 0, max(suit - 1, 0), 3)
    cursor = put_choice(out, cursor, lower, 4)
    cursor = put_choice(out, cursor, higher, 3)
    cursor = put_counts(out, cursor, 3, (lower, higher))
    cursor = put_amount(out, cursor, (card - 13 * suit) / 12)
    cursor = put_amount(out, cursor, lower / max(lower + higher, 1))
    cursor = put_counts(out, cursor, 6, (count(my_lower), count(my_higher)))
    gap_down = count(theirs & below(card) & above(highest(my_lower))) if my_lower else 0
    gap_up = count(theirs & above(card) & below(lowest(my_higher))) if my_higher else 0
    cursor = put_counts(out, cursor, 4, (gap_down, gap_up))
    cursor = put_counts(out, cursor, 12, (count(given(row) & below(card)), count(given(row) & above(card))))
    cursor = put_flags(out, cursor, (my_lower == 0, my_higher == 0, my_lower | my_higher == 0))
    queen, jack = at.QUEEN_BIT & ~row[at.GONE], live_jack(row)
    cursor = put_flags(out, cursor, (card == at.QUEEN, below(card) & queen != 0, above(card) & queen != 0))
    cursor = put_flags(out, cursor, (holds(jack, card), below(card) & jack != 0, above(card) & jack != 0))
    passing = row[at.PHASE] == at.PASSING
    opens = passing and card == lowest_club(row) and not option(row, at.LEFT_OF_DEALER_OPENS)
    cursor = put_flags(out, cursor, (opens, holds(received(row, me), card), lower + higher == 0))
    return cursor + 16 if passing else _put_outcome(row, card, higher, out, cursor)


@inlined
def _put_outcome(row: Row, card: int, higher: int, out: Bytes, cursor: int) -> int:
    """Write what the card would do to the open trick."""
    leads, trick = row[at.TRICK] == 0, row[at.TRICK] | 1 << card
    follows = not leads and suit_of(card) == suit_of(row[at.BEST_CARD])
    tops = leads or (follows and card > row[at.BEST_CARD])
    rivals = followers(row, suit_of(card))
    takes = tops and (higher == 0 or rivals == 0)
    discarders = 3 - (row[at.PLAY_COUNT] & 3) - rivals
    queen_out = holds(unseen(row), at.QUEEN) and row[at.PLAY_COUNT] & 3 != 3
    best_duck = follows and not tops and own_hand(row) & above(card) & below(row[at.BEST_CARD]) == 0
    cursor = put_flags(out, cursor, (leads, not (leads or follows), follows and not tops, best_duck))
    cursor = put_flags(out, cursor, (follows and tops, takes, tops and queen_out))
    cursor = put_counts(out, cursor, 8, (tops * rivals, tops * discarders))
    hearts, with_queen = count(trick & at.ALL_HEARTS), holds(trick, at.QUEEN)
    with_jack = holds(trick, at.JACK) and option(row, at.JACK_COUNTS)
    cursor = put_counts(out, cursor, 8, (tops * hearts,))
    cursor = put_flags(out, cursor, (tops and with_queen, not tops and with_queen, tops and with_jack))
    points, threat = penalty(row, trick) > 0, all_penalty_taken(row) > 0
    mine_to_shoot = can_shoot(row, row[at.TURN])
    feeds = points and threat and not tops and can_shoot(row, row[at.BEST_SEAT])
    return put_flags(out, cursor, (feeds, points and tops and mine_to_shoot, threat and mine_to_shoot))
