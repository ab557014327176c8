"""The results of finished games."""

import functools
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field, PlainSerializer

from hearts_env import Rules, Table
from hearts_game.positions.hands import place
from hearts_game.storage.documents import BotName, Document, Model, StoredRules
from hearts_game.storage.saves import GameId, Save

_Count = Annotated[int, Field(ge=0, le=10**6)]


@functools.lru_cache(maxsize=256)
def _changed_options(rules: Rules) -> dict[str, object]:
    standard = Rules().to_dict()
    return {name: value for name, value in rules.to_dict().items() if value != standard[name]}


class Result(Model):
    id: GameId
    opponents: tuple[BotName, BotName, BotName]
    deck: Literal["classic", "small"]
    place: Annotated[int, Field(ge=1, le=4)]
    total: Annotated[int, Field(ge=-(10**6), le=10**6)]
    hands: Annotated[_Count, Field(ge=1)]
    moons_shot: _Count
    moons_conceded: _Count
    rules: Annotated[StoredRules, PlainSerializer(_changed_options)] | None = None  # version 1 kept none

    @staticmethod
    def of(save: Save, hands: Sequence[Table]) -> "Result":
        """Sum up a finished game from its save and all its hands."""
        shooters = [hand.shooter for hand in hands if hand.shooter is not None]
        return Result(
            id=save.id,
            opponents=save.opponents,
            deck=save.rules.deck,
            place=place(hands[-1], save.seat),
            total=hands[-1].scores[save.seat],
            hands=len(save.hands),
            moons_shot=shooters.count(save.seat),
            moons_conceded=len(shooters) - shooters.count(save.seat),
            rules=save.rules,
        )


class Statistics(Document):
    VERSION = 2

    results: tuple[Result, ...] = ()

    def including(self, result: Result) -> "Statistics":
        """Add a result, unless a game that was cut short while being archived has added it already."""
        if any(known.id == result.id for known in self.results):
            return self
        return Statistics(results=(*self.results, result))
