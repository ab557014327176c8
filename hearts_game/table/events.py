"""All that a person learns at a table. It is plain data, with no hidden card and no seed."""

import dataclasses
from dataclasses import dataclass
from typing import Any

from hearts_env import View
from hearts_env.cards import Card
from hearts_env.position.public import Play


@dataclass(frozen=True)
class SeatState:
    """The table as one person sees it now. Until the passes change hands, `view` is the hand as dealt."""

    view: View
    chosen: tuple[Card, ...]  # for the pass
    waiting_for: tuple[int, ...]  # the seats that have to act; several, during the pass
    can_finish: bool

    @property
    def your_turn(self) -> bool:
        return self.view.seat in self.waiting_for

    @property
    def choosing_pass(self) -> bool:
        return self.your_turn and self.view.passing

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"view": self.view.to_dict()}


@dataclass(frozen=True)
class Event:
    def to_dict(self) -> dict[str, Any]:
        return {"type": type(self).__name__} | dataclasses.asdict(self)


@dataclass(frozen=True)
class Dealt(Event):
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Passed(Event):
    seat: int


@dataclass(frozen=True)
class PassReceived(Event):
    giver: int
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class CardPlayed(Event):
    seat: int
    card: Card
    led: bool


@dataclass(frozen=True)
class TrickTaken(Event):
    plays: tuple[Play, ...]
    winner: int


@dataclass(frozen=True)
class TakenBack(Event):
    """An undo. The seat's state says where it has led."""


@dataclass(frozen=True)
class HandOver(Event):
    points: tuple[int, ...]
    scores: tuple[int, ...]
    shooter: int | None
    ends_game: bool
