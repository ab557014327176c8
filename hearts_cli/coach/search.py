"""Hints and judgements from Expert's search, which is given nothing but the player's views."""

from collections.abc import Iterator
from typing import cast

from hearts_agents import load
from hearts_agents.search.searcher import Searcher
from hearts_cli.coach.advice import Hint, Verdict
from hearts_cli.game.hands import PASS_SIZE, YOU, any_deal, as_dealt, moves
from hearts_env import Table, View
from hearts_env.cards import Card

SAMPLES = 160


class Coach:
    """Slow: keep it off the UI thread. Its seed is fixed, so a review never faults a hint that was taken."""

    def __init__(self) -> None:
        self._expert = cast(Searcher, load("expert", 0, samples=SAMPLES))

    def hint(self, view: View) -> Hint:
        advice = self._expert.advise(view)
        return Hint(self._best_pass(view) if view.passing else (advice.choice,), advice)

    def judge(self, hand: Table) -> Iterator[Verdict]:
        """Judge the player's decisions in a finished hand, in order. Forced and idle cards are skipped."""
        if hand.pass_offset:
            yield self._judge_pass(as_dealt(hand), hand.passes[YOU])
        for before, card in moves(hand):
            if before.turn == YOU and len(before.legal) > 1 and not (before.passing or before.settled):
                yield self._verdict(before, card, len(before.plays) + 1)

    def _best_pass(self, dealt: View) -> tuple[Card, ...]:
        table = any_deal(dealt)
        for _ in range(PASS_SIZE):
            table.play(self._expert.act(table.view(YOU)))
        return table.passes[YOU]

    def _judge_pass(self, dealt: Table, passed: tuple[Card, ...]) -> Verdict:
        """Weigh each card with the other two fixed, so that the order of picking them cannot matter."""
        best = self._best_pass(dealt.view(YOU))
        verdicts = []
        for card in [card for card in passed if card not in best]:
            table = dealt.copy()
            for other in set(passed) - {card}:
                table.play(other)
            verdicts.append(self._verdict(table, card, 0))
        if not verdicts:
            view = dealt.view(YOU)
            advice = self._expert.advise(view)
            return Verdict(0, advice.choice, advice, view)
        return max(verdicts, key=lambda verdict: (verdict.is_mistake, verdict.loss))

    def _verdict(self, table: Table, card: Card, step: int) -> Verdict:
        view = table.view(YOU)
        return Verdict(step, card, self._expert.advise(view), view)
