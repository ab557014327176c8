"""The benchmark's result."""

import dataclasses
import math
import statistics
from collections.abc import Sequence
from typing import Any

from hearts_agents.arena.results import Result
from hearts_agents.bench import protocol
from hearts_agents.bench.probes import all_probes
from hearts_env import __version__


@dataclasses.dataclass(frozen=True)
class ThemeScore:
    passed: int
    probes: int
    missed: tuple[int, ...]  # lines of the probes' file, from 1


@dataclasses.dataclass(frozen=True, kw_only=True)
class Report:
    """`score` is the mean of the margins in `hands`, and `ci95` the half-width of its 95% interval."""

    protocol: str
    size: str
    version: str
    bot: str
    sha256: dict[str, str]
    score: float
    ci95: float
    hands: dict[str, Result]  # by opponent
    games: Result
    rules: dict[str, Result]
    attack: Result  # in which A is the attacker
    probes: dict[str, ThemeScore]

    def to_dict(self) -> dict[str, Any]:
        tracks = {
            "hands": {opponent: result.to_dict() for opponent, result in self.hands.items()},
            "games": self.games.to_dict(),
            "rules": {rules: result.to_dict() for rules, result in self.rules.items()},
            "attack": self.attack.to_dict(),
            "probes": {theme: dataclasses.asdict(score) for theme, score in self.probes.items()},
        }
        return {key: value for key, value in vars(self).items() if key not in tracks} | {"tracks": tracks}


def make_report(size: str, results: Sequence[Result], cards: Sequence[int]) -> Report:
    """Take a result for each fixture, and a card for each probe."""

    def track(name: str) -> list[tuple[protocol.Fixture, Result]]:
        return [pair for pair in zip(protocol.FIXTURES, results, strict=True) if pair[0].track == name]

    hands = {fixture.opponent: result for fixture, result in track("hands")}
    [(_, games)], [(_, attack)] = track("games"), track("attack")
    return Report(
        protocol=protocol.NAME,
        size=size,
        version=__version__,
        bot=games.bots[0],
        sha256=games.sha256[0],
        score=statistics.fmean(result.margin for result in hands.values()),
        ci95=math.hypot(*(result.ci95 for result in hands.values())) / len(hands),  # they share no deal
        hands=hands,
        games=games,
        rules={fixture.rules: result for fixture, result in track("rules")},
        attack=attack,
        probes={theme: _theme_score(theme, cards) for theme in protocol.THEMES},
    )


def _theme_score(theme: str, cards: Sequence[int]) -> ThemeScore:
    answers = enumerate(zip(all_probes(), cards, strict=True), 1)
    passed = {line: card in probe.right for line, (probe, card) in answers if probe.theme == theme}
    return ThemeScore(sum(passed.values()), len(passed), tuple(line for line in passed if not passed[line]))
