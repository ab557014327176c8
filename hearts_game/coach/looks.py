"""The deepest look that a person has taken at a decision is its one verdict, wherever it comes up again.

The search gives the same figures whenever it is given the same depth, so only the depth is kept.
"""

import hashlib
from collections.abc import Iterable

from hearts_env import View
from hearts_game.coach.search import DEPTHS
from hearts_game.positions.hands import clockwise, step_of
from hearts_game.storage.store import Store


def depth_at(store: Store, view: View) -> int:
    """Return the depth at which to judge the decision at hand."""
    return depths_at(store, view, [step_of(view)])[0]


def depths_at(store: Store, view: View, steps: Iterable[int]) -> list[int]:
    """Do the same for some of the seat's decisions so far in the hand."""
    kept = store.looks().depths
    return [min(kept.get(_digest(view, step), 1), DEPTHS[-1]) if kept else 1 for step in steps]


def keep_look(store: Store, view: View, depth: int) -> None:
    if depth > depth_at(store, view):
        store.change_looks(lambda old: old.with_look(_digest(view, step_of(view)), depth))


def _digest(view: View, step: int) -> str:
    """Name a decision by what the seat knew then, however the seats are numbered."""
    played = (card for seat, card in view.plays if seat == view.seat)
    dealt = sorted({*view.hand, *played, *view.passed} - {*view.received})
    gained = view.points if view.hand_over else (0, 0, 0, 0)
    totals = clockwise([total - points for total, points in zip(view.scores, gained, strict=True)], view.seat)
    since = (view.passed, view.received, [card for _, card in view.plays[: step - 1]]) if step else ()
    facts = (str(view.rules), view.pass_offset, totals, dealt, since)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]
