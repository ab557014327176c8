"""Hints and verdicts, and how they are put in words."""

from dataclasses import dataclass

from hearts_agents import Advice, CardAdvice
from hearts_cli.game.hands import PASS_SIZE
from hearts_env import View
from hearts_env.cards import Card, card_name, card_names

MOST_MARKED = 3
_NOISE = 2.5  # standard errors: more than the usual 2, since a hand has a dozen decisions to judge
_LEAST_LOSS = 0.5  # points
_LEAST_GAP = 0.05  # between two chances, for it to be given as the reason


@dataclass(frozen=True)
class Hint:
    best: tuple[Card, ...]  # one card, or three for a pass
    advice: Advice  # in a pass, each card is weighed together with the two that Expert would add to it

    def headline(self) -> str:
        verb = "pass" if len(self.best) == PASS_SIZE else "play"
        points = self.advice.cards[self.advice.choice].points
        return f"Expert would {verb} {card_names(self.best)}, and expects {points:.1f} points this hand."

    def remark(self, card: Card) -> str:
        if card in self.best:
            return f"{card_name(card)} is Expert's choice."
        cost = self.advice.cards[card]
        if max(abs(cost.loss), cost.loss_error) < 0.05:
            return f"{card_name(card)} comes to the same."
        noise = "" if is_clear(cost) else ", too close to call"
        spread = f" ± {_NOISE * cost.loss_error:.1f}".removesuffix(" ± 0.0")
        return f"{card_name(card)} costs {cost.loss:+z.1f}{spread} points{noise}."


@dataclass(frozen=True)
class Verdict:
    """One decision of the player's. `step` is 0 for the pass, and n for the hand's nth card."""

    step: int
    card: Card
    advice: Advice
    view: View

    @property
    def loss(self) -> float:
        return self.advice.cards[self.card].loss

    @property
    def is_mistake(self) -> bool:
        return is_clear(self.advice.cards[self.card])

    def explanation(self) -> str:
        yours, better = card_name(self.card), card_name(self.advice.choice)
        if self.card == self.advice.choice:
            return "Expert would do the same."
        if not self.is_mistake:
            verb, swap = ("pass", f" for {yours}") if self.view.passing else ("play", "")
            return f"Expert would {verb} {better}{swap}, but it is too close to call."
        if self.view.passing:
            better = f"{better} in place of {yours}"
        yours = "your pass" if self.view.passing else "your card"
        # The loss also counts what the rivals score and, late in a game, the chance of winning it.
        own = self.advice.cards[self.card].points - self.advice.cards[self.advice.choice].points
        balance = " on balance" if abs(own - self.loss) >= _LEAST_LOSS else ""
        return f"{better} was better by {self.loss:.1f} points{balance}: {yours} {self._reason()}."

    def _reason(self) -> str:
        yours, better = self.advice.cards[self.card], self.advice.cards[self.advice.choice]
        rules = self.view.rules
        # What may happen, its two chances, and its rough cost in queens, which ranks the reasons.
        events = [
            ("takes Q♠", yours.takes_queen, better.takes_queen, 1.0),
            ("lets another seat shoot the moon", yours.concedes_moon, better.concedes_moon, 1.5),
            ("shoots the moon", yours.shoots_moon, better.shoots_moon, -3.0),
            ("wins J♦", yours.takes_jack, better.takes_jack, -0.8 * rules.jack_of_diamonds),
        ]
        telling = [event for event in events if abs(event[1] - event[2]) >= _LEAST_GAP]
        if telling:
            deed, mine, theirs, cost = max(telling, key=lambda event: (event[1] - event[2]) * event[3])
            if (mine - theirs) * cost > 0:
                return f"{deed} in {mine:.0%} of likely deals, against {theirs:.0%}"
        if yours.points - better.points >= _LEAST_LOSS / 2:
            return f"averages {yours.points:.1f} points over likely deals, against {better.points:.1f}"
        return "costs you no more, but leaves your rivals better placed"


def is_clear(cost: CardAdvice) -> bool:
    """Say whether a card is worse than the choice by more than the noise of sampling."""
    return cost.loss >= _LEAST_LOSS and cost.loss > _NOISE * cost.loss_error


def costliest(verdicts: list[Verdict]) -> list[Verdict]:
    """Return the mistakes worth marking, the worst first."""
    mistakes = [verdict for verdict in verdicts if verdict.is_mistake]
    return sorted(mistakes, key=lambda verdict: -verdict.loss)[:MOST_MARKED]
