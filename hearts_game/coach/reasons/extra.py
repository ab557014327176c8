"""The points that a mistake takes beyond the pick's, and how many of them come in some of its tricks."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from hearts_env.cards import Card
from hearts_game.coach.reasons.paired import Array, Cause, Line, PairedLines, per_deal
from hearts_game.positions.knowledge import unseen
from hearts_game.storage.verdicts import Reason

_MUCH = 0.4  # of the extra points, that a cause must account for, however small the loss
_MOSTLY = 0.7  # of the extra points, for Q♠ or the hearts to be spoken of alone

Tricks: TypeAlias = Callable[[Line], Array]  # which of a line's tricks a cause is about


class ExtraPenalties:
    """A cause must be worth `needed`, where each point that is taken costs `rate`."""

    def __init__(self, lines: PairedLines, needed: float, rate: float) -> None:
        self.lines, self._needed, self._rate = lines, needed, rate
        self.spent, self.kept = lines.spent, lines.kept
        self.view, self.worse, self.better = lines.view, lines.worse, lines.better
        self.unseen = unseen(self.view)
        misses_moons = self.better.shoots.sum() > self.worse.shoots.sum()
        self._no_moon_missed = ~(misses_moons & lines.differs(lambda line: line.shoots))[:, None]
        self._size = self._extra(lambda line: line.won)
        self.is_enough = self._size >= needed
        hearts = self._more(lambda line: line.hearts)
        self.queen = self._size - hearts >= max(_MOSTLY * self._size, needed)
        self._mixed = not self.queen and hearts < max(_MOSTLY * self._size, needed)
        self.only_hearts = not (self.queen or self._mixed)

    def reason(self, cause: str, case: str, cards: Sequence[Card], **facts: Any) -> Reason:
        """Its figures are all that each choice takes from here."""
        figures = self.lines.figures(
            lambda line: line.queens if self.queen else line.penalties if self._mixed else line.hearts
        )
        kind = {"queen": self.queen, "mixed": self._mixed}
        return self.worse.reason(cause, case, cards=cards, figures=figures, **kind, **facts)

    def _extra(self, tricks: Tricks) -> float:
        return self._more(lambda line: line.penalties * tricks(line))

    def _more(self, taken: Callable[[Line], Array]) -> float:
        """Points that are taken for want of a moon are the moon's doing."""
        return self._rate * per_deal((taken(self.worse) - taken(self.better)) * self._no_moon_missed)

    def _cause(
        self, reason: Reason, tricks: Tricks, applies_to: Callable[[Line], bool] | None = None
    ) -> Cause | None:
        """By default it applies to any choice that pays about as much in such tricks."""
        if (extra := self._extra(tricks)) < max(self._needed, _MUCH * self._size):
            return None
        applies_to = applies_to or self.lines.like_the_worse(lambda line: line.penalties * tricks(line))
        return Cause(reason, min(extra, self._size), applies_to)
