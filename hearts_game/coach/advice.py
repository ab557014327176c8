"""Hints and verdicts, and how they are put in words."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field

from hearts_agents import Advice, CardAdvice, OptionAdvice
from hearts_env import View
from hearts_env.cards import Card, card_names
from hearts_env.options import CARD_VALUES
from hearts_game.coach.reasons.explain import explain
from hearts_game.coach.reasons.lines import Contrast, Line, Reason
from hearts_game.storage.verdicts import Cost, Kind, Note

NOISE = 2.5  # standard errors: more than the usual 2, since a hand has a dozen decisions to judge
PASSES_SHOWN = 5
LEGEND = (
    "A cost is how many points worse than the pick a choice does, over many deals that fit what you know. "
    "It counts your rivals' scores and the totals as well as your own points. "
    "A choice whose cost is small or within its ± is level with the pick."
)
_LEAST_LOSS = 0.5  # points
_MOST_DEALS = 400  # that a reason is worked out from


def is_clear(cost: CardAdvice | OptionAdvice) -> bool:
    """Say whether a choice is worse than the pick by more than the noise of sampling."""
    return cost.loss >= _LEAST_LOSS and cost.loss > NOISE * cost.loss_error


def near_the_end(view: View) -> bool:
    """Say whether this hand could end the game."""
    return max(view.scores) + CARD_VALUES[view.rules.deck].moon >= view.rules.target


def cost_text(option: OptionAdvice) -> str:
    return f"{option.loss:z.1f} ± {NOISE * option.loss_error:.1f}".removesuffix(" ± 0.0")


@dataclass(frozen=True)
class Hint:
    """The options at one decision, against the pick."""

    view: View
    advice: Advice
    _reasons: dict[tuple[Card, ...], Reason | None] = field(default_factory=dict, compare=False, repr=False)

    @property
    def pick(self) -> OptionAdvice:
        return self.advice.options[0]

    @property
    def best(self) -> tuple[Card, ...]:
        """One card, or three for a pass."""
        return self.pick.cards

    @property
    def verb(self) -> str:
        return "pass" if self.view.passing else "play"

    @property
    def shown(self) -> Sequence[OptionAdvice]:
        """Every card, or the best few passes and the best of those that are clearly worse."""
        first = self.advice.options[: PASSES_SHOWN if self.view.passing else None]
        worse = next(filter(is_clear, self.advice.options), self.pick)
        return first if worse in first else (*first, worse)

    @property
    def runner_up(self) -> OptionAdvice | None:
        """The best choice that is clearly worse, or else the worst of those that are level."""
        others = self.advice.options[1:]
        return next(filter(is_clear, others), others[-1] if others else None)

    @property
    def costs(self) -> tuple[Cost, ...]:
        """What each card costs. A pass has none, since it is judged whole."""
        rated = () if self.view.passing else self.advice.cards.values()
        return tuple((cost.card, round(cost.loss, 3), is_clear(cost)) for cost in rated)

    def rated(self, cards: Sequence[Card]) -> OptionAdvice | None:
        return next((option for option in self.advice.options if set(option.cards) == set(cards)), None)

    def headline(self) -> str:
        return f"Expert would {self.verb} {card_names(self.best)}."

    def outlook(self) -> str:
        if near_the_end(self.view):
            return f"With the pick, you win the game {self.pick.win_chance:.0%} of the time."
        return f"With the pick, expect {self.pick.points:z.1f} points this hand."

    def why(self) -> str:
        """Explain the pick by the best choice that is clearly worse, if possible one with a named cause."""
        worse = [option for option in self.advice.options if is_clear(option)][:3]
        for option in worse:
            if (reason := self.reason(option)) and reason.cause:
                return f"{reason.text}."
        if not worse:
            return f"No other {'pass' if self.view.passing else 'card'} is clearly worse."
        return self.because(worse[0]) if self.reason(worse[0]) else self.remark(worse[0])

    def remark(self, option: OptionAdvice) -> str:
        name = card_names(option.cards)
        if option is self.pick:
            return f"{name} is Expert's choice."
        if max(option.loss, option.loss_error) < 0.05:
            return f"{name} comes to the same."
        if not is_clear(option):
            return f"{name} is level with the pick: it costs {cost_text(option)} points."
        if self.turns_on_winning(option):
            return f"With {name} you win {self.chances(option, self.pick)}. {self.because(option)}".strip()
        return f"{name} costs {option.loss:.1f} points. {self.because(option)}"

    def turns_on_winning(self, option: OptionAdvice) -> bool:
        return near_the_end(self.view) and self.pick.win_chance - option.win_chance >= 0.01

    @staticmethod
    def chances(first: OptionAdvice, second: OptionAdvice) -> str:
        return f"the game {first.win_chance:.0%} of the time, against {second.win_chance:.0%}"

    def because(self, option: OptionAdvice) -> str:
        """Give the reason why an option is worse, or else figures that add up to its loss."""
        if reason := self.reason(option):
            return f"{reason.text}."
        if self.turns_on_winning(option):
            return ""
        loss, theirs = round(option.loss, 1), round(self.pick.points, 1)
        own = round(round(option.points, 1) - theirs, 1)
        if own < 0.1:
            return "Your choice costs you no more, but leaves your rivals better placed."
        if abs(own - loss) < 0.05:
            return (
                f"Your choice averages {theirs + own:z.1f} points over likely deals, against {theirs:z.1f}."
            )
        rest = f"add {loss - own:.1f}" if loss > own else f"make up for {own - loss:.1f}"
        return f"Your choice takes {own:.1f} more points, and the others' scores {rest}."

    def reason(self, option: OptionAdvice) -> Reason | None:
        if option.cards not in self._reasons:
            self._reasons[option.cards] = explain(self.contrast(option), option.loss)
        return self._reasons[option.cards]

    def contrast(self, option: OptionAdvice) -> Contrast:
        deals = min(len(option.rollouts), len(self.pick.rollouts), _MOST_DEALS)
        worse, better = (Line(self.view, one.cards, one.rollouts[:deals]) for one in (option, self.pick))
        return Contrast(self.view, worse, better, (option.win_chance, self.pick.win_chance))


@dataclass(frozen=True)
class Verdict(Hint):
    """One decision of the player's. `step` is 0 for the pass, and n for the hand's nth card."""

    step: int = field(kw_only=True)
    cards: tuple[Card, ...] = field(kw_only=True)

    @functools.cached_property
    def yours(self) -> OptionAdvice:
        return self.advice.option(self.cards)

    @property
    def loss(self) -> float:
        return max(self.yours.loss, 0.0)

    @property
    def is_mistake(self) -> bool:
        return is_clear(self.yours)

    @property
    def cause(self) -> str:
        reason = self.reason(self.yours) if self.is_mistake else None
        return reason.cause if reason else ""

    @property
    def kind(self) -> Kind:
        trick = self.view.trick
        if self.view.passing:
            return "pass"
        if self.cause.startswith("moon"):
            return "moon"
        if near_the_end(self.view) and self.cause in ("game lost", "game won", "wrong target"):
            return "endgame"
        return "lead" if not trick else "follow" if self.cards[0] // 13 == trick[0].card // 13 else "discard"

    def explanation(self) -> str:
        better, yours = card_names(self.best), self.yours
        if yours is self.pick:
            return "Expert would do the same."
        if max(yours.loss, yours.loss_error) < 0.05:
            return f"Expert would {self.verb} {better}, which comes to the same."
        if not self.is_mistake:
            return f"Expert would {self.verb} {better}, but it is too close to call."
        if self.turns_on_winning(yours):
            return f"With {better} you win {self.chances(self.pick, yours)}. {self.because(yours)}".strip()
        return f"{better} was better by {self.loss:.1f} points. {self.because(yours)}"

    def note(self) -> Note:
        return Note(
            step=self.step,
            cards=self.cards,
            best=self.best,
            loss=round(self.loss, 3),
            is_mistake=self.is_mistake,
            kind=self.kind,
            cause=self.cause,
            explanation=self.explanation(),
            costs=self.costs,
        )
