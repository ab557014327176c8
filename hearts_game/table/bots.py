"""The three bots at the table."""

import hashlib
import threading
from collections.abc import Sequence

from hearts_agents import Bot, BotError, load
from hearts_agents.bots.calls import ask, close
from hearts_agents.bots.protocol import BuiltInBot
from hearts_agents.registry import NAMES
from hearts_env import HeartsError, Table
from hearts_env.cards import Card
from hearts_env.checks import short_repr
from hearts_game.positions.hands import moves

STAND_IN = "hard"


class MissingOpponentError(BotError):
    """A bot that cannot be seated, such as a policy whose file is gone. Another may take its place."""

    def __init__(self, name: str, cause: HeartsError) -> None:
        super().__init__(str(cause))
        self.name = name


def built_in_only(names: Sequence[str]) -> list[str]:
    """Replace each bot that is not ours, for names that come from somebody's file."""
    return [name if name in NAMES else STAND_IN for name in names]


class Opponents:
    """Their play follows from the seed and the position, so it is the same after a resume or an undo."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = dict(enumerate(names, 1))
        self._bots: dict[int, Bot] = {}
        for seat, name in self._names.items():
            try:
                self._bots[seat] = load(name)
            except HeartsError as error:
                self.close()
                raise MissingOpponentError(name, error) from error
        self._expected: dict[int, tuple[int, int]] = {}  # a seat's next hand number and decision
        self._lock = threading.Lock()  # an abandoned call may still be running

    def close(self) -> None:
        bots, self._bots = self._bots, {}
        for seat, bot in bots.items():
            close(bot, self._names[seat])

    def choose(self, table: Table) -> Card:
        """Return the card of the bot whose turn it is. This may be slow, and any thread may call it."""
        with self._lock:
            bot = self._bots[table.turn]
            if isinstance(bot, BuiltInBot):
                bot.reset(_bot_seed(table, len(table.actions)))
            else:
                self._catch_up(table)
            return self._ask(table)

    def _catch_up(self, table: Table) -> None:
        """Bring a user's bot, which may keep memory, up to date. Each hand is an episode to it."""
        seat = table.turn
        earlier = [before for before, _ in moves(table) if before.turn == seat]
        if self._expected.get(seat) != (table.hand_number, len(earlier)):
            try:
                if reset := getattr(self._bots[seat], "reset", None):
                    reset(_bot_seed(table, 0))
            except (Exception, SystemExit) as error:  # the user's code may raise anything
                raise BotError(
                    f"the bot {short_repr(self._names[seat])} raised {error!r} in reset()"
                ) from error
            for before in earlier:
                self._ask(before)
        self._expected[seat] = (table.hand_number, len(earlier) + 1)

    def _ask(self, table: Table) -> Card:
        return ask(self._bots[table.turn], self._names[table.turn], table.view(), table)


def _bot_seed(table: Table, move: int) -> int:
    """Return 32 bits from which the deals cannot be rebuilt."""
    digest = hashlib.sha256(f"{table.seed} {table.hand_number} {table.turn} {move}".encode()).digest()
    return int.from_bytes(digest[:4])
