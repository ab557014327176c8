"""A bot as it is entered for play: its name, its instances and their end."""

import contextlib
import copy
import functools
import hashlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from hearts_agents.arena import provenance
from hearts_agents.arena.chance import GLOBAL_CHANCE
from hearts_agents.bots.calls import close, raised
from hearts_agents.bots.program import PROGRAM_PREFIX, ProgramBot
from hearts_agents.bots.protocol import Bot, BotError, BuiltInBot, acts_on_batches
from hearts_agents.bots.users_code import PinnedFactory
from hearts_agents.loading import load
from hearts_agents.names import parse_bot
from hearts_agents.public_names import public_name
from hearts_env import HeartsError
from hearts_env.checks import short_repr, whole_number
from hearts_env.files import user_path

BotLike: TypeAlias = str | Path | Bot | Callable[[], Bot]

FEW_TABLES = 8
MAX_TABLES_AT_ONCE = 65_536
MAX_NAME_LENGTH = 200


class Entrant:
    """A named source of bots: anything that `load` takes, a bot, or a function that makes one.

    Whoever makes an entrant closes it.
    """

    def __init__(self, source: BotLike, name: str | None = None) -> None:
        self.source = self._maker = source
        self._names_users_code = isinstance(source, str | Path) and parse_bot(source).runs_code
        self.prototype = self._make()
        if self._names_users_code and (spec := parse_bot(str(source))).kind == "python file":
            path = user_path(spec.source).resolve()
            self._maker = PinnedFactory(path, path.read_bytes(), spec.factory)
        self.name: str = name or public_name(self._own_name())
        self.unnumbered_name = self.name
        self.acts_on_batches = acts_on_batches(self.prototype)
        self._instances = {0: self.prototype}

    def close(self) -> None:
        """Call `close()` once on each bot made so far."""
        bots, self._instances = {id(bot): bot for bot in self._instances.values()}, {}
        for bot in bots.values():
            close(bot, self.name)

    @property
    def is_built_in(self) -> bool:
        return isinstance(self.prototype, BuiltInBot)

    @property
    def portable_source(self) -> BotLike:
        """A source for another process. A policy travels whole, since its file may change during a run."""
        return self.prototype if self.is_built_in and not self._names_users_code else self._maker

    @functools.cached_property
    def sha256(self) -> dict[str, str]:
        """The hashes of its code and its networks, by the files' names."""
        return self._hash_code() | provenance.network_hashes(self.prototype)

    @property
    def tables_at_once(self) -> int:
        """How many tables suit it. A bot that needs an instance a seat gets few."""
        if not self.acts_on_batches:
            return FEW_TABLES
        wanted = getattr(self.prototype, "tables_at_once", BuiltInBot.tables_at_once)
        return whole_number(f"tables_at_once of {short_repr(self.name)}", wanted, 1, MAX_TABLES_AT_ONCE)

    def instance(self, number: int) -> Bot:
        if number not in self._instances:
            if isinstance(self.prototype, ProgramBot):  # a process a seat would be thousands in training
                self._instances[number] = ProgramBot(self.prototype.process, number)
            else:
                self._instances[number] = self._make()
        return self._instances[number]

    def _hash_code(self) -> dict[str, str]:
        if isinstance(self._maker, PinnedFactory):
            return {self._maker.path.name: hashlib.sha256(self._maker.text).hexdigest()}
        return provenance.code_hashes(
            parse_bot(str(self.source) if self._names_users_code else ""), self.prototype
        )

    def _own_name(self) -> str:
        if isinstance(self.source, ProgramBot):
            return PROGRAM_PREFIX + self.source.process.command
        if self._names_users_code:  # even if it makes a built-in bot, whose settings it may have changed
            return str(self.source).strip()
        return (
            self.prototype.name if isinstance(self.prototype, BuiltInBot) else type(self.prototype).__name__
        )

    def _make(self) -> Bot:
        with GLOBAL_CHANCE:
            return _made(self._maker)


def _made(source: BotLike) -> Bot:
    if isinstance(source, str | Path):
        return load(source)
    if isinstance(source, BuiltInBot):
        return copy.copy(source)  # it will be reseeded, and the caller's should not be
    if isinstance(source, Bot) and not isinstance(source, type):
        try:
            return copy.deepcopy(source)
        except Exception as error:  # the user's object may hold anything
            raise BotError(
                f"each seat needs its own copy of {short_repr(source)}, "
                f"but copying it raised {error!r}; pass its class, or a function that makes one"
            ) from error
    try:
        bot = source() if callable(source) else None
    except (Exception, SystemExit) as error:  # the user's code may raise anything
        raise BotError(f"cannot make a bot: {short_repr(source)} {raised(error)}") from error
    if isinstance(bot, Bot):
        return bot
    raise BotError(f"{short_repr(source)} is not a bot, the name of one, or a function that makes one")


def load_entrants(sources: Sequence[BotLike], names: Sequence[str] | None = None) -> list[Entrant]:
    """Load all the bots, or else close those that were loaded."""
    with contextlib.ExitStack() as stack:
        pairs = itertools.zip_longest(sources, names or ())
        entrants = [stack.enter_context(contextlib.closing(Entrant(source, name))) for source, name in pairs]
        stack.pop_all()
    return entrants


class Field(list[Entrant]):
    """Entrants that a worker makes afresh, so that it never gets the users' instances with their memories."""

    def close(self) -> None:
        for entrant in self:
            entrant.close()

    def __reduce__(self) -> tuple[Any, ...]:
        parts = ((entrant.portable_source, entrant.name, entrant.sha256) for entrant in self)
        return _rebuilt, tuple(zip(*parts, strict=True))


def _rebuilt(sources: Sequence[BotLike], names: Sequence[str], hashes: Sequence[dict[str, str]]) -> Field:
    field = Field(load_entrants(sources, names))
    for entrant, wanted in zip(field, hashes, strict=True):
        if other := [name for name in wanted if entrant.sha256.get(name) != wanted[name]]:
            field.close()
            raise BotError(f"its {other[0]} is missing, or is not the one that {entrant.name} started with")
    return field


@contextlib.contextmanager
def entered(sources: Sequence[BotLike], names: Sequence[str] | None) -> Iterator[list[Entrant]]:
    """Load the bots for the length of a block, and number those that share a name."""
    names = None if names is None else _checked_names(names, len(sources))
    entrants, taken = load_entrants(sources, names), set()
    with contextlib.ExitStack() as stack:
        for entrant in entrants:
            stack.callback(entrant.close)
            name, copies = entrant.name, 1
            while entrant.name in taken:
                copies += 1
                entrant.name = f"{name} #{copies}"
            taken.add(entrant.name)
            _ = entrant.sha256  # now, since a file may be edited during play
        yield entrants


def _checked_names(names: Sequence[str], count: int) -> list[str]:
    if isinstance(names, str) or not isinstance(names, Sequence) or len(names) != count:
        raise HeartsError(f"give one name for each of the {count} bots, not {short_repr(names)}")
    for name in names:
        if not (isinstance(name, str) and 0 < len(name.strip()) <= MAX_NAME_LENGTH):
            raise HeartsError(f"a name is text of 1 to {MAX_NAME_LENGTH} characters, not {short_repr(name)}")
    return [name.strip() for name in names]
