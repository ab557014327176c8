"""A player's rating: the points a hand that their decisions lose against Hard's, in the same positions.

A cost is measured from a pick that was partly lucky, so a sum of costs adds up noise. The difference
between two costs on the same deals has no such bias, and the noise cancels. Only the passes lean towards
Hard's style, since their prior is its policy.
"""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from hearts_env import Rules
from hearts_game.coach.progress.journal import Journal
from hearts_game.storage.verdicts import KINDS, JudgedHand, Kind, Note

LEVEL_LOSSES = {"easy": 4.6, "normal": 1.6, "hard": 0.0, "expert": -1.1}  # from benchmarks/coach.py
MOST_POINTS = 3.0  # that one decision counts for, so that a single missed moon does not decide a rating
WINDOW = 50  # hands, over which the figure for today is taken
_MOST_HANDS, _MOST_BLOCKS, _LEAST_BLOCK, _LEAST_HANDS = 1000, 10, 5, 5
_LEAST_SPREAD = 2.0  # from hand to hand, as `normal`'s is: a few quiet hands do not show a steady player
_MOST_HINTED = 0.5  # of the decisions, beyond which the rest are likely to be only the easy ones
_LEAST_TARGET = 50  # below it most hands can end the game, and are played for that and not for points

HouseRule: TypeAlias = tuple[str, object]  # an option and its value
# The others only bar a few cards, move a pass, or matter once a game. A moon that is subtracted opens the
# same gap between the totals as one that is added.
_STAKES = (("passing", "none"), ("moon", "none"), ("jack_of_diamonds", True), ("no_trick_bonus", True))


class Trend(NamedTuple):
    before: float
    now: float
    hands: int  # in each of the two
    clear: bool  # of the noise


@dataclass(frozen=True)
class Rating:
    deck: str
    hands: list[JudgedHand]  # oldest first, each with some decision that was not hinted
    house_rules: frozenset[HouseRule] = frozenset()  # of those hands, where they change what is at stake

    @property
    def recent(self) -> list[JudgedHand]:
        return self.hands[-WINDOW:]

    @property
    def loss(self) -> float:
        """Below 0 for a player who is better than Hard."""
        return _mean(self.recent)

    @property
    def error(self) -> float | None:
        """The standard error. The interval is two of them each way."""
        return _error(self.recent) if _unaided(self.recent) >= _LEAST_HANDS else None

    @property
    def hinted(self) -> float:
        """The share of the recent hands' decisions that is left out."""
        return 1 - _unaided(self.recent) / len(self.recent)

    @property
    def is_comparable(self) -> bool:
        """Whether to name a level. The levels were measured under the standard rules."""
        is_standard = self.deck == "classic" and not self.house_rules
        return is_standard and self.error is not None and self.hinted <= _MOST_HINTED

    @property
    def levels(self) -> tuple[str, ...]:
        """Every level that the interval covers, the weakest first. It may lie between two."""
        if not self.is_comparable:
            return ()
        margin = 2 * _error(self.recent)
        return tuple(level for level, loss in LEVEL_LOSSES.items() if abs(loss - self.loss) <= margin)

    def by_kind(self) -> dict[Kind, float]:
        notes, hands = _notes(self.recent), _unaided(self.recent)
        return {kind: _lost(note for note in notes if note.kind == kind) / hands for kind in KINDS}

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
        return Counter(note.cause for note in _notes(self.recent) if note.cause).most_common(3)


def ratings(journal: Journal) -> list[Rating]:
    """Sum up the latest judged hands of the games that count. Each deck is apart, and so are house rules."""
    games = (game for game in map(journal.game, journal.game_ids()) if game.counts)
    newest_first = (
        (game, hand)
        for game in games
        for hand in sorted(game.hands.values(), key=lambda hand: -hand.number)
        if hand.is_current and not all(note.hinted for note in hand.notes)
    )
    groups = defaultdict[tuple[str, bool], list[tuple[JudgedHand, set[HouseRule]]]](list)
    for game, hand in reversed(list(itertools.islice(newest_first, _MOST_HANDS))):
        changed = _changed_stakes(game.rules) if game.rules else set()
        groups[game.deck, bool(changed)].append((hand, changed))
    return [
        Rating(deck, [hand for hand, _ in own], frozenset(one for _, some in own[-WINDOW:] for one in some))
        for (deck, _), own in sorted(groups.items())
    ]


def _changed_stakes(rules: Rules) -> set[HouseRule]:
    """Return the rules under which a hand's decisions lose more or less than under the standard ones."""
    changed: set[HouseRule] = {(name, value) for name, value in _STAKES if getattr(rules, name) == value}
    is_short = rules.deck == "classic" and rules.target < _LEAST_TARGET
    return changed | {("target", rules.target)} if is_short else changed


def _notes(hands: Sequence[JudgedHand]) -> list[Note]:
    return [note for hand in hands for note in hand.notes if not note.hinted]


def _lost(notes: Iterable[Note]) -> float:
    return sum(min(max(note.loss - note.par, -MOST_POINTS), MOST_POINTS) for note in notes)


def _unaided(hands: Sequence[JudgedHand]) -> float:
    """Count each hand by the share of its decisions that were made without a hint."""
    return sum(len(_notes([hand])) / len(hand.notes) for hand in hands)


def _mean(hands: Sequence[JudgedHand]) -> float:
    return _lost(_notes(hands)) / _unaided(hands)


def _error(hands: Sequence[JudgedHand]) -> float:
    mean, count = _mean(hands), _unaided(hands)
    squares = sum((_lost(_notes([hand])) - mean * _unaided([hand])) ** 2 for hand in hands)
    return math.sqrt(max(squares / max(count - 1, 1), _LEAST_SPREAD**2) / count)
