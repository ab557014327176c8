"""What the pick does for the player, whether or not any other choice is worse."""

import itertools
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from hearts_env.cards import HEARTS, QUEEN, SPADES
from hearts_game.coach.reasons import shape
from hearts_game.coach.reasons.paired import Array, Line, PairedLines, per_deal
from hearts_game.positions.knowledge import sole_taker, unseen
from hearts_game.storage.verdicts import Reason

_OFTEN = 0.1  # of the deals, for a moon of one's own to be the plan
_GAP = 0.08  # between the pick's chance of something and another choice's, for it to be what the pick is for
_LIKELY = 0.7
_TEN = 8  # its rank
_SHORT = 2  # cards in a suit, for a void to be in sight


def merits(pick: Line, others: Sequence[Line]) -> tuple[Reason, ...]:
    """Return the pick's aim, if the deals show one, or else up to two things that it does for the hand."""
    if aim := next(_aims(pick, others), None):
        return (aim,)
    found = (
        _of_a_pass(pick)
        if pick.view.passing
        else itertools.chain(_in_the_trick(pick, others), _void(pick), _exit(pick))
    )
    return tuple(itertools.islice(found, 2)) or (_outlook(pick, others),)


def _figures(pick: Line, other: Line, measure: Callable[[Line], Array]) -> tuple[float, float]:
    """Return the pick's and the other's, just as a reason against the other would quote them."""
    others, own = PairedLines.of(other, [pick]).figures(measure)
    return own, others


def _outlook(pick: Line, others: Sequence[Line]) -> Reason:
    """Where the cards show nothing, the deals still say what the pick takes."""
    other = max(others, key=lambda line: per_deal(line.penalties), default=pick)
    figures = _figures(pick, other, lambda line: line.penalties)
    return pick.reason(
        "takes", "fewer" if figures[1] - figures[0] >= 0.1 else "", others=other.cards, figures=figures
    )


def _aims(pick: Line, others: Sequence[Line]) -> Iterator[Reason]:
    def gains(aim: str, happens: Callable[[Line], Array], sign: int) -> Iterator[Reason]:
        other = min(others, key=lambda line: sign * per_deal(happens(line)), default=pick)
        figures = _figures(pick, other, happens)
        outdone = any(sign * (per_deal(happens(line)) - figures[0]) > _GAP / 2 for line in others)
        if sign * (figures[0] - figures[1]) >= _GAP and not outdone:
            yield pick.reason(aim, seat=other.usual_shooter(), others=other.cards, figures=figures)

    if (moons := per_deal(pick.shoots)) >= _OFTEN:
        yield pick.reason("shoots", chance=moons)
    yield from gains("stops the moon", lambda line: line.concedes, -1)
    yield from gains("wins the game", lambda line: line.wins_game, 1)
    yield from gains("saves the game", lambda line: line.loses_game, -1)
    if pick.view.rules.jack_of_diamonds:
        yield from gains("wins the jack", lambda line: line.takes_jack, 1)
    if pick.view.rules.no_trick_bonus:
        yield from gains("wins the bonus", lambda line: line.takes_no_trick, 1)


def _of_a_pass(pick: Line) -> Iterator[Reason]:
    out, guards = unseen(pick.view), len(shape.guards(pick.left))
    spades = shape.high_spades(pick.cards) if QUEEN not in pick.left else []
    if spades:
        case = (
            "high spades"
            if QUEEN not in spades
            else "queen"
            if guards < shape.ENOUGH_GUARDS
            else "guarded queen"
        )
        yield pick.reason("sheds", case, cards=spades, count=guards)
    yield from (void for void in _void(pick) if void.suit != SPADES)  # any that come would have no guard
    if high := [
        card for card in pick.cards if card // 13 != SPADES and card % 13 >= _TEN and shape.is_high(card, out)
    ]:
        yield pick.reason("sheds", cards=high)
    if QUEEN in pick.left and guards >= shape.ENOUGH_GUARDS:
        yield pick.reason("keeps the queen", count=guards)
    left = {card // 13: len(shape.in_suit(pick.left, card // 13)) for card in pick.cards}
    suit = min(left, key=lambda suit: (suit == SPADES, left[suit]))
    if 0 < left[suit] <= _SHORT and suit != SPADES:
        yield pick.reason("shortens", suit=suit, count=left[suit])


def _void(pick: Line) -> Iterator[Reason]:
    for suit in shape.voids_made(pick.view.hand, pick.left, unseen(pick.view)) if pick.left[1:] else ():
        yield pick.reason("voids", "for the queen" if QUEEN in pick.left else "", suit=suit)


def _exit(pick: Line) -> Iterator[Reason]:
    exits = shape.exits(pick.left, unseen(pick.view))
    if (
        pick.wins_trick > 0.5
        and (own := shape.in_suit(exits, pick.cards[0] // 13))
        and own[0] < pick.cards[0]
    ):
        yield pick.reason("keeps an exit", others=own[:1])


def _in_the_trick(pick: Line, others: Sequence[Line]) -> Iterator[Reason]:
    view, [card], wins = pick.view, pick.cards, pick.wins_trick
    out, suit, clean = unseen(view), card // 13, per_deal(pick.penalties[:, 0] == 0)
    stops_moons = any(per_deal(line.concedes) > per_deal(pick.concedes) + _GAP / 4 for line in others)
    if card == QUEEN and wins < 0.5:
        takers = np.bincount(pick.ends.takers[:, len(view.plays) // 4], minlength=4)
        seat = max((seat for seat in range(4) if seat != view.seat), key=takers.item)
        yield pick.reason("gives the queen", seat=seat, chance=takers[seat] / takers.sum())
    elif card > QUEEN and QUEEN in out and clean >= _LIKELY:
        yield pick.reason("sheds", "high spades", cards=[card], count=len(shape.guards(pick.left)))
    elif pick.discarded[0, 0]:
        if shape.is_high(card, out) and not (QUEEN in out and shape.guards([card])):
            yield pick.reason("sheds", cards=[card])
        elif suit == HEARTS:
            yield pick.reason("gives a point")
        elif 0 < len(left := shape.in_suit(pick.left, suit)) <= _SHORT:
            yield pick.reason("shortens", suit=suit, count=len(left))
        elif not shape.in_suit(out, suit):
            yield pick.reason("sheds", "last of its suit", cards=[card], suit=suit)
    elif shape.smokes_out(view, pick.cards):
        yield pick.reason("smokes out")
    elif view.trick and not wins:
        saved = [other for other in shape.in_suit(pick.left, suit) if other < card]
        yield pick.reason("ducks", "high" if saved else "", others=saved[:1])
    elif wins <= 1 - _LIKELY:
        yield pick.reason("likely ducks" if view.trick else "exits", chance=1 - wins)
    elif clean >= _LIKELY and shape.is_high(card, out):
        yield pick.reason("safe trick", chance=clean)
    elif stops_moons and clean <= 0.5 and (shooter := sole_taker(view)) not in (None, view.seat):
        yield pick.reason("takes a point", seat=shooter, chance=1 - clean)
    else:
        cost = per_deal(pick.penalties[:, 0])
        yield pick.reason("pays now", "free" if cost < 0.05 else "", chance=wins, figures=(cost, 0.0))
