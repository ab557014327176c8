"""The results of finished games, summed up by rules and level."""

import itertools
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from hearts_env import Rules
from hearts_game.storage.statistics import Result, Statistics
from hearts_game.text.titles import level_order, level_title, rules_in_brief, rules_title
from hearts_game.text.words import PLACE_NAMES

NO_GAMES = "No finished games yet."


@dataclass(frozen=True)
class Summary:
    results: list[Result]  # oldest first, all under the same rules

    @property
    def level(self) -> str:
        title = level_title(self.results[0].opponents)
        return f"{title}, small deck" if self.results[0].deck == "small" else title

    @property
    def heading(self) -> str:
        rules = self.results[0].rules
        if rules is None:
            return "Rules not recorded"
        title = rules_title(rules)
        return f"Custom rules: {rules_in_brief(rules)}" if title == "Custom" else f"{title} rules"

    @property
    def places(self) -> list[int]:
        """How often the player came first, second, third and fourth."""
        return [sum(result.place == rank for result in self.results) for rank in (1, 2, 3, 4)]

    def facts(self) -> dict[str, str]:
        results, wins = self.results, self.places[0]
        runs = [(won, len(list(run))) for won, run in itertools.groupby(r.place == 1 for r in results)]
        streaks = [length if won else 0 for won, length in runs]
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


def by_level(statistics: Statistics) -> list[Summary]:
    """Summarise each level under each set of rules, with the rules played last first."""
    groups: dict[Rules | None, dict[Any, list[Result]]] = {}
    for result in statistics.results:
        groups[result.rules] = levels = groups.pop(result.rules, None) or defaultdict(list)
        levels[tuple(sorted(set(map(level_order, result.opponents)))), result.deck].append(result)
    return [Summary(results) for levels in reversed(groups.values()) for _, results in sorted(levels.items())]
