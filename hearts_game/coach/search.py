"""Hints and judgements from Expert's search, which is given nothing but one seat's views."""

import dataclasses
import functools
from collections.abc import Iterator, Sequence
from typing import TypeVar, cast

from hearts_agents import load, sample_tables
from hearts_agents.arena.provenance import network_hashes
from hearts_agents.search.analysis import Analysis
from hearts_agents.search.options import checked_option
from hearts_agents.search.searcher import Searcher
from hearts_env import Table, View
from hearts_env.cards import Card
from hearts_game.coach.advice import Hint, Verdict, own_view
from hearts_game.positions.hands import PASS_SIZE, choice_at, decisions, step_of, view_at

# The most deals that one option meets. The search counts its budget in cards played, so a slower machine
# takes longer and advises as well.
SAMPLES = 1024
DEPTHS = (1, 2, 3, 5, 7, 10)  # the steps of a deeper look, in times that budget

AnyHint = TypeVar("AnyHint", bound=Hint)


class Coach:
    """Slow: keep it off the UI thread.

    A choice's figures depend only on what the seat knew, the coach's seed and the depth. So a hint, a review
    and practice all give one verdict.
    """

    def __init__(self, seed: int = 0, samples: int | None = None) -> None:
        self._seed, self._samples = seed, samples or SAMPLES

    @property
    def sha256(self) -> dict[str, str]:
        return network_hashes(load("expert"))

    def hint(self, view: View, include: Sequence[Card] = (), depth: int = 1) -> Hint:
        """Rate every card, or the best few passes. To `include` another pass changes no other figure."""
        depth = next((step for step in DEPTHS if step >= depth), DEPTHS[-1])
        analysis = _analysis_at(own_view(view), self._seed, self._samples, depth)
        hint = Hint(view, analysis.advice, depth)
        if not include or hint.rated(cards := checked_option(view, include)):
            return hint
        options = (*analysis.advice.options, analysis.rated(cards))
        return Hint(view, dataclasses.replace(analysis.advice, options=options), depth, cards)

    def verdict(self, view: View, cards: Sequence[Card], depth: int = 1) -> Verdict:
        """Judge a card, or a whole pass."""
        hint, yours, hards = self.hint(view, cards, depth), tuple(sorted(cards)), hards_choice(view)
        par = (hint.rated(hards) or self.hint(view, hards, depth).advice.option(hards)).loss
        return Verdict(view, hint.advice, hint.depth, hint.added, step=step_of(view), cards=yours, par=par)

    def verdict_at(self, hand: Table, seat: int, step: int, depth: int = 1) -> Verdict:
        return self.verdict(view_at(hand, seat, step), choice_at(hand, seat, step), depth)

    def judge(self, hand: Table, seat: int) -> Iterator[Verdict]:
        """Judge a seat's decisions in a finished hand, in order. Forced and idle cards are skipped."""
        return (self.verdict_at(hand, seat, step) for step in decisions(hand, seat))

    def deeper(self, hint: AnyHint, include: Sequence[Card] = ()) -> Iterator[AnyHint]:
        """Yield a hint or a verdict again at each further depth, up to ten times a hint's work.

        A verdict's own choice stays rated, and so does a pass that the hint was asked to include.
        """
        for depth in DEPTHS[DEPTHS.index(hint.depth) + 1 :]:
            if isinstance(hint, Verdict):
                yield cast(AnyHint, self.verdict(hint.view, hint.cards, depth))
            else:
                yield cast(AnyHint, self.hint(hint.view, include or hint.added, depth))


def hards_choice(view: View) -> tuple[Card, ...]:
    hard = load("hard")
    if not view.passing:
        return (hard.act(view),)
    table = sample_tables(view, 1, seed=0).table(0)
    for _ in range(PASS_SIZE - len(view.passed)):
        table.play(hard.act(table.view()))
    return table.passes[view.seat]


@functools.lru_cache(maxsize=2 * len(DEPTHS[1:]))  # apart, so that two looks last until the hand's review
def _deeper_analysis(view: View, seed: int, samples: int, depth: int) -> Analysis:
    return _analysis_at(view, seed, samples, DEPTHS[DEPTHS.index(depth) - 1]).deeper(depth)


def _analysis_at(view: View, seed: int, samples: int, depth: int) -> Analysis:
    return _deeper_analysis(view, seed, samples, depth) if depth > 1 else _analysis(view, seed, samples)


@functools.lru_cache(maxsize=8)  # a hint is often followed by questions about the same decision
def _analysis(view: View, seed: int, samples: int) -> Analysis:
    # Not the hand's number or the dealer, which a position that is typed in does not give.
    facts = (view.hand, view.passed, view.received, [card for _, card in view.plays], view.scores)
    return cast(Searcher, load("expert", seed, samples=samples)).analyse(view, repr(facts).encode())
