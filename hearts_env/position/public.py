"""What every seat knows of a table."""

from typing import NamedTuple

from hearts_env.cards import Card, from_bitboard
from hearts_env.engine import layout as at
from hearts_env.engine import single
from hearts_env.engine.rows import RowHolder
from hearts_env.position.set_up import deck_of
from hearts_env.rules import Rules, rules_of_row


class Play(NamedTuple):
    seat: int
    card: Card


class Trick(NamedTuple):
    plays: tuple[Play, ...]
    winner: int


class Position(RowHolder):
    """The public facts that a `Table` and a `View` share. Seats are absolute, 0 to 3."""

    __slots__ = ()

    @property
    def rules(self) -> Rules:
        return rules_of_row(self._row)

    @property
    def dealer(self) -> int:
        return self._row.item(at.DEALER)

    @property
    def hand_number(self) -> int:
        return self._row.item(at.HAND_NUMBER)

    @property
    def turn(self) -> int:
        """The seat to act; once the hand is over, the one that took the last trick."""
        return self._row.item(at.TURN)

    @property
    def legal(self) -> tuple[Card, ...]:
        """The cards to choose from. In a view this is empty unless it is the viewer's turn."""
        return from_bitboard(self._row.item(at.LEGAL))

    @property
    def passing(self) -> bool:
        return self._row.item(at.PHASE) == at.PASSING

    @property
    def pass_offset(self) -> int:
        """0 hold, 1 left, 2 across, 3 right."""
        return self._row.item(at.PASS_OFFSET)

    @property
    def scores(self) -> tuple[int, ...]:
        """The game totals, which change when a hand ends."""
        return tuple(self._row[at.TOTAL : at.TOTAL + 4].tolist())

    @property
    def points(self) -> tuple[int, ...]:
        """The points taken in this hand; once it is over, its scores with any moon and bonus."""
        return tuple(self._row[at.POINTS : at.POINTS + 4].tolist())

    @property
    def taken(self) -> tuple[tuple[Card, ...], ...]:
        """The cards in each seat's tricks."""
        return self._cards_by_seat(at.TAKEN)

    @property
    def plays(self) -> tuple[Play, ...]:
        """This hand's `(seat, card)` pairs, in order."""
        history = self._row[at.HISTORY : at.HAND_FIELDS].astype("<i8").tobytes()
        return tuple(map(_PLAYS.__getitem__, history[: self._row.item(at.PLAY_COUNT)]))

    @property
    def trick(self) -> tuple[Play, ...]:
        """The plays of the open trick."""
        plays = self.plays
        return plays[len(plays) // 4 * 4 :]

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This hand's finished tricks."""
        plays = self.plays
        leaders = [*(seat for seat, _ in plays[4::4]), self.turn]
        return tuple(Trick(plays[4 * n : 4 * n + 4], leaders[n]) for n in range(len(plays) // 4))

    @property
    def hearts_broken(self) -> bool:
        """Whether hearts may be led freely after the first trick."""
        return single.hearts_broken(self._row)

    @property
    def settled(self) -> bool:
        """Whether no card can change this hand's score any more."""
        return single.is_settled(self._row)

    @property
    def hand_over(self) -> bool:
        return self._row.item(at.PHASE) >= at.HAND_OVER

    @property
    def game_over(self) -> bool:
        return self._row.item(at.PHASE) == at.GAME_OVER

    @property
    def shooter(self) -> int | None:
        """The seat that shot the moon in the hand that has just ended."""
        seat = self._row.item(at.SHOOTER)
        return None if seat == at.NOBODY else seat

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats, once the game is over."""
        return from_bitboard(self._row.item(at.WINNERS))

    @property
    def _hands(self) -> tuple[tuple[Card, ...], ...]:
        """In a view, the other seats' are empty."""
        return self._cards_by_seat(at.HAND)

    @property
    def _passes(self) -> tuple[tuple[Card, ...], ...]:
        return self._cards_by_seat(at.PASSED)

    def _hand_size(self, seat: int) -> int:
        chosen = min(max(self._row.item(at.PASS_COUNT) - 3 * seat, 0), 3) if self.passing else 0
        played: int = self._row.item(at.PLAYED + seat).bit_count()
        return deck_of(self.rules).bit_count() // 4 - chosen - played

    def _cards_by_seat(self, field: int) -> tuple[tuple[Card, ...], ...]:
        return tuple(from_bitboard(cards) for cards in self._row[field : field + 4].tolist())


_PLAYS = [Play(*divmod(byte, 64)) for byte in range(256)]
