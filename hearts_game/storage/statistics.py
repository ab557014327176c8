"""The results of finished games, and their summary by rules and level."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, PlainSerializer

from hearts_env import Rules, Table
from hearts_game.positions.hands import YOU, place
from hearts_game.storage.bot_names import level_order, level_title
from hearts_game.storage.documents import BotName, Document, Model, StoredRules
from hearts_game.storage.saves import GameId, Save
from hearts_game.text.words import PLACE_NAMES, house_rules, rules_title

NO_GAMES = "No finished games yet."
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
            place=place(hands[-1], YOU),
            total=hands[-1].scores[YOU],
            hands=len(save.hands),
            moons_shot=shooters.count(YOU),
            moons_conceded=len(shooters) - shooters.count(YOU),
            rules=save.rules,
        )


@dataclass(frozen=True)
class Summary:
    level: str
    results: list[Result]  # oldest first, all under the same rules

    @property
    def heading(self) -> str:
        rules = self.results[0].rules
        if rules is None:
            return "Rules not recorded"
        title = rules_title(rules)
        listed = ", ".join([*house_rules(rules), f"game to {rules.target}"])
        return f"{title} rules" + f": {listed}" * (title == "Custom")

    @property
    def places(self) -> list[int]:
        """How often the player came first, second, third and fourth."""
        return [sum(result.place == rank for result in self.results) for rank in (1, 2, 3, 4)]

    def facts(self) -> dict[str, str]:
        results, wins = self.results, self.places[0]
        runs = [(won, len(list(run))) for won, run in itertools.groupby(r.place == 1 for r in results)]
        streaks = [length * won for won, length in runs]
        best = min(results, key=lambda result: (result.place, result.total))
        shot, conceded = sum(r.moons_shot for r in results), sum(r.moons_conceded for r in results)
        return {
            "Games": f"{len(results):,}",
            "Wins": f"{wins:,} ({wins / len(results):.0%})",
            "Points per hand": f"{sum(r.total for r in results) / sum(r.hands for r in results):.1f}",
            "Moons": f"{shot:,} shot, {conceded:,} conceded",
            "Winning streak": f"{streaks[-1]:,} now, {max(streaks):,} at best",
            "Best game": f"{PLACE_NAMES[best.place - 1]} with {best.total}",
        }


class Statistics(Document):
    VERSION = 2

    results: tuple[Result, ...] = ()

    def including(self, result: Result) -> "Statistics":
        """Add a result, unless a game that was cut short while being archived has added it already."""
        if any(known.id == result.id for known in self.results):
            return self
        return Statistics(results=(*self.results, result))

    def by_level(self) -> list[Summary]:
        """Summarise each level under each set of rules, with the rules played last first."""
        groups: dict[Rules | None, dict[Any, list[Result]]] = {}
        for result in self.results:
            groups[result.rules] = levels = groups.pop(result.rules, None) or defaultdict(list)
            levels[tuple(sorted(set(map(level_order, result.opponents)))), result.deck].append(result)
        return [
            Summary(
                level_title(results[0].opponents) + ", small deck" * (results[0].deck == "small"), results
            )
            for levels in reversed(groups.values())
            for _, results in sorted(levels.items())
        ]
