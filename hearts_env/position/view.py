"""What one seat knows. A view is a snapshot that never held the hidden cards or the seed."""

import operator
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from hearts_env.cards import Card, card_names, from_bitboard
from hearts_env.checks import short_repr
from hearts_env.engine import batch
from hearts_env.engine import layout as at
from hearts_env.engine.rows import RowsHolder, from_row, from_rows, observe_row, observe_rows
from hearts_env.errors import HeartsError
from hearts_env.observation import Observation
from hearts_env.position.public import Position
from hearts_env.position.render import html, prose
from hearts_env.position.set_up import DICT_VERSION, in_order, stored_fields
from hearts_env.position.view_rebuilding import DEFINING_KEYS, DERIVED_KEYS, rebuilt_row

_NOT_BY_HAND = "views cannot be built by hand; ask a table or an environment for them"


class View(Position):
    """One seat's knowledge of one table. Get one from `Table.view` or the environment's `view`."""

    __slots__ = ()

    def __init__(self, *_: object) -> None:
        raise HeartsError(_NOT_BY_HAND)

    @property
    def seat(self) -> int:
        return self._row.item(at.VIEWER)

    @property
    def hand(self) -> tuple[Card, ...]:
        return from_bitboard(self._row.item(at.HAND + self.seat))

    @property
    def passed(self) -> tuple[Card, ...]:
        """The cards chosen for the pass so far, in order of id."""
        return from_bitboard(self._row.item(at.PASSED + self.seat))

    @property
    def received(self) -> tuple[Card, ...]:
        return from_bitboard(self._row.item(at.PASSED + (self.seat - self.pass_offset) % 4))

    def observe(self) -> Observation:
        """Return the observation that the environment gives for this view."""
        return observe_row(self._row, self.seat)

    def to_text(self) -> str:
        """Return all that the seat knows, in plain words, with its legal cards. `str(view)` is the same."""
        return prose.describe(self, self.seat)

    __str__ = to_text

    def to_dict(self) -> dict[str, Any]:
        """Return every field in JSON's types, with cards as ids."""
        plays, turn = list(map(list, self.plays)), self.turn
        finished = len(plays) // 4 * 4
        winners = [*(seat for seat, _ in plays[4::4]), turn]
        return {
            "version": DICT_VERSION,
            "rules": self.rules.to_dict(),
            "hand_number": self.hand_number,
            "dealer": self.dealer,
            "scores": list(self.scores),
            "seat": self.seat,
            "hand": list(self.hand),
            "passed": list(self.passed),
            "received": list(self.received),
            "plays": plays,
            "turn": turn,
            "legal": list(self.legal),
            "passing": self.passing,
            "pass_offset": self.pass_offset,
            "pass_count": self._row.item(at.PASS_COUNT),
            "trick": plays[finished:],
            "tricks": [{"plays": plays[n : n + 4], "winner": winners[n // 4]} for n in range(0, finished, 4)],
            "taken": list(map(list, self.taken)),
            "points": list(self.points),
            "hearts_broken": self.hearts_broken,
            "settled": self.settled,
            "hand_over": self.hand_over,
            "game_over": self.game_over,
            "shooter": self.shooter,
            "winners": list(self.winners),
        }

    @staticmethod
    def from_dict(fields: Mapping[str, Any]) -> "View":
        """Return the view that `to_dict` describes, provided that some deal leads to it."""
        given = stored_fields("view", fields, (*DEFINING_KEYS, *DERIVED_KEYS))
        view = from_row(View, rebuilt_row(given))
        for key, value in view.to_dict().items():
            if key in DERIVED_KEYS and key in given and _plain(given[key]) != value:
                raise HeartsError(
                    f"{key} is {short_repr(given[key])}, but the rest gives {short_repr(value)}"
                )
        return view

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._row.tobytes() == other._row.tobytes()

    def __hash__(self) -> int:
        return hash(self._row.tobytes())

    def __repr__(self) -> str:
        return f"<View of seat {self.seat} after {len(self.plays)} plays: {card_names(self.hand)}>"

    def _repr_html_(self) -> str:
        return html.draw(self, self.seat, {"Passed": self.passed, "Received": self.received}.items())


class Views(RowsHolder):
    """A batch of views, one a table. Get one from `Tables.views` or `Views.of`."""

    __slots__ = ()

    def __init__(self, *_: object) -> None:
        raise HeartsError(_NOT_BY_HAND)

    @staticmethod
    def of(views: Iterable[View]) -> "Views":
        rows = []
        for view in views:
            if not isinstance(view, View):
                raise HeartsError(f"expected a hearts_env.View, not {short_repr(view)}")
            rows.append(view._row)
        return from_rows(Views, np.array(rows, np.int64).reshape(-1, at.ROW_SIZE))

    @property
    def seats(self) -> at.Ints:
        return self._rows[:, at.VIEWER].copy()

    def masks(self) -> at.Bytes:
        """Return the legal cards, as int8 of shape (views, 52)."""
        masks = np.empty((len(self), 52), np.int8)
        batch.masks(self._rows, self.seats, masks)
        return masks

    def observe(self) -> Observation:
        return observe_rows(self._rows, self.seats)

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: int) -> View:
        return from_row(View, self._rows[operator.index(index)].copy())

    def __iter__(self) -> Iterator[View]:
        return (self[index] for index in range(len(self)))


def _plain(value: Any, depth: int = 4) -> Any:
    """Turn tuples and arrays into lists, as deep as a view's dict goes."""
    if isinstance(value, Mapping) and depth:
        return {key: _plain(part, depth - 1) for key, part in value.items()}
    return [_plain(part, depth - 1) for part in value] if in_order(value) and depth else value
