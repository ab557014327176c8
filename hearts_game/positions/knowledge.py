"""What the player can deduce for certain, by counting cards."""

import functools

from hearts_env import Rules, View
from hearts_env.cards import Card
from hearts_env.position.public import Play, Position


def deck(rules: Rules) -> list[Card]:
    return [card for card in range(52) if rules.deck != "small" or card % 13 >= 6]


def cards_held(position: Position) -> list[int]:
    """Return how many cards each seat has. Those chosen for a pass count until they change hands."""
    return [
        len(deck(position.rules)) // 4 - sum(play.seat == seat for play in position.plays)
        for seat in range(4)
    ]


def unseen(view: View) -> set[Card]:
    """Return the cards that the other seats still hold."""
    return set(deck(view.rules)) - set(view.hand) - {card for _, card in view.plays}


def shown_voids(view: View) -> set[tuple[int, int]]:
    """Return `(seat, suit)` for each suit that a seat has failed to follow."""
    plays = view.plays
    led = (plays[index - index % 4].card // 13 for index in range(len(plays)))
    return {(seat, suit) for (seat, card), suit in zip(plays, led, strict=True) if card // 13 != suit}


def winning_play(trick: tuple[Play, ...]) -> Play:
    return max((play for play in trick if play.card // 13 == trick[0].card // 13), key=lambda play: play.card)


def possible_cards(view: View) -> list[set[Card]]:
    """Return the cards that each seat may hold, once the pass is over."""
    voids, out = shown_voids(view), unseen(view)
    receiver = (view.seat + view.pass_offset) % 4
    possible = [
        {
            card
            for card in out
            if (seat, card // 13) not in voids and (seat == receiver or card not in view.passed)
        }
        for seat in range(4)
    ]
    possible[view.seat] = set(view.hand)
    counts = cards_held(view)
    for seat in [*range(4)] * 3:  # each deduction may allow another
        others = [cards for other, cards in enumerate(possible) if other != seat]
        certain = possible[seat].difference(*others)
        if len(certain) == counts[seat]:
            possible[seat] = certain
        elif len(possible[seat]) == counts[seat]:
            for cards in others:
                cards -= possible[seat]
    return possible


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
