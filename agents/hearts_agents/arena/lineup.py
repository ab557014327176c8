"""Seats bots of any kind at a batch of tables."""

import contextlib
import copy
import random
import traceback
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np

from hearts_agents.bots.protocol import Bot, BotError, BuiltInBot
from hearts_agents.bots.users_code import names_code
from hearts_agents.loading import load
from hearts_env import HeartsError, Table, View, Views
from hearts_env.cards import card_names, parse_card
from hearts_env.checks import MAX_SEED, short_repr
from hearts_env.engine import from_row, from_rows, view_rows
from hearts_env.engine import layout as at
from hearts_env.legality import why_illegal

BotLike: TypeAlias = str | Path | Bot | Callable[[], Bot]

FEW_TABLES = 8


class Entrant:
    """A named source of bots: anything that `load` takes, a bot, or a function that makes one."""

    def __init__(self, source: BotLike, name: str | None = None) -> None:
        self.source = source
        self.prototype = self._make()
        self.name: str = name or self._own_name()
        self._instances = {0: self.prototype}

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.prototype, BuiltInBot)

    @property
    def portable_source(self) -> BotLike:
        """A source for another process. A policy travels whole, since its file may change during a run."""
        return self.prototype if self.is_built_in and not self._names_users_code else self.source

    @property
    def tables_at_once(self) -> int:
        """How many tables suit it. A user's bot needs an instance a seat, so it gets few."""
        return self.prototype.tables_at_once if isinstance(self.prototype, BuiltInBot) else FEW_TABLES

    def instance(self, number: int) -> Bot:
        if number not in self._instances:
            self._instances[number] = self._make()
        return self._instances[number]

    @property
    def _names_users_code(self) -> bool:
        return isinstance(self.source, str | Path) and names_code(str(self.source))

    def _own_name(self) -> str:
        if self._names_users_code:  # even if it makes a built-in bot, whose settings it may have changed
            return str(self.source).strip()
        return (
            self.prototype.name if isinstance(self.prototype, BuiltInBot) else type(self.prototype).__name__
        )

    def _make(self) -> Bot:
        if isinstance(self.source, str | Path):
            return load(self.source)
        if isinstance(self.source, BuiltInBot):
            return copy.copy(self.source)  # it will be reseeded, and the caller's should not be
        if isinstance(self.source, Bot) and not isinstance(self.source, type):
            try:
                return copy.deepcopy(self.source)
            except Exception as error:  # the user's object may hold anything
                raise BotError(
                    f"each seat needs its own copy of {short_repr(self.source)}, "
                    f"but copying it raised {error!r}; pass its class, or a function that makes one"
                ) from error
        try:
            bot = self.source() if callable(self.source) else None
        except (Exception, SystemExit) as error:  # the user's code may raise anything
            raise BotError(f"cannot make a bot: {short_repr(self.source)} {_raised(error)}") from error
        if isinstance(bot, Bot):
            return bot
        raise BotError(
            f"{short_repr(self.source)} is not a bot, the name of one, or a function that makes one"
        )


