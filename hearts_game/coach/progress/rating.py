"""Points lost per hand: the sum of what each decision cost, against the coach's pick."""

import itertools
import math
import statistics
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from hearts_game.coach.progress.journal import Journal
from hearts_game.storage.verdicts import KINDS, JudgedHand, Kind

LEVEL_LOSSES = {"easy": 7.6, "normal": 3.9, "hard": 2.9, "expert": 1.3}  # from benchmarks/coach.py
WINDOW = 50  # hands, over which the figure for today is taken
_MOST_HANDS, _MOST_BLOCKS, _LEAST_BLOCK, _LEAST_HANDS = 1000, 10, 5, 5


class Trend(NamedTuple):
    before: float
    now: float
    hands: int  # in each of the two
    clear: bool  # of the noise


@dataclass(frozen=True)
class Rating:
    deck: str
    hands: list[JudgedHand]  # oldest first

    @property
    def recent(self) -> list[JudgedHand]:
        return self.hands[-WINDOW:]

    @property
    def loss(self) -> float:
        return _mean(self.recent)

    @property
    def error(self) -> float | None:
        return _error(self.recent) if len(self.recent) >= _LEAST_HANDS else None

    @property
    def level(self) -> str | None:
        """The nearest level, once there are enough hands to say. The levels were measured with 52 cards."""
        if self.deck != "classic" or len(self.hands) < _LEAST_HANDS:
            return None
        return min(LEVEL_LOSSES, key=lambda level: abs(LEVEL_LOSSES[level] - self.loss))

    def by_kind(self) -> dict[Kind, float]:
        notes = [note for hand in self.recent for note in hand.notes]
        return {kind: sum(n.loss for n in notes if n.kind == kind) / len(self.recent) for kind in KINDS}

    def blocks(self) -> list[tuple[str, float]]:
        """Return the loss over runs of hands, the oldest first, each with its hands' numbers."""
        count = len(self.hands)
        parts = max(min(count // _LEAST_BLOCK, _MOST_BLOCKS), 1)
        edges = itertools.pairwise(count * part // parts for part in range(parts + 1))
        return [(f"{start + 1}-{end}", _mean(self.hands[start:end])) for start, end in edges]

    @property
    def trend(self) -> Trend | None:
        size = min(len(self.hands) // 2, WINDOW)
        if size < _LEAST_HANDS:
            return None
        before, now = self.hands[-2 * size : -size], self.hands[-size:]
        clear = abs(_mean(now) - _mean(before)) > 2 * math.hypot(_error(before), _error(now))
        return Trend(_mean(before), _mean(now), size, clear)

    def usual_causes(self) -> list[tuple[str, int]]:
        return Counter(note.cause for hand in self.recent for note in hand.notes if note.cause).most_common(3)


def ratings(journal: Journal) -> list[Rating]:
    """Sum up the latest judged hands of the games that count. The decks' points are on different scales."""
    games = (game for game in map(journal.game, journal.game_ids()) if game.counts)
    newest_first = (
        (game.deck, hand)
        for game in games
        for hand in sorted(game.hands.values(), key=lambda hand: -hand.number)
        if hand.complete
    )
    hands = list(itertools.islice(newest_first, _MOST_HANDS))[::-1]
    decks = sorted({deck for deck, _ in hands})
    return [Rating(deck, [hand for its_deck, hand in hands if its_deck == deck]) for deck in decks]


def _mean(hands: list[JudgedHand]) -> float:
    return statistics.fmean(hand.loss for hand in hands)


def _error(hands: list[JudgedHand]) -> float:
    return statistics.stdev(hand.loss for hand in hands) / math.sqrt(len(hands))
