"""Why a choice takes Q♠ more often, or more hearts.

A cause is named only if the position shows it and the rollouts bear it out.
"""

from collections.abc import Callable, Sequence
from typing import Any

from hearts_env.cards import HEARTS, QUEEN, SPADES, Card
from hearts_env.position.holders import possible_cards
from hearts_game.coach.reasons import shape
from hearts_game.coach.reasons.paired import CostlyTrick, PairedLines
from hearts_game.positions.knowledge import unseen
from hearts_game.storage.verdicts import Reason

_MUCH = 0.4  # the share of the extra penalties that a cause must account for
_OFTEN = 0.3  # a gap between two chances of winning the trick that a player would notice
_MORE_DISCARDS = 0.1  # a hand, for a void to have been of use


class ExtraPenalties:
    """The extra queens, or the extra hearts, of the worse choice."""

    def __init__(self, lines: PairedLines, *, queen: bool) -> None:
        self.lines, self.queen, self.spent, self.kept = lines, queen, lines.spent, lines.kept
        self.view, self.worse, self.better = lines.view, lines.worse, lines.better
        self.unseen = unseen(self.view)
        self.size = self._extra(lambda trick: True)

    def reason(self) -> Reason | None:
        causes = (
            self._this_trick, self._queen_kept, self._queen_passed, self._guard, self._high_spade,
            self._no_way_out, self._exit, self._void, self._high_card, self._low_card,
            self._risky_suit, self._smoking_out, self._breaking, self._later_winner,
        )  # fmt: skip
        return next(filter(None, (cause() for cause in causes)), None)

    def without_cause(self) -> Reason:
        return self._reason("", "", self.worse.cards)

    def _reason(self, cause: str, case: str, cards: Sequence[Card], **facts: Any) -> Reason:
        """Unless other figures are given, they are what each choice takes."""
        facts.setdefault("figures", (self.worse.per_deal(self._amount), self.better.per_deal(self._amount)))
        return self.lines.reason(cause, case, cards=cards, queen=self.queen, **facts)

    def _amount(self, trick: CostlyTrick) -> int:
        return int(trick.queen) if self.queen else trick.hearts

    def _extra(self, counts: Callable[[CostlyTrick], object]) -> float:
        """Return how much more the worse choice takes in such tricks, on average."""

        def amount(trick: CostlyTrick) -> int:
            return self._amount(trick) if counts(trick) else 0

        return self.worse.per_deal(amount) - self.better.per_deal(amount)

    def _comes_from(self, counts: Callable[[CostlyTrick], object]) -> bool:
        return self._extra(counts) >= _MUCH * self.size

    def _this_trick(self) -> Reason | None:
        if not self._comes_from(lambda trick: trick.now):
            return None
        [card], plays = self.worse.cards, self.view.trick
        suit = (plays[0].card if plays else card) // 13
        facts = {"chance": self.worse.chance(lambda trick: trick.now and self._amount(trick)), "suit": suit}
        waiting = [(self.view.seat + place) % 4 for place in range(1, 4 - len(plays))]
        possible = possible_cards(self.view)
        void = [seat for seat in waiting if not shape.in_suit(possible[seat], suit)]
        if not self.queen:
            if void:
                return self._reason("costly trick", "void", [card], seat=void[0], **facts)
            if suit != HEARTS and waiting and not any(play.card // 13 == HEARTS for play in plays):
                left = len(shape.in_suit(self.unseen, suit))
                return self._reason("costly trick", "discard", [card], count=left, **facts)
            return self._reason("costly trick", "", [card], **facts)
        [(seat, _)] = self.worse.queen_players.most_common(1)
        if seat not in waiting:
            return self._reason("costly trick", "own queen" if card == QUEEN else "", [card], **facts)
        holds = self.worse.share(lambda hand: (seat, QUEEN) in hand.plays)
        case = "" if suit == SPADES else "void" if seat in void else "maybe void"
        return self._reason("queen's holder", case, [card], seat=seat, figures=(holds, 0), **facts)

    def _queen_kept(self) -> Reason | None:
        if not (self.queen and QUEEN in self.kept):
            return None
        guards = len(shape.guards(self.worse.left))
        return self._reason("queen kept", "pass" if self.view.passing else "", [QUEEN], count=guards)

    def _queen_passed(self) -> Reason | None:
        if not (self.queen and self.view.passing and QUEEN in self.spent):
            return None
        return self._reason("queen passed", "", [QUEEN], count=len(shape.guards(self.better.left)))

    def _guard(self) -> Reason | None:
        thrown, high = shape.guards(self.spent), shape.high_spades(self.worse.left)
        left = len(shape.guards(self.worse.left))
        fewer = left < len(shape.guards(self.better.left)) and left <= shape.ENOUGH_GUARDS
        if not (self.queen and thrown and fewer and self._comes_from(lambda trick: trick.card >= QUEEN)):
            return None
        if high and not set(high) <= set(self.kept):
            return self._reason("spade guard", "", thrown[:1], others=high[:1])
        return self._reason("spade guard", "pass", thrown[:1]) if self.view.passing and not high else None

    def _high_spade(self) -> Reason | None:
        high = [card for card in self.kept if card > QUEEN]
        if not (self.queen and high and self._comes_from(lambda trick: trick.card in high)):
            return None
        caught = self.worse.chance(lambda trick: trick.queen and trick.card in high)
        case, guards = "both" if high[1:] else "", len(shape.guards(self.worse.left))
        return self._reason("high spade", case, high, count=guards, chance=caught)

    def _no_way_out(self) -> Reason | None:
        takes_lead = self.worse.wins_trick - self.better.wins_trick >= _OFTEN
        if not (takes_lead and self._comes_from(lambda trick: trick.led and not trick.now)):
            return None
        cause = "lead taken" if shape.exits(self.worse.left, self.unseen) else "no way out"
        return self._reason(cause, "takes" if self.view.trick else "keeps", self.worse.cards)

    def _exit(self) -> Reason | None:
        exits, left = shape.exits(self.better.left, self.unseen), shape.exits(self.worse.left, self.unseen)
        lost = [card for card in exits if card in self.spent]
        if not (lost and self._comes_from(lambda trick: trick.led and not trick.now)):
            return None
        if not left:
            return self._reason("last exit", "", lost[:1])
        return self._reason("exit spent", "", lost[:1]) if len(left) == 1 < len(exits) else None

    def _void(self) -> Reason | None:
        made, also = (
            shape.voids_made(self.view.hand, line.left, self.unseen) for line in (self.better, self.worse)
        )
        suits = [suit for suit in made if suit not in also]
        if not suits or self.better.discards - self.worse.discards < _MORE_DISCARDS:
            return None
        case = "for the queen" if self.queen and QUEEN in self.better.left else ""
        return self._reason("void", case, shape.in_suit(self.better.cards, suits[0]), suit=suits[0])

    def _high_card(self) -> Reason | None:
        if not self._comes_from(lambda trick: trick.card in self.kept and not trick.now):
            return None
        card = max(self.kept, key=lambda card: self._extra(lambda trick: trick.card == card))
        chance, plays = (
            self.worse.chance(lambda trick: trick.card == card and self._amount(trick)),
            self.view.trick,
        )
        if self.view.passing:
            case = "pass"
        elif plays and card // 13 != plays[0].card // 13:
            case = "discard"
        elif plays and self.better.wins_trick == 0:
            case = "ducks too" if self.worse.wins_trick == 0 else "ducks"
        else:
            case = "wins anyway" if self.worse.wins_trick == 1 else ""
        return self._reason("high card kept", case, [card], chance=chance)

    def _low_card(self) -> Reason | None:
        for card in self.spent:
            suit = card // 13
            above = [other for other in shape.in_suit(self.worse.left, suit) if other > card]
            out = shape.in_suit(self.unseen, suit)
            is_low = card < QUEEN and 2 * sum(other > card for other in out) >= len(out) > 0
            if is_low and self._comes_from(lambda trick: trick.card in above):  # noqa: B023
                return self._reason("low card spent", "", [card], suit=suit)
        return None

    def _risky_suit(self) -> Reason | None:
        """Name a suit that the better choice shortens or lowers, and whose cards otherwise win later."""
        for card in reversed(self.kept):
            suit = card // 13
            spent = shape.in_suit(self.spent, suit)
            if spent and spent[-1] > card:
                continue
            if self._comes_from(lambda trick: trick.card // 13 == suit and not trick.now):  # noqa: B023
                return self._reason("risky suit", "lowers" if spent else "shortens", [card], suit=suit)
        return None

    def _smoking_out(self) -> Reason | None:
        leads_spade = not (self.view.trick or self.view.passing) and shape.guards(self.better.cards)
        if not (self.queen and leads_spade) or shape.high_spades(self.view.hand):
            return None
        return None if shape.guards(self.worse.cards) else self._reason("smoking out", "", self.better.cards)

    def _breaking(self) -> Reason | None:
        breaks = shape.in_suit(self.worse.cards, HEARTS) and not shape.in_suit(self.better.cards, HEARTS)
        if self.view.passing or self.view.hearts_broken or not breaks:
            return None
        costly = self._comes_from(lambda trick: trick.card // 13 == HEARTS)
        return self._reason("hearts broken", "", self.worse.cards) if costly else None

    def _later_winner(self) -> Reason | None:
        """Name a card that both choices keep, but that wins tricks only after the worse one."""
        held = [card for card in self.worse.left if card in self.better.left]
        card = max(held, key=lambda card: self._extra(lambda trick: trick.card == card), default=None)
        if card is None or not self._comes_from(lambda trick: trick.card == card):
            return None
        worse, better = (
            line.chance(lambda trick: trick.card == card and self._amount(trick))
            for line in (self.worse, self.better)
        )
        if worse <= better:
            return None
        out = shape.in_suit(self.unseen, card // 13)
        if card >= QUEEN or 2 * sum(other < card for other in out) > len(out):
            return self._reason("card exposed", "", self.spent, others=[card], figures=(worse, better))
        if self._comes_from(lambda trick: trick.card == card and trick.led):
            return self._reason("forced lead", "", self.spent, others=[card], figures=(worse, better))
        return None
