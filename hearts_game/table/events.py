"""All that a face learns of a hand. Only `HandOver` shows a card that the player has not seen."""

from collections.abc import Callable
from dataclasses import dataclass, field

from hearts_env import Table, View
from hearts_env.cards import Card
from hearts_env.legality import why_illegal
from hearts_game.table.history import History


@dataclass(frozen=True)
class PlayerState:
    """The table as the player sees it at one moment."""

    view: View
    hand_size: int  # as dealt
    card_counts: tuple[int, ...]  # by seat; cards put down for a pass count until they change hands
    chosen: tuple[Card, ...]  # picked for the pass, but not yet passed
    your_turn: bool
    choosing_pass: bool
    can_finish: bool
    counts: bool  # in the statistics

    def refusal(self, card: Card) -> str | None:
        """Say why the player may not pass or play a card now."""
        return why_illegal(self.view, card)


@dataclass(frozen=True)
class YourTurn:
    """It comes again until the player has moved."""


@dataclass(frozen=True)
class BotTurn:
    """The bot moves when the next event is asked for.

    That is slow, unless `prepare` has been called first. Any thread may call it, and it changes nothing.
    """

    seat: int
    passing: bool
    prepare: Callable[[], None] = field(compare=False, repr=False)


@dataclass(frozen=True)
class CardPassed:
    """A bot has put down one card of its pass."""

    seat: int


@dataclass(frozen=True)
class PassReceived:
    view: View


@dataclass(frozen=True)
class CardPlayed:
    seat: int
    card: Card
    view: View  # just after it


@dataclass(frozen=True)
class HandOver:
    hand: Table
    history: History  # ends with this hand
    original: Table | None  # in a replay, the hand as it was first played


Event = YourTurn | BotTurn | CardPassed | PassReceived | CardPlayed | HandOver
