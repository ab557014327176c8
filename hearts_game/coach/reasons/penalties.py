"""Why a choice takes Q♠ more often, or more hearts.

A cause is named only if the position shows it and the rollouts bear it out.
"""

from collections.abc import Callable

from hearts_env.cards import HEARTS, QUEEN, SPADES, SUIT_NAMES, Card, card_name
from hearts_game.coach.reasons import shape
from hearts_game.coach.reasons.lines import Contrast, Haul, Reason, odds
from hearts_game.positions.knowledge import shown_voids, unseen
from hearts_game.text import words
from hearts_game.text.words import SEATS

_MUCH = 0.4  # the share of the damage that a cause must account for
_OFTEN = 0.3  # a gap between two chances of winning the trick that a player would notice
_MORE_DISCARDS = 0.1  # a hand, for a void to have been of use
_FEW_GUARDS = 3


class Damage:
    """The extra queens, or the extra hearts, of the worse choice."""

    def __init__(self, contrast: Contrast, *, queen: bool) -> None:
        self.contrast, self.queen = contrast, queen
        self.view, self.worse, self.better = contrast.view, contrast.worse, contrast.better
        self.unseen = unseen(self.view)
        self.size = self._extra(lambda haul: True)

    def reason(self) -> Reason | None:
        causes = (
            self._this_trick, self._queen_kept, self._queen_passed, self._guard, self._high_spade,
            self._no_way_out, self._exit, self._void, self._high_card, self._low_card,
            self._risky_suit, self._smoking_out, self._breaking, self._later_winner,
        )  # fmt: skip
        return next(filter(None, (cause() for cause in causes)), None)

    def _amount(self, haul: Haul) -> int:
        return haul.queen if self.queen else haul.hearts

    def _extra(self, counts: Callable[[Haul], object]) -> float:
        return self.contrast.extra(lambda haul: self._amount(haul) * bool(counts(haul)))

    def _comes_from(self, counts: Callable[[Haul], object]) -> bool:
        return self._extra(counts) >= _MUCH * self.size

    @property
    def _toll(self) -> str:
        """Give the damage in figures, with the worse choice's first."""
        worse, better = self.worse.per_deal(self._amount), self.better.per_deal(self._amount)
        if self.queen:
            return f"you take Q♠ {odds(worse, better)}"
        return f"you take {worse:.1f} hearts from here, against {better:.1f}"

    def _this_trick(self) -> Reason | None:
        if not self._comes_from(lambda haul: haul.now):
            return None
        [card], trick = self.worse.cards, self.view.trick
        name, suit = card_name(card), (trick[0].card if trick else card) // 13
        chance = self.worse.chance(lambda haul: haul.now and self._amount(haul))
        often = f" in {chance:.0%} of deals" * (chance < 0.995)
        waiting = range(1, 4 - len(trick))
        if not self.queen:
            void = next((seat for seat in waiting if (seat, suit) in shown_voids(self.view)), None)
            why = "" if void is None else f": {SEATS[void]} is out of {SUIT_NAMES[suit]}"
            if not why and suit != HEARTS and waiting and not any(c // 13 == HEARTS for _, c in trick):
                left = len(shape.in_suit(self.unseen, suit))
                why = f": with {words.counted(left, SUIT_NAMES[suit][:-1])} out, somebody may discard"
            return Reason("costly trick", f"{name} wins this trick with hearts in it{often}{why}")
        if card == QUEEN:
            return Reason("costly trick", f"Q♠ wins its own trick{often}")
        [(seat, _)] = self.worse.queen_players.most_common(1)
        if seat not in waiting:
            return Reason("costly trick", f"{name} wins this trick with Q♠ in it{often}")
        holds = self.worse.share(lambda hand: (seat, QUEEN) in hand.plays)
        holder = "holds it" if holds > 0.995 else f"holds it in {holds:.0%}"
        if suit != SPADES:
            holder += f" and {'is' if (seat, suit) in shown_voids(self.view) else 'may be'} out of "
            holder += SUIT_NAMES[suit]
        return Reason("queen's holder", f"Q♠ falls on {name}{often}: {SEATS[seat]}, still to play, {holder}")

    def _queen_kept(self) -> Reason | None:
        if not (self.queen and QUEEN in self.contrast.kept):
            return None
        if self.view.passing:
            return Reason("queen kept", f"Keeping Q♠ {_behind(self.worse.left)}, {self._toll}")
        return Reason("queen kept", f"This is the moment to be rid of Q♠: if it stays, {self._toll}")

    def _queen_passed(self) -> Reason | None:
        if not (self.queen and self.view.passing and QUEEN in self.contrast.spent):
            return None
        safe = f"Q♠ is safer in your own hand, {_behind(self.better.left).replace('only ', '')}"
        return Reason("queen passed", f"{safe}: once it is passed, {self._toll}")

    def _guard(self) -> Reason | None:
        thrown, high = shape.guards(self.contrast.spent), shape.high_spades(self.worse.left)
        left = len(shape.guards(self.worse.left))
        fewer = left < len(shape.guards(self.better.left)) and left <= _FEW_GUARDS
        if not (self.queen and thrown and fewer and self._comes_from(lambda haul: haul.card >= QUEEN)):
            return None
        if high and not set(high) <= set(self.contrast.kept):
            guarded = f"your {card_name(high[0])}"
        elif self.view.passing and not high:
            guarded = "any high spade passed to you"
        else:
            return None
        return Reason("spade guard", f"{card_name(thrown[0])} guards {guarded}: without it, {self._toll}")

    def _high_spade(self) -> Reason | None:
        high = [card for card in self.contrast.kept if card > QUEEN]
        if not (self.queen and high and self._comes_from(lambda haul: haul.card in high)):
            return None
        caught = self.worse.chance(lambda haul: haul.queen and haul.card in high)
        names, s = " and ".join(map(card_name, high)), len(high) == 1
        stays = f"{names}, kept {_behind(self.worse.left)}, later catch{'es' * s} Q♠"
        return Reason("high spade", f"{stays} in {caught:.0%} of deals")

    def _no_way_out(self) -> Reason | None:
        takes_lead = self.worse.wins_trick - self.better.wins_trick >= _OFTEN
        if not (takes_lead and self._comes_from(lambda haul: haul.led and not haul.now)):
            return None
        takes = f"{card_name(self.worse.cards[0])} {'takes' if self.view.trick else 'keeps'} the lead"
        if shape.exits(self.worse.left, self.unseen):
            return Reason("lead taken", f"{takes}, and your own leads then cost you: {self._toll}")
        return Reason("no way out", f"{takes} with no way out: {self._toll}")

    def _exit(self) -> Reason | None:
        lost = [card for card in shape.exits(self.better.left, self.unseen) if card in self.contrast.spent]
        if not (lost and self._comes_from(lambda haul: haul.led and not haul.now)):
            return None
        name, left = card_name(lost[0]), len(shape.exits(self.worse.left, self.unseen))
        if not left:
            return Reason("last exit", f"{name} is your last exit: stuck on lead, {self._toll}")
        if left > 1 or len(shape.exits(self.better.left, self.unseen)) <= left:
            return None
        return Reason("exit spent", f"{name} is one of only two exits: short of them on lead, {self._toll}")

    def _void(self) -> Reason | None:
        made, also = (
            shape.voids_made(self.view.hand, line.left, self.unseen) for line in (self.better, self.worse)
        )
        suits = [suit for suit in made if suit not in also]
        if not suits or self.better.discards - self.worse.discards < _MORE_DISCARDS:
            return None
        cards = " ".join(map(card_name, shape.in_suit(self.better.cards, suits[0])))
        deed = f"{'Passing ' * self.view.passing}{cards} makes a void in {SUIT_NAMES[suits[0]]}"
        use = " to throw Q♠ on" * (self.queen and QUEEN in self.better.left)
        return Reason("void", f"{deed}{use}: without it, {self._toll}")

    def _high_card(self) -> Reason | None:
        kept = self.contrast.kept
        if not self._comes_from(lambda haul: haul.card in kept and not haul.now):
            return None
        card = max(kept, key=lambda card: self._extra(lambda haul: haul.card == card))
        chance = self.worse.chance(lambda haul: haul.card == card and self._amount(haul))
        fate = f"later {'catches Q♠' if self.queen else 'wins hearts'} in {chance:.0%} of deals"
        name, trick = card_name(card), self.view.trick
        if self.view.passing:
            return Reason("high card kept", f"{name} is a danger in this hand: kept, it {fate}")
        if trick and card // 13 != trick[0].card // 13:
            chance_now = f"{name} is the card to throw"
        elif trick and self.better.wins_trick == 0:
            chance_now = f"{name} ducks this trick" + " too" * (self.worse.wins_trick == 0)
        elif self.worse.wins_trick == 1:
            chance_now = f"You win this trick anyway, so spend {name}"
        else:
            chance_now = f"{name} is cheaper to play now"
        return Reason("high card kept", f"{chance_now}: kept, it {fate}")

    def _low_card(self) -> Reason | None:
        for card in self.contrast.spent:
            suit = card // 13
            above = [other for other in shape.in_suit(self.worse.left, suit) if other > card]
            out = shape.in_suit(self.unseen, suit)
            is_low = card < QUEEN and 2 * sum(other > card for other in out) >= len(out) > 0
            if is_low and self._comes_from(lambda haul: haul.card in above):  # noqa: B023
                duck = f"{card_name(card)} lets you duck in {SUIT_NAMES[suit]} later"
                return Reason("low card spent", f"{duck}: without it, {self._toll}")
        return None

    def _risky_suit(self) -> Reason | None:
        """Name a suit that the better choice shortens or lowers, and whose cards otherwise win later."""
        for card in reversed(self.contrast.kept):
            suit = card // 13
            spent = shape.in_suit(self.contrast.spent, suit)
            if spent and spent[-1] > card:
                continue
            if self._comes_from(lambda haul: haul.card // 13 == suit and not haul.now):  # noqa: B023
                deed = (
                    f"{'Passing ' * self.view.passing}{card_name(card)} {'lowers' if spent else 'shortens'}"
                )
                danger = f"your {SUIT_NAMES[suit]}, which win tricks later"
                return Reason("risky suit", f"{deed} {danger}: otherwise {self._toll}")
        return None

    def _smoking_out(self) -> Reason | None:
        leads_spade = not (self.view.trick or self.view.passing) and shape.guards(self.better.cards)
        if not (self.queen and leads_spade) or shape.high_spades(self.view.hand):
            return None
        if shape.guards(self.worse.cards):
            return None
        hunt = f"{card_name(self.better.cards[0])} smokes out Q♠, and you have no spade that can catch it"
        return Reason("smoking out", f"{hunt}: otherwise {self._toll}")

    def _breaking(self) -> Reason | None:
        breaks = [bool(shape.in_suit(line.cards, HEARTS)) for line in (self.worse, self.better)]
        if self.view.passing or self.view.hearts_broken or breaks != [True, False]:
            return None
        if not self._comes_from(lambda haul: haul.card // 13 == HEARTS):
            return None
        name = card_name(self.worse.cards[0])
        return Reason("hearts broken", f"{name} breaks hearts, which can then be led at you: {self._toll}")

    def _later_winner(self) -> Reason | None:
        """Name a card that both choices keep, but that wins tricks only after the worse one."""
        held = [card for card in self.worse.left if card in self.better.left]
        card = max(held, key=lambda card: self._extra(lambda haul: haul.card == card), default=None)
        if card is None or not self._comes_from(lambda haul: haul.card == card):
            return None
        worse, better = (
            line.chance(lambda haul: haul.card == card and self._amount(haul))
            for line in (self.worse, self.better)
        )
        fate = "wins hearts" if not self.queen else "wins its own trick" if card == QUEEN else "catches Q♠"
        deed = f"{'Passing ' * self.view.passing}{' '.join(map(card_name, self.contrast.spent))}"
        name, toll, out = (
            card_name(card),
            f"it {fate} {odds(worse, better)}",
            shape.in_suit(self.unseen, card // 13),
        )
        if worse <= better:
            return None
        if card >= QUEEN or 2 * sum(other < card for other in out) > len(out):
            return Reason("card exposed", f"{deed} leaves your {name} exposed: {toll}")
        if self._comes_from(lambda haul: haul.card == card and haul.led):
            return Reason("forced lead", f"{deed} leaves you to lead {name} later: {toll}")
        return None

    def bare(self) -> Reason:
        """Give the figures alone, where no cause can be named."""
        return Reason("", f"With {' '.join(map(card_name, self.worse.cards))}, {self._toll}")


def _behind(hand: list[Card]) -> str:
    count = len(shape.guards(hand))
    if not count:
        return "without a guard"
    return f"behind {'only ' * (count < _FEW_GUARDS)}{words.counted(count, 'low spade')}"