class Lineup:
    """`seating[table, seat]` is an index into `entrants`, or negative for a seat that the caller plays.

    Built-in bots act on whole batches. A user's bot gets an instance for each of its seats.
    """

    def __init__(self, entrants: Sequence[Entrant], seating: at.Ints) -> None:
        self.entrants, self.seating = entrants, seating

    def reseed(self, seed: int) -> None:
        """Seed the built-in bots, which serve all tables with one stream each."""
        for number, entrant in enumerate(self.entrants):
            if isinstance(entrant.prototype, BuiltInBot):
                entrant.prototype.reset(_unrelated_seed(seed, number))

    @contextlib.contextmanager
    def seeded_globals(self, seed: int) -> Iterator[None]:
        """Seed the generators behind `random` and `np.random` for a while, since simple bots draw on them."""
        if all(entrant.is_built_in for entrant in self.entrants):
            yield
            return
        for index, seat in np.argwhere(self.seating >= 0).tolist():
            if not self.entrants[number := self.seating.item(index, seat)].is_built_in:
                self._users_bot(number, index, seat)  # a factory's draws must not shift the stream
        pythons, numpys = random.getstate(), np.random.get_state()  # noqa: NPY002
        random.seed(_unrelated_seed(seed, 4))
        np.random.seed(_unrelated_seed(seed, 5))  # noqa: NPY002
        try:
            yield
        finally:
            random.setstate(pythons)
            np.random.set_state(numpys)  # noqa: NPY002

    def begin(self, rows: at.Rows, chosen: at.Ints) -> None:
        """Tell users' bots that new episodes start at the chosen tables."""
        for number, entrant in enumerate(self.entrants):
            if isinstance(entrant.prototype, BuiltInBot) or not hasattr(entrant.prototype, "reset"):
                continue
            for place, seat in np.argwhere(self.seating[chosen] == number).tolist():
                index = int(chosen[place])
                seed = _unrelated_seed(rows.item(index, at.SEED), seat)
                bot, table = self._users_bot(number, index, seat), from_row(Table, rows[index])
                try:
                    bot.reset(seed)  # type: ignore[attr-defined]
                except (Exception, SystemExit) as error:  # the user's code may raise anything
                    raise _failure(entrant.name, f"{_raised(error)} in reset()", table, seat) from error

    def act(self, rows: at.Rows, chosen: at.Ints) -> at.Ints:
        """Return a legal card for the seat to act at each chosen table. Each must be a bot's seat."""
        acting = self.seating[chosen, rows[chosen, at.TURN]]
        cards = np.zeros(len(chosen), np.int64)
        for number, entrant in enumerate(self.entrants):
            places = np.flatnonzero(acting == number)
            if not len(places):
                continue
            views = from_rows(Views, view_rows(rows, chosen[places]))
            if isinstance(entrant.prototype, BuiltInBot):
                cards[places] = entrant.prototype.act_batch(views)
                continue
            for place, view in zip(places.tolist(), views, strict=True):
                index = int(chosen[place])
                bot = self._users_bot(number, index, view.seat)
                cards[place] = ask(bot, entrant.name, view, from_row(Table, rows[index]))
        return cards

    def _users_bot(self, number: int, index: int, seat: int) -> Bot:
        return self.entrants[number].instance(4 * index + int((self.seating[index, :seat] == number).sum()))


def ask(bot: Bot, name: str, view: View, table: Table) -> int:
    """Return the bot's card, or raise an error with its name, the seed and the position."""
    try:
        answer = bot.act(view)
    except (Exception, SystemExit) as error:  # the user's code may raise anything
        raise _failure(name, _raised(error), table, view.seat) from error
    try:
        card = parse_card(answer)
    except HeartsError:
        raise _failure(
            name, f"answered {short_repr(answer)}, which is not a card,", table, view.seat
        ) from None
    if reason := why_illegal(view, card):
        raise _failure(name, f"chose the illegal card {card_names([card])} ({reason})", table, view.seat)
    return card


def _raised(error: BaseException) -> str:
    """Say what was raised and where, since the command shows no traceback."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename == frames[0].filename]  # not inside its libraries
    where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"raised {repr(error)[:500]}{where}"


def _failure(name: str, deed: str, table: Table, seat: int) -> BotError:
    return BotError(
        f"the bot {short_repr(name)} {deed} at seat {seat}, holding {card_names(table.hands[seat])}.\n"
        f"Position: rules {table.rules}, table seed {table.seed}, hand number {table.hand_number}, "
        f"totals {list(table.scores)}, actions so far: {card_names(table.actions) or 'none'}"
    )


def _unrelated_seed(seed: int, number: int) -> int:
    """Return 32 bits, which every library takes as a seed and from which no deal can be rebuilt."""
    return int(np.random.SeedSequence([seed & MAX_SEED, number]).generate_state(1)[0])
