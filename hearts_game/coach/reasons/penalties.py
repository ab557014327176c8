"""Why a choice takes Q♠ more often, or more hearts.

A cause is named only if the position shows it, and the tricks that it speaks of hold enough of the loss.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np

from hearts_env.cards import HEARTS, QUEEN, SPADES, Card
from hearts_env.position.holders import possible_cards
from hearts_game.coach.reasons import shape
from hearts_game.coach.reasons.extra import ExtraPenalties
from hearts_game.coach.reasons.paired import Array, Cause, Line, per_deal

_OFTEN = 0.3  # a gap between two chances of winning the trick that a player would notice
_MORE_DISCARDS = 0.25  # a hand, for a void to have been of use
_MORE_TRICKS = 0.15  # a hand that are won in a suit, for its low card to have been missed
_MOST_DANGERS = 3  # cards named together
_OF_THE_QUEEN = ("queen's holder", "queen kept", "queen passed", "spade guard", "smoking out")

_Causes: TypeAlias = Iterator[Cause | None]


class PenaltyCauses(ExtraPenalties):
    def first(self) -> Cause | None:
        """Return the most direct cause that is large enough, and that no good choice shares."""
        finders = (
            self._this_trick, self._queen_moved, self._guard, self._no_way_out, self._exit, self._high_cards,
            self._voids, self._low_cards, self._risky_suits, self._smoking_out, self._forced_leads,
        )  # fmt: skip
        causes = (cause for find in finders for cause in find() if cause and self._fits(cause))
        return next(causes, None) if self.is_enough else None

    def _fits(self, cause: Cause) -> bool:
        """Q♠ is not the cause where the pick takes her too, only in another trick."""
        blames_the_queen = cause.reason.cause in _OF_THE_QUEEN or cause.reason.case in ("queen", "own queen")
        return self.lines.is_its_own(cause) and not (blames_the_queen and self.only_hearts)

    def _this_trick(self) -> _Causes:
        if self.view.passing:
            return
        [card], plays, worse = self.worse.cards, self.view.trick, self.worse
        suit = (plays[0].card if plays else card) // 13
        waiting = [(self.view.seat + place) % 4 for place in range(1, 4 - len(plays))]
        possible = possible_cards(self.view)
        void = [seat for seat in waiting if not shape.in_suit(possible[seat], suit)]
        queens, cause, case = worse.queens[:, 0] > 0, "costly trick", "hearts"
        facts: dict[str, Any] = {"suit": suit, "chance": per_deal(worse.penalties[:, 0] > 0)}
        if worse.penalties[:, 0].sum() > 2 * worse.hearts[:, 0].sum():
            droppers = np.bincount(worse.seats[queens, 0][worse.plays[queens, 0] == QUEEN], minlength=4)
            seat, facts["chance"] = int(droppers.argmax()), per_deal(queens)
            case = "own queen" if card == QUEEN else "queen"
            if seat in waiting:
                cause, facts["seat"] = "queen's holder", seat if droppers[seat] > 0.9 * queens.sum() else None
                case = "" if suit == SPADES else "void" if facts["seat"] in void else "maybe void"
        elif self.queen:  # the hearts in this trick are not what is lost
            return
        elif suit != HEARTS and not any(play.card // 13 == HEARTS for play in plays):
            case, facts["seat"] = ("void", void[0]) if void else ("discard", None)
            facts["count"] = len(shape.in_suit(self.unseen, suit))
        yield self._cause(self.reason(cause, case, [card], **facts), lambda line: line.now)

    def _queen_moved(self) -> _Causes:
        if QUEEN in self.kept:
            guards = len(shape.guards(self.worse.left))
            reason = self.reason("queen kept", "pass" if self.view.passing else "", [QUEEN], count=guards)
            yield self._cause(reason, lambda line: line.queens > 0, lambda line: QUEEN in line.left)
        if QUEEN in self.spent and self.view.passing:
            reason = self.reason("queen passed", "", [QUEEN], count=len(shape.guards(self.better.left)))
            yield self._cause(reason, lambda line: line.queens > 0, lambda line: QUEEN in line.cards)

    def _guard(self) -> _Causes:
        thrown, high = shape.guards(self.spent), shape.high_spades(self.worse.left)
        left = len(shape.guards(self.worse.left))
        if not thrown or left > shape.ENOUGH_GUARDS or not (high or self.view.passing):
            return
        if high and {*high} <= {*self.kept}:  # the pick has no need of a guard
            return

        def applies_to(line: Line) -> bool:
            return thrown[0] in line.cards or len(shape.guards(line.left)) <= left

        reason = self.reason("spade guard", "" if high else "pass", thrown[:1], others=high)
        yield self._cause(reason, lambda line: (line.card >= QUEEN) & (line.queens > 0), applies_to)

    def _no_way_out(self) -> _Causes:
        if self.worse.wins_trick - self.better.wins_trick >= _OFTEN:
            cause = "lead taken" if shape.exits(self.worse.left, self.unseen) else "no way out"
            case = "takes" if self.view.trick else "keeps"
            reason = self.reason(cause, case, self.worse.cards, chance=self.worse.wins_trick)
            yield self._cause(reason, _own_leads, self.lines.like_the_worse(lambda line: line.won & line.now))

    def _exit(self) -> _Causes:
        lost, left = shape.exits(self.spent, self.unseen), len(shape.exits(self.worse.left, self.unseen))
        if len(lost) == 1 and left < 2 and not self.view.passing:
            reason = self.reason("exit spent" if left else "last exit", "", lost)
            yield self._cause(
                reason, _own_leads, lambda line: len(shape.exits(line.left, self.unseen)) <= left
            )

    def _high_cards(self) -> _Causes:
        """Name the fewest high cards that the choice keeps, of which every good choice parts with one."""
        parted = {card for line in self.lines.good for card in line.cards} & {*self.worse.left}
        high = sorted(card for card in parted if self._is_high(card))
        for size in range(1, _MOST_DANGERS + 1):
            found = filter(None, map(self._dangers, itertools.combinations(high, size)))
            yield from sorted(found, key=lambda cause: -cause.points)

    def _is_high(self, card: Card) -> bool:
        lower_spent = any(other < card for other in shape.in_suit(self.spent, card // 13))
        if SPADES * 13 <= card < QUEEN and QUEEN in self.unseen:
            return False
        return shape.is_high(card, self.unseen) or (lower_spent and not self.view.passing)

    def _dangers(self, cards: Sequence[Card]) -> Cause | None:
        plays, parting = self.view.trick, [line for line in self.lines.good if {*cards} & {*line.cards}]
        if min(cards) > QUEEN and QUEEN in self.unseen and self.queen:
            cause, case = "high spade", "both" if cards[1:] else ""
        elif self.view.passing:
            cause, case = "high card kept", "together" if cards[1:] else "pass"
        elif plays and cards[0] // 13 != plays[0].card // 13:
            cause, case = "high card kept", "discard"
        elif plays and not any(line.wins_trick for line in parting):
            cause, case = "high card kept", "ducks" if self.worse.wins_trick else "ducks too"
        else:
            cause, case = "high card kept", "wins anyway" if self.worse.wins_trick == 1 and plays else ""
        reason = self.reason(cause, case, cards, count=len(shape.guards(self.worse.left)))
        return self._cause(
            reason, lambda line: np.isin(line.card, cards) & ~line.now, lambda line: {*cards} <= {*line.left}
        )

    def _voids(self) -> _Causes:
        worse, better = self.lines.figures(lambda line: line.discarded & ~line.now)
        if better - worse >= _MORE_DISCARDS:
            yield from map(self._void, shape.voids_made(self.worse.left, self.better.left, self.unseen))

    def _void(self, suit: int) -> Cause | None:
        case = "for the queen" if self.queen and QUEEN in self.better.left else ""
        reason = self.reason("void", case, shape.in_suit(self.better.cards, suit), suit=suit)
        return self._cause(reason, _later, lambda line: bool(shape.in_suit(line.left, suit)))

    def _low_cards(self) -> _Causes:
        return (self._low_card(card) for card in self.spent if card < QUEEN)

    def _low_card(self, card: Card) -> Cause | None:
        suit = card // 13
        above = min((other for other in shape.in_suit(self.worse.left, suit) if other > card), default=card)
        if not any(card < other < above for other in self.unseen):  # nothing that only this card ducks
            return None

        def over_it(line: Line) -> Array:
            return np.asarray((line.card // 13 == suit) & (line.card > card) & ~line.now)

        def applies_to(line: Line) -> bool:
            return any(other <= card for other in shape.in_suit(line.cards, suit))

        if direct := self._cause(self.reason("low card spent", "", [card], suit=suit), over_it, applies_to):
            return direct
        worse, better = self.lines.figures(lambda line: over_it(line) & line.won)
        reason = self.reason("low card spent", "lead", [card], suit=suit)
        on_lead = self._cause(reason, lambda line: over_it(line) | _own_leads(line), applies_to)
        return on_lead if worse - better >= _MORE_TRICKS else None

    def _risky_suits(self) -> _Causes:
        return map(self._risky_suit, sorted({card // 13 for card in self.kept}))

    def _risky_suit(self, suit: int) -> Cause | None:
        """Name a suit that the pick shortens, and whose cards otherwise win later."""
        held = len(shape.in_suit(self.worse.left, suit))
        return self._cause(
            self.reason("risky suit", "shortens", shape.in_suit(self.better.cards, suit), suit=suit),
            lambda line: (line.card // 13 == suit) & ~line.now,
            lambda line: len(shape.in_suit(line.left, suit)) >= held,
        )

    def _smoking_out(self) -> _Causes:
        if shape.smokes_out(self.view, self.better.cards) and not shape.guards(self.worse.cards):
            reason = self.reason("smoking out", "", self.better.cards)
            yield self._cause(reason, lambda line: line.queens > 0, lambda line: not shape.guards(line.cards))

    def _forced_leads(self) -> _Causes:
        found = (self._forced_lead(card) for card in self.worse.left if card in self.better.left)
        return iter(sorted(filter(None, found), key=lambda cause: -cause.points))

    def _forced_lead(self, card: Card) -> Cause | None:
        """Name a card that the pick keeps too, but that has to be led after the mistake."""
        reason = self.reason("forced lead", "", self.worse.cards, others=[card])
        return self._cause(reason, lambda line: (line.card == card) & line.led)


def _later(line: Line) -> Array:
    return ~line.now


def _own_leads(line: Line) -> Array:
    return np.asarray(line.led & ~line.now)
