"""The coach's findings as data, which is also the form in which they are kept."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from pydantic import Field

from hearts_game.storage.documents import Document, Model, StoredRules

MOST_MARKED = 3

Kind = Literal["pass", "lead", "follow", "discard", "moon", "endgame"]
KINDS: tuple[Kind, ...] = get_args(Kind)
Standing = Literal["pick", "level", "close", "mistake"]  # "close" is too close to tell
_Card = Annotated[int, Field(ge=0, le=51)]
_Cards = Annotated[tuple[_Card, ...], Field(min_length=1, max_length=3)]
_Points = Annotated[float, Field(ge=-10_000, le=10_000)]
Cost = tuple[_Card, _Points, bool]  # a card, its loss, and whether that is clear of the noise


class Reason(Model):
    """Why a choice is worse than the pick, or what the pick does. It has the facts for a sentence."""

    cause: str  # empty where there are only figures
    case: str = ""  # where a cause has several
    passing: bool = False
    cards: tuple[_Card, ...] = ()  # that it is about
    others: tuple[_Card, ...] = ()  # that they bear on
    place: Annotated[int, Field(ge=0, le=3)] | None = None  # a seat, counted clockwise from the one judged
    suit: Annotated[int, Field(ge=0, le=3)] = 0
    count: int = 0  # of guards, or of cards still out
    queen: bool = False  # whether the penalty is Q♠, and not hearts
    mixed: bool = False  # whether it is both, so that the figures are points
    chance: float = 0.0  # that the penalty comes in the way named
    figures: tuple[float, float] = (0.0, 0.0)  # one for each of the two choices, the larger first
    share: float = 0.0  # of the loss that it accounts for
    also: "Reason | None" = None  # a second cause


class Comparison(Model):
    """One choice against the pick. In a pair of figures, the pick's comes second."""

    cards: _Cards
    best: _Cards
    loss: _Points  # below 0 for a pass that the search overlooked, and that did better than its pick
    loss_error: _Points = 0.0
    is_mistake: bool  # whether the loss is clear of the noise
    is_level: bool = False  # whether it is surely small
    points: tuple[_Points, _Points] = (0.0, 0.0)
    win_chances: tuple[float, float] | None = None  # only where the game turns on the choice
    reason: Reason | None = None
    depth: Annotated[int, Field(ge=0, le=100)] = 0  # 1, or more after a deeper look; 0 by an earlier search

    @property
    def standing(self) -> Standing:
        if self.cards == self.best:
            return "pick"
        return "mistake" if self.is_mistake else "level" if self.is_level else "close"


class Note(Comparison):
    """What the coach made of one decision."""

    step: Annotated[int, Field(ge=0, le=52)]
    kind: Kind
    cause: str
    costs: tuple[Cost, ...]
    par: _Points = 0.0  # what the choice of the level `hard` would have cost, on the same deals
    merits: tuple[Reason, ...] = ()  # of the pick
    hinted: bool = False  # whether the player asked for a hint first
    tries: Annotated[int, Field(ge=0)] = 0  # in practice
    solved: bool = False
    explanation: str = ""  # version 1 kept a sentence in place of the figures and the reason

    def merged(self, other: "Note") -> "Note":
        """Of two notes on one decision, keep the deeper verdict, and what either knows of the player."""
        player = {
            "hinted": self.hinted or other.hinted,
            "tries": max(self.tries, other.tries),
            "solved": self.solved or other.solved,
        }
        return (other if other.depth > self.depth else self).model_copy(update=player)


class JudgedHand(Model):
    number: Annotated[int, Field(ge=0)]
    notes: tuple[Note, ...] = ()
    complete: bool = False

    @property
    def loss(self) -> float:
        """What its mistakes cost. The other choices' figures are mostly noise."""
        return sum(note.loss for note in self.notes if note.is_mistake)

    @property
    def is_current(self) -> bool:
        """Whether it is judged to its end, and all by today's search."""
        return self.complete and all(note.depth for note in self.notes)

    def merged(self, other: "JudgedHand") -> "JudgedHand":
        by_step: dict[int, Note] = {}
        for note in (*self.notes, *other.notes):
            by_step[note.step] = by_step.get(note.step, note).merged(note)
        notes = tuple(by_step[step] for step in sorted(by_step))
        return JudgedHand(number=self.number, notes=notes, complete=self.complete or other.complete)


class JudgedGame(Document):
    VERSION = 2

    deck: Literal["classic", "small"] = "classic"
    rules: StoredRules | None = None  # unknown in version 1, whose hands are judged again
    counts: bool = True
    hands: dict[str, JudgedHand] = Field(default_factory=dict)  # by a digest of the deal and its play

    def merged(self, newer: "JudgedGame") -> "JudgedGame":
        """Join what two windows know. Nothing in either is lost."""
        both = {key: hand.merged(newer.hands[key]) for key, hand in self.hands.items() if key in newer.hands}
        hands = self.hands | newer.hands | both
        rules = newer.rules or self.rules
        return JudgedGame(deck=newer.deck, rules=rules, counts=self.counts and newer.counts, hands=hands)


def missed_stopper(notes: Iterable[Note]) -> Note | None:
    """Return the decision at which the pick would have done most against a moon, and was not chosen."""
    gaps = [
        (merit.figures[1] - merit.figures[0], note)
        for note in notes
        for merit in note.merits
        if merit.cause == "stops the moon" and note.cards == merit.others
    ]
    return max(gaps, key=lambda gap: gap[0])[1] if gaps else None


def costliest(notes: Iterable[Note]) -> list[Note]:
    """Return the mistakes worth marking, the worst first."""
    return sorted((note for note in notes if note.is_mistake), key=lambda note: -note.loss)[:MOST_MARKED]
