"""Reading the table: what a careful player knows or can guess, from one seat's view alone."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hearts_agents import sample_hands
from hearts_env import View
from hearts_env.cards import QUEEN, Card
from hearts_env.position.holders import possible_cards
from hearts_env.position.view_rebuilding import DEFINING_KEYS
from hearts_game.coach.reasons.shape import in_suit
from hearts_game.positions.knowledge import deck, known_voids, point_cards, sole_taker, unseen, winning_play

_DEALS = 2000
_LEAST_CHANCE = 0.01  # of anything that the cards allow
_HEARTS_FOR_A_MOON, _HEARTS_BESIDE_QUEEN = {"classic": 4, "small": 3}, 2  # fewer say nothing of a plan


@dataclass(frozen=True)
class Moon:
    """One seat has every point so far, and enough of them to be taken seriously."""

    seat: int
    hearts: int
    queen: bool


@dataclass(frozen=True)
class Reading:
    """Seats are absolute, and suits and cards are in the order of their ids."""

    out: tuple[tuple[Card, ...], ...]  # by suit: the cards that the other seats hold
    voids: tuple[tuple[int, ...], ...]  # by seat
    known: tuple[tuple[Card, ...], ...]  # by seat: the cards that another seat is sure to hold
    queen: tuple[float, ...] | None  # by seat, the chance of holding Q♠, until it is played
    moon: Moon | None


def read_table(view: View) -> Reading:
    """It works at any moment. The first call loads a network, so keep it off the UI thread."""
    possible = [set[Card]()] * 4 if view.passing else possible_cards(view)
    known = [
        () if seat == view.seat else tuple(sorted(cards.difference(*possible[:seat], *possible[seat + 1 :])))
        for seat, cards in enumerate(possible)
    ]
    return Reading(
        still_out(view), tuple(known_voids(view)), tuple(known), queen_chances(view), moon_on(view)
    )


def still_out(view: View) -> tuple[tuple[Card, ...], ...]:
    cards = unseen(view) - set(view.passed if view.passing else ())
    return tuple(tuple(in_suit(cards, suit)) for suit in range(4))


def moon_on(view: View) -> Moon | None:
    """It is quick enough to ask at every repaint. The seat may be the viewer's own."""
    if view.rules.moon == "none" or (seat := sole_taker(view)) is None:
        return None
    trick = view.trick
    if point_cards(card for _, card in trick) and seat in dict(trick) and winning_play(trick).seat != seat:
        return None  # somebody else is about to take a point
    cards = point_cards(view.taken[seat])
    if len(cards) == len(point_cards(deck(view.rules))):
        return None  # it has been shot, though J♦ or a bonus may still be at stake
    moon = Moon(seat, len(cards) - (QUEEN in cards), QUEEN in cards)
    enough = _HEARTS_BESIDE_QUEEN if moon.queen else _HEARTS_FOR_A_MOON[view.rules.deck]
    return moon if moon.hearts >= enough else None


def rivals_moon(view: View) -> Moon | None:
    return moon if (moon := moon_on(view)) and moon.seat != view.seat else None


def queen_chances(view: View) -> tuple[float, ...] | None:
    """A chance is 0 or 1 only where that is certain."""
    if any(card == QUEEN for _, card in view.plays):
        return None
    if QUEEN in view.hand or (view.passing and QUEEN in view.passed):
        return tuple(float(seat == view.seat) for seat in range(4))
    if view.passing:
        return tuple((seat != view.seat) / 3 for seat in range(4))
    chances = _shares(view, weighted=bool(view.legal))
    if not view.legal and (earlier := _at_last_turn(view)):
        # The beliefs speak only for a seat that is to act, so what they made of the play then is carried on.
        chances *= _shares(earlier, weighted=True) / _shares(earlier, weighted=False)
    chances *= [QUEEN in cards for cards in possible_cards(view)]
    return tuple((chances / chances.sum()).tolist())


def _shares(view: View, *, weighted: bool) -> NDArray[np.float64]:
    shares: NDArray[np.float64] = sample_hands(view, _DEALS, 0, weighted=weighted)[:, :, QUEEN].mean(axis=0)
    return shares.clip(_LEAST_CHANCE)


def _at_last_turn(view: View) -> View | None:
    own = [index for index, play in enumerate(view.plays) if play.seat == view.seat]
    if not own:
        return None
    fields = {key: value for key, value in view.to_dict().items() if key in DEFINING_KEYS}
    hand = sorted([*view.hand, view.plays[own[-1]].card])
    return View.from_dict(fields | {"hand": hand, "plays": fields["plays"][: own[-1]]})
