"""What a seat can deduce for certain, by counting cards."""

import functools
from collections.abc import Iterable, Sequence

from hearts_env import Rules, View
from hearts_env.cards import HEARTS, JACK, QUEEN, Card, from_bitboard
from hearts_env.position.holders import possible_cards
from hearts_env.position.public import Play, Position
from hearts_env.position.set_up import deck_of


def deck(rules: Rules) -> list[Card]:
    return list(from_bitboard(deck_of(rules)))


def cards_held(position: Position) -> list[int]:
    """Return how many cards each seat has. Those chosen for a pass count until they change hands."""
    size, played = len(deck(position.rules)) // 4, [play.seat for play in position.plays]
    return [size - played.count(seat) for seat in range(4)]


def unseen(view: View) -> set[Card]:
    """Return the cards that the other seats still hold."""
    return set(deck(view.rules)) - set(view.hand) - {card for _, card in view.plays}


def known_voids(view: View) -> list[tuple[int, ...]]:
    """Return, by seat, the suits that another seat cannot hold though some of their cards are still out."""
    if view.passing:
        return [()] * 4
    suits = sorted({card // 13 for card in unseen(view)})
    held = [{card // 13 for card in cards} for cards in possible_cards(view)]
    return [
        tuple(suit for suit in suits if suit not in held[seat]) if seat != view.seat and held[seat] else ()
        for seat in range(4)
    ]


def winning_play(trick: Sequence[Play]) -> Play:
    """Return the play that takes a trick, as far as it has gone."""
    return max((play for play in trick if play.card // 13 == trick[0].card // 13), key=lambda play: play.card)


def sole_taker(position: Position) -> int | None:
    """Return the seat that has taken hearts or Q♠, if only one has."""
    takers = [seat for seat, cards in enumerate(position.taken) if point_cards(cards)]
    return takers[0] if len(takers) == 1 else None


def point_cards(cards: Iterable[Card], rules: Rules | None = None) -> list[Card]:
    """Return the hearts and Q♠ and, given rules under which it scores, J♦."""
    special = (QUEEN, JACK) if rules and rules.jack_of_diamonds else (QUEEN,)
    return sorted(card for card in cards if card // 13 == HEARTS or card in special)


@functools.lru_cache(maxsize=8)  # every repaint asks
def sure_taker(view: View) -> int | None:
    """Return the seat that takes every trick left however anyone plays, if the viewer can tell."""
    if view.passing or view.hand_over:
        return None
    possible, trick = possible_cards(view), view.trick
    seat = _sure_of_trick(view, possible) if trick else view.turn
    if seat is None:
        return None
    theirs = {card for other in range(4) if other != seat for card in possible[other]}
    beaten = any(card < other and card // 13 == other // 13 for card in possible[seat] for other in theirs)
    return None if beaten else seat


def is_decided(view: View) -> bool:
    """Say whether the viewer can tell that the hand's score is the same however the rest is played."""
    return view.settled or sure_taker(view) is not None


def _sure_of_trick(view: View, possible: list[set[Card]]) -> int | None:
    seat, card = winning_play(view.trick)
    waiting = [(view.turn + place) % 4 for place in range(4 - len(view.trick))]
    if view.legal and view.legal[0] // 13 == card // 13 and view.legal[0] > card:
        seat, card = waiting.pop(0), view.legal[0]
    rivals = (other for waiter in waiting for other in possible[waiter])
    return None if any(other > card and other // 13 == card // 13 for other in rivals) else seat
