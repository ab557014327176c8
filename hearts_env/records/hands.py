"""One finished hand, and its replay on the engine."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence

from hearts_env.cards import Card
from hearts_env.checks import short_repr, whole_number
from hearts_env.engine.rows import from_row
from hearts_env.errors import HeartsError
from hearts_env.position.render.text import PASS_NAMES
from hearts_env.position.set_up import STORED_LIMITS, first_row
from hearts_env.position.table import Table, play_actions
from hearts_env.rules import Rules

UNNAMED = ("player_0", "player_1", "player_2", "player_3")


@dataclasses.dataclass(frozen=True, kw_only=True)
class HandRecord:
    """One finished hand. Whatever comes in fours is by seat."""

    players: tuple[str, ...]
    rules: Rules
    seed: int  # the table's, which the hands of one game share
    hand_number: int
    dealer: int
    scores: tuple[int, ...]  # the game totals before this hand
    hands: tuple[tuple[Card, ...], ...]  # as dealt, before passing
    actions: tuple[Card, ...]  # the passes and then the plays
    points: tuple[int, ...]  # this hand's scores

    @staticmethod
    def of(table: Table, players: Sequence[str]) -> "HandRecord":
        """Record the hand that has just ended at `table`, whose seats had these names."""
        if not isinstance(table, Table) or not table.hand_over:
            raise HeartsError("only a table whose hand is over can be recorded")
        is_four = isinstance(players, list | tuple) and len(players) == 4
        if not (is_four and all(isinstance(name, str) for name in players)):
            raise HeartsError(
                f"players must be a list of four strings, one for each seat, not {short_repr(players)}"
            )
        return HandRecord(
            players=tuple(players),
            rules=table.rules,
            seed=table.seed,
            hand_number=table.hand_number,
            dealer=table.dealer,
            scores=tuple(total - points for total, points in zip(table.scores, table.points, strict=True)),
            hands=table.deal,
            actions=table.actions,
            points=table.points,
        )

    def replay(self, actions: int | None = None) -> Table:
        """Return the table after so many of the actions; by default after all, with the points checked."""
        start = self.seed, self.hand_number, self.hands, self.dealer, self.scores
        table = from_row(Table, first_row(Rules.of(self.rules), *start, STORED_LIMITS))
        count = None if actions is None else whole_number("actions", actions, 0, len(self.actions))
        play_actions(table, self.actions[:count])
        if actions is None and not table.hand_over:
            raise HeartsError(f"the hand is not over after its {len(self.actions)} actions")
        if actions is None and table.points != tuple(self.points):
            raise HeartsError(
                f"points is {short_repr(list(self.points))}, but the play gives {list(table.points)}"
            )
        return table


def finished_or_not(table: Table, players: Sequence[str] = UNNAMED) -> HandRecord | Table:
    return HandRecord.of(table, players) if table.hand_over else table


def check_pass_is_given(start: Table, actions: Sequence[Card], remedy: str) -> None:
    """Refuse with the true cause a hand that was logged from its first trick on, as many programs do."""
    if start.passing and len(set(actions)) == len(actions) == 4 * len(start.hands[0]):
        raise HeartsError(
            f"the passes are missing: this hand has a {PASS_NAMES[start.pass_offset]}, but only its plays "
            f"are given. To read it without them, give the cards as held after the pass, and {remedy}"
        )


def each_record(records: Iterable[HandRecord]) -> Iterator[HandRecord]:
    for record in records if isinstance(records, Iterable) else [records]:
        if not isinstance(record, HandRecord):
            raise HeartsError(f"expected a HandRecord, not {short_repr(record)}")
        yield record
