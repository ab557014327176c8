"""Show me: one sampled deal, played out after each of two choices."""

import bisect
import itertools
from dataclasses import dataclass

from hearts_agents import OptionAdvice
from hearts_env import Table, View
from hearts_env.cards import Card, card_names
from hearts_env.options import CARD_VALUES
from hearts_game.coach.advice import Hint
from hearts_game.positions.hands import YOU, before_step
from hearts_game.text import words


@dataclass(frozen=True)
class Example:
    view: View
    choices: tuple[tuple[Card, ...], tuple[Card, ...]]  # the worse, and the better
    endings: tuple[Table, Table]
    summary: str

    @property
    def holdings(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards at the decision."""
        return before_step(self.endings[0], 0 if self.view.passing else len(self.view.plays) + 1).hands

    @property
    def first_trick(self) -> int:
        return len(self.view.plays) // 4

    def title(self, side: int) -> str:
        return f"{'Passing' if self.view.passing else 'With'} {card_names(self.choices[side])}"

    def result(self, side: int) -> str:
        hand = self.endings[side]
        score = f"You score {words.counted(hand.points[YOU], 'point')}."
        return " ".join(filter(None, (score, words.moon(hand), words.outcome(hand))))


def typical_example(hint: Hint, option: OptionAdvice) -> Example:
    """Pick the deal at which half of the pick's gains, from the smallest up, have been counted."""
    contrast = hint.contrast(option)
    pairs = list(zip(contrast.worse.hands, contrast.better.hands, strict=True))
    gains = [_worth(better) - _worth(worse) for worse, better in pairs]
    order = sorted(range(len(pairs)), key=gains.__getitem__)
    running = list(itertools.accumulate(max(gains[deal], 0) for deal in order))
    deal = order[bisect.bisect_left(running, running[-1] / 2) if running[-1] else -1]
    wins, losses = (sum(gain * sign > 0 for gain in gains) / len(gains) for sign in (1, -1))
    summary = (
        f"This is one of {len(pairs)} deals that fit what you knew. {card_names(hint.best)} does better in "
        f"{wins:.0%} of them, and worse in {losses:.0%}."
    )
    return Example(hint.view, (option.cards, hint.best), pairs[deal], summary)


def _worth(hand: Table) -> float:
    """Return the player's lead over the table in a hand, with a game's result counted as a moon."""
    result = hand.game_over * (1 if YOU in hand.winners else -1)
    return sum(hand.points) / 4 - hand.points[YOU] + result * CARD_VALUES[hand.rules.deck].moon
