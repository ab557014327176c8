"""Keeps a session going: its people's moves, its bots', and letting it go."""

import asyncio
import contextlib
import functools
import secrets
from abc import abstractmethod
from collections.abc import AsyncIterator, Callable
from typing import TypeVar

from hearts_env import HeartsError
from hearts_game.faces.web.page import Page
from hearts_game.faces.web.protocol import RefusalError, tell_operator
from hearts_game.faces.web.rooms.audience import Audience
from hearts_game.faces.web.rooms.house import House
from hearts_game.faces.web.rooms.opponents import has_slow_bot, is_slow, load_shared
from hearts_game.table.bots import BotMove, SeatedBots
from hearts_game.table.game import Game
from hearts_game.table.lobby import Lobby
from hearts_game.table.session import Session

_Value = TypeVar("_Value")
_BOT_FAILED = (
    "A bot has failed, so the game has stopped. It is saved, and the server's terminal has the reason."
)


class Room(Audience):
    """Changes are made one at a time, on a worker's thread. Each is saved before any page hears of it.

    The bots move as soon as they can, and a page shows their moves at its own pace.
    """

    def __init__(self, house: House, lobby: Lobby) -> None:
        super().__init__(house, lobby)
        self._bots: SeatedBots | None = None
        self._lock = asyncio.Lock()
        self._driving = False
        self._lingering: asyncio.Task[None] | None = None

    @abstractmethod
    async def go_on(self, page: Page, at: str) -> None:
        """Leave a finished hand behind."""

    def release(self) -> None:
        self.held = None

    def reading(self) -> contextlib.AbstractAsyncContextManager[None]:
        """Keep the session still, to look at it."""
        return self._lock

    @contextlib.asynccontextmanager
    async def changing(self) -> AsyncIterator[None]:
        """Have the room to oneself. Unless the block raises, the pages are then shown its new state."""
        async with self._lock:
            yield
            self._draw()
            self._post()
            if not self._driving and self._has_move_due():
                self._driving = True
                self.house.start(self._drive())

    async def move(self, page: Page, at: str, make: Callable[[Session, int], _Value]) -> _Value:
        """Act for the page's seat, unless it has moved since the frame that was stamped `at`."""

        def made() -> _Value:
            session, seat = self.seated(page)
            if at != self._stamp(session.state(seat)):
                raise RefusalError("The table has moved on since then.", "stale")
            with session.as_one_change():
                return make(session, seat)

        async with self.changing():
            return await self.house.workers.quick(made)

    def undo(self, session: Session, seat: int) -> None:
        session.undo(seat)
        self.release()
        self._showing = secrets.token_hex(4)

    async def leave(self, page: Page, *, for_good: bool = False) -> None:
        """An empty table that its save can bring back is let go at once, so that a terminal can open it."""
        async with self.changing():
            self.pages.discard(page)
            if self.pages or self.session is None:
                return
            is_resumable = isinstance(self.session, Game) and not self.session.over
            if (is_resumable or for_good) and not self._is_unsaved():
                await self._clear()
            else:
                if self._lingering:
                    self._lingering.cancel()
                self._lingering = self.house.start(self._linger())

    def close(self) -> None:
        """The server has stopped. A game that could not be saved gets a last try."""
        self.lobby.close()
        if self._bots:
            self._bots.close()

    async def _open(self, make: Callable[[], Session]) -> None:
        """Seat a session, in place of any other. The room must be `changing`."""
        house = self.house
        await house.ready.wait()
        while self not in house.tables and len(house.tables) >= house.plan.limits.tables:
            if not (spare := next((room for room in house.tables if room.is_abandoned()), None)):
                raise RefusalError("Every table is taken. Try again in a few minutes.", "full")
            await spare.clear_if_saved()
        house.tables.add(self)
        try:
            session = await house.workers.quick(make)
            if session is not self.session or self.trouble:
                slow = has_slow_bot(session) or has_slow_bot(self.session)
                await (house.workers.slow if slow else house.workers.quick)(self._begin, session)
        finally:
            if self.session is None:
                house.tables.discard(self)

    def _begin(self, session: Session) -> None:
        bots = self.lobby.open(session, functools.partial(load_shared, self.house.workers.searchers))
        if self._bots:
            self._bots.close()
        self.release()
        self.session, self._bots, self.trouble, self._showing = session, bots, "", secrets.token_hex(4)

    async def _clear(self, *, put_aside: bool = False) -> None:
        bots, slow = self._bots, has_slow_bot(self.session)
        self.session, self._bots, self.trouble, self.held = None, None, "", None
        self.house.tables.discard(self)
        await self.house.workers.quick(lambda: self.lobby.close(put_aside=put_aside))
        if bots and slow:
            await self.house.workers.slow(bots.close)

    def _is_unsaved(self) -> bool:
        return self.lobby.game is not None and self.lobby.unsaved

    async def _linger(self) -> None:
        while self.session and not self.pages:
            await asyncio.sleep(self.house.plan.limits.linger_seconds)
            await asyncio.shield(self.clear_if_saved())

    def is_abandoned(self) -> bool:
        """Whether it only waits in case its page comes back, and so gives way to a table that is wanted."""
        return not (self.pages or self._is_unsaved() or self._lock.locked())

    async def clear_if_saved(self) -> None:
        async with self._lock:
            if self.lobby.game and self._is_unsaved():
                await self.house.workers.quick(self.lobby.game.on_change)
            if not (self.pages or self._is_unsaved()):
                await self._clear()

    def _stand_in_due(self) -> Callable[[], None] | None:
        return None

    def _has_move_due(self) -> bool:
        if not (self.session and self.pages) or self.trouble or self.held or self.session.table.hand_over:
            return False
        return self.session.table.turn not in self.session.people or self._stand_in_due() is not None

    async def _drive(self) -> None:
        thought: BotMove | None = None
        session = None
        try:
            while True:
                try:
                    async with self._lock:
                        if not self._has_move_due():
                            return
                        thought, session = thought if session is self.session else None, self.session
                        thought = await self.house.workers.quick(self._make_quick_moves, thought)
                        self._post()
                    if thought:  # with the room free, for a pass or an undo
                        await self.house.workers.slow(thought.think)
                except Exception as error:  # a session that has been left has closed its bots
                    async with self.changing():
                        thought = None
                        if session is self.session:
                            tell_operator(error if isinstance(error, HeartsError) else repr(error))
                            self.trouble = _BOT_FAILED
        finally:
            self._driving = False

    def _make_quick_moves(self, thought: BotMove | None) -> BotMove | None:
        """Play on until a person is due, or return the move that a slow bot must think about."""
        assert self.session
        assert self._bots
        with self.session.as_one_change():
            make = thought.make if thought else None
            while True:
                if make:
                    make()
                    self._draw(news_only=True)
                if not (make := self._stand_in_due()):
                    move = self._bots.next_move()
                    if move is None or is_slow(self.session.players[self.session.table.turn]):
                        return move
                    make = move.make
