"""The bots at a table, and their moves."""

import hashlib
import threading
from collections.abc import Callable

from hearts_agents import Bot, BotError, load
from hearts_agents.bots.calls import ask, close, reset
from hearts_agents.bots.protocol import BuiltInBot
from hearts_agents.names import parse_bot
from hearts_env import HeartsError, Table
from hearts_env.cards import Card
from hearts_game.positions.hands import moves
from hearts_game.table.session import Session


class MissingOpponentError(BotError):
    """A bot that cannot be seated, such as a policy whose file is gone. Another may take its place."""

    def __init__(self, name: str, cause: HeartsError) -> None:
        super().__init__(str(cause))
        self.name = name


def may_keep_memory(bot: Bot, name: str) -> bool:
    """Only a user's own code can. Any other bot needs just a seed and the view, wherever it runs."""
    return not isinstance(bot, BuiltInBot) and parse_bot(name).runs_code


class BotMove:
    """`think` is slow, changes nothing, and may run on any thread or be abandoned. `make` plays the card."""

    def __init__(self, bots: "SeatedBots", session: Session) -> None:
        self._bots, self._session, self._table = bots, session, session.table.copy()
        self._card: Card | None = None

    def think(self) -> None:
        """A bot that fails raises `BotError`, whose message shows cards and so is for the host alone."""
        if self._card is None:
            self._card = self._bots.choose(self._table)

    def make(self) -> None:
        """Nothing happens if the table has moved on meanwhile."""
        self.think()
        if self._card is not None and self._session.table.to_dict() == self._table.to_dict():
            self._session.advance(self._card)


class SeatedBots:
    """Their play follows from the seed and the position, so it is the same after a resume or an undo."""

    def __init__(self, session: Session, load_bot: Callable[[str], Bot] | None = None) -> None:
        self._session = session
        self._names = {seat: name for seat, name in enumerate(session.players) if seat not in session.people}
        self._bots: dict[int, Bot] = {}
        for seat, name in self._names.items():
            try:
                self._bots[seat] = (load_bot or load)(name)
            except HeartsError as error:
                self.close()
                raise MissingOpponentError(name, error) from error
        self._expected: dict[int, tuple[int, int]] = {}  # a seat's next hand number and decision
        self._lock = threading.Lock()  # an abandoned call may still be running

    def close(self) -> None:
        bots, self._bots = self._bots, {}
        for seat, bot in bots.items():
            close(bot, self._names[seat])

    def next_move(self) -> BotMove | None:
        """Return the move that is due, unless the table waits for a person."""
        table = self._session.table
        return BotMove(self, self._session) if table.turn in self._names and not table.hand_over else None

    def choose(self, table: Table) -> Card:
        with self._lock:
            bot, name = self._bots[table.turn], self._names[table.turn]
            if may_keep_memory(bot, name):
                self._catch_up(table)
            else:
                reset(bot, name, _bot_seed(table, len(table.actions)))
            return self._ask(table)

    def _catch_up(self, table: Table) -> None:
        """Bring a user's bot, which may keep memory, up to date. Each hand is an episode to it."""
        seat = table.turn
        earlier = [before for before, _ in moves(table) if before.turn == seat]
        if self._expected.get(seat) != (table.hand_number, len(earlier)):
            reset(self._bots[seat], self._names[seat], _bot_seed(table, 0))
            for before in earlier:
                self._ask(before)
        self._expected[seat] = (table.hand_number, len(earlier) + 1)

    def _ask(self, table: Table) -> Card:
        return ask(self._bots[table.turn], self._names[table.turn], table.view(), table)


def _bot_seed(table: Table, move: int) -> int:
    """Return 32 bits from which the deals cannot be rebuilt."""
    digest = hashlib.sha256(f"{table.seed} {table.hand_number} {table.turn} {move}".encode()).digest()
    return int.from_bytes(digest[:4])
