"""The turn loop behind both faces. It keeps the table, and hands out only what the player may see."""

from collections.abc import Iterator, Sequence

from hearts_env import Table
from hearts_env.cards import Card
from hearts_game.positions.hands import YOU
from hearts_game.table.bots import Opponents
from hearts_game.table.events import (
    BotTurn,
    CardPassed,
    CardPlayed,
    Event,
    HandOver,
    PassReceived,
    PlayerState,
    YourTurn,
)
from hearts_game.table.history import History, PastHand
from hearts_game.table.session import Game, Replay, Session


class _BotMove:
    """Worked out on a copy of the table, so that a face may abandon it at any time."""

    def __init__(self, opponents: Opponents, table: Table) -> None:
        self._opponents, self._table = opponents, table.copy()
        self._card: Card | None = None

    def prepare(self) -> None:
        self.card()  # not returned, since a bot's pass is secret

    def card(self) -> Card:
        if self._card is None:
            self._card = self._opponents.choose(self._table)
        return self._card


class TurnLoop:
    """A face shows `events()` and `state`, and makes the player's moves through the other methods.

    Building one loads the bots, which is slow, and `close` lets them go.
    A refused move raises `IllegalMoveError`.
    """

    def __init__(self, session: Session) -> None:
        self._session, self._bots = session, Opponents(session.opponents)
        self.opponents, self.is_replay = session.opponents, isinstance(session, Replay)
        self._pending: list[Event] = []  # from the latest move

    @property
    def state(self) -> PlayerState:
        session, table = self._session, self._session.table
        return PlayerState(
            view=table.view(YOU),
            hand_size=len(table.deal[YOU]),
            card_counts=tuple(
                len(held) + len(passed) * table.passing
                for held, passed in zip(table.hands, table.passes, strict=True)
            ),
            chosen=session.chosen,
            your_turn=session.your_turn,
            choosing_pass=session.choosing_pass,
            can_finish=session.can_finish,
            counts=isinstance(session, Game) and session.counts,
        )

    @property
    def undo_forfeits(self) -> bool:
        """Whether an undo now would take the game out of the statistics, so that a face should ask first."""
        return self.state.counts and not self._session.chosen and self._session.can_undo

    def close(self) -> None:
        self._bots.close()

    def events(self) -> Iterator[Event]:
        """Play the hand to its end. A move is made and saved before its event is yielded.

        Nothing happens between events, so a face may pause, or drop the iterator and ask for another.
        A bot that fails raises `BotError`, and leaves the game as it was.
        """
        session = self._session
        while self._pending or not session.table.hand_over:
            if self._pending:
                yield self._pending.pop(0)
            elif session.your_turn:
                yield YourTurn()
            else:
                move = _BotMove(self._bots, session.table)
                yield BotTurn(session.table.turn, session.table.passing, move.prepare)
                self._move_bot(move.card())
        original = session.original if isinstance(session, Replay) else None
        yield HandOver(session.table.copy(), self.history(), original)

    def history(self) -> History:
        """Return the hands that are finished."""
        session = self._session
        if isinstance(session, Game):
            return History.of(session, trusted=True)
        hands = [PastHand(session.table.copy(), ("", *self.opponents))] if session.table.hand_over else []
        return History(hands, 0, over=False, trusted=True)

    def choose(self, cards: Sequence[Card]) -> None:
        self._session.choose(cards)

    def pass_chosen(self) -> None:
        self._session.pass_chosen()

    def play(self, card: Card) -> None:
        self._session.play(card)
        self._pending = [CardPlayed(YOU, card, self._session.table.view(YOU))]

    def finish_hand(self) -> None:
        self._session.finish_hand()
        self._pending = []

    def undo(self) -> None:
        self._session.undo()
        self._pending = []

    def deal(self) -> None:
        """Go on from a finished hand: to the next in a game, and to the same again in a replay."""
        if isinstance(self._session, Game):
            self._session.next_hand()
        elif isinstance(self._session, Replay):
            self._session.restart()
        self._pending = []

    def _move_bot(self, card: Card) -> None:
        table = self._session.table
        seat, passing = table.turn, table.passing
        self._session.advance(card)
        view = table.view(YOU)
        self._pending = [CardPassed(seat) if passing else CardPlayed(seat, card, view)]
        if passing and not view.passing:
            self._pending.append(PassReceived(view))
