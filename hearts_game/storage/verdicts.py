"""Verdicts in the form in which they are kept."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from pydantic import Field

from hearts_env.cards import card_names
from hearts_game.storage.documents import Document, Model

MOST_MARKED = 3

Kind = Literal["pass", "lead", "follow", "discard", "moon", "endgame"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_Card = Annotated[int, Field(ge=0, le=51)]
_Cards = Annotated[tuple[_Card, ...], Field(min_length=1, max_length=3)]
_Points = Annotated[float, Field(ge=-10_000, le=10_000)]
Cost = tuple[_Card, _Points, bool]  # a card, its loss, and whether that is clear of the noise


class Note(Model):
    """What the coach made of one decision."""

    step: Annotated[int, Field(ge=0, le=52)]
    cards: _Cards
    best: _Cards
    loss: _Points
    is_mistake: bool
    kind: Kind
    cause: str
    explanation: str
    costs: tuple[Cost, ...]
    tries: Annotated[int, Field(ge=0)] = 0  # in practice
    solved: bool = False

    @property
    def deed(self) -> str:
        names = card_names(self.cards)
        return f"Trick {(self.step + 3) // 4}, you played {names}." if self.step else f"You passed {names}."


class JudgedHand(Model):
    number: Annotated[int, Field(ge=0)]
    notes: tuple[Note, ...] = ()
    complete: bool = False

    @property
    def loss(self) -> float:
        return sum(note.loss for note in self.notes)

    def merged(self, other: "JudgedHand") -> "JudgedHand":
        """Of two notes on one decision, keep the one that has gone further in practice."""
        notes = sorted((*other.notes, *self.notes), key=lambda note: (note.step, note.solved, note.tries))
        by_step = {note.step: note for note in notes}
        complete = self.complete or other.complete
        return JudgedHand(number=self.number, notes=tuple(by_step.values()), complete=complete)


class JudgedGame(Document):
    VERSION = 1

    deck: Literal["classic", "small"] = "classic"
    counts: bool = True
    hands: dict[str, JudgedHand] = Field(default_factory=dict)  # by a digest of the deal and its play

    def merged(self, newer: "JudgedGame") -> "JudgedGame":
        """Join what two windows know. Nothing in either is lost."""
        both = {key: hand.merged(newer.hands[key]) for key, hand in self.hands.items() if key in newer.hands}
        hands = self.hands | newer.hands | both
        return JudgedGame(deck=newer.deck, counts=self.counts and newer.counts, hands=hands)


def costliest(notes: Iterable[Note]) -> list[Note]:
    """Return the mistakes worth marking, the worst first."""
    return sorted((note for note in notes if note.is_mistake), key=lambda note: -note.loss)[:MOST_MARKED]
