"""What a bot is."""

from abc import ABC, abstractmethod
from typing import Protocol, runtime_checkable

import numpy as np

from hearts_env import HeartsError, View, Views
from hearts_env.checks import MAX_SEED, seed_word, short_repr
from hearts_env.engine import layout as at
from hearts_env.engine import rows_of


class BotError(HeartsError):
    """A bot that cannot be loaded, or that raised or chose an illegal card."""


class WorkerDiedError(HeartsError):
    """A process that was playing bots ended in the middle of a task."""


@runtime_checkable
class Bot(Protocol):
    """Anything with `act`. It may also have `reset(seed)`, `act_batch(views)` and `close()`.

    Without `act_batch` it may keep memory, and is reset before each episode. docs/train/bots.md says more.
    """

    def act(self, view: View) -> int: ...


class BuiltInBot(ABC):
    """A bot without memory, so that one object serves any number of seats and tables at once."""

    name: str
    tables_at_once = 2048  # slow bots take fewer, so that progress shows and work spreads over cores

    def __init__(self, seed: int | None = None) -> None:
        self.reset(seed)

    def reset(self, seed: int | None = None) -> None:
        self._seed = seed_word(seed) & MAX_SEED
        self._rng = np.random.default_rng(self._seed)

    def act(self, view: View) -> int:
        return int(self.act_batch(Views.of([view]))[0])

    def act_batch(self, views: Views) -> at.Ints:
        """Return one legal card for each view."""
        return self._choose(rows_to_act(views))

    @abstractmethod
    def _choose(self, rows: at.Rows) -> at.Ints: ...

    def __repr__(self) -> str:
        return f"<bot {self.name}>"


def acts_on_batches(bot: Bot) -> bool:
    """Say whether `act_batch` speaks for the bot, which it does not once a subclass has replaced `act`."""
    if isinstance(bot, BuiltInBot):
        return True
    for names in (getattr(bot, "__dict__", {}), *map(vars, type(bot).__mro__)):
        if "act_batch" in names or "act" in names:
            return names.get("act_batch") is not None
    return hasattr(bot, "act_batch")  # a proxy, which forwards both


def rows_to_act(views: Views) -> at.Rows:
    """Return the rows behind `views`, once it is sure that each has a card to choose."""
    if not isinstance(views, Views):
        raise HeartsError(f"expected hearts_env.Views, not {short_repr(views)}")
    if not rows_of(views)[:, at.LEGAL].all():
        raise HeartsError("a bot was asked to act out of turn: its view has no legal card")
    return rows_of(views)
