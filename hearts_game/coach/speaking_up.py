"""The coach's word straight after a move, for a player who has asked for it in the settings."""

from collections.abc import Sequence

from hearts_env import View
from hearts_env.cards import Card
from hearts_game.coach.advice import Verdict
from hearts_game.coach.search import Coach
from hearts_game.positions.knowledge import is_decided


def objection(coach: Coach, view: View, cards: Sequence[Card], depth: int = 1) -> Verdict | None:
    """Judge a card or a pass from the view before it, and return the verdict if it was a clear mistake.

    Give the `depth` of any deeper look at the decision, so as not to contradict it.
    It is slow. Hold the table until it answers, and an undo then takes back just that move.
    """
    if len(view.legal) < 2 or is_decided(view):
        return None
    verdict = coach.verdict(view, cards, depth)
    return verdict if verdict.is_mistake else None
