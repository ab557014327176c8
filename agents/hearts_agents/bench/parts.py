"""The protocol for one bot, cut into numbered parts that any worker can play."""

import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from hearts_agents.arena.entrant import Entrant, Field
from hearts_agents.arena.match import Match
from hearts_agents.arena.results import Outcomes
from hearts_agents.bench import protocol
from hearts_agents.bench.probes import all_probes, cards_played
from hearts_agents.bench.report import Report, make_report
from hearts_env.rules import parse_rules

OPPONENTS = tuple(dict.fromkeys(fixture.opponent for fixture in protocol.FIXTURES))
_HANDS_A_GAME = 10  # roughly; it only weighs the progress


class Part(NamedTuple):
    fixture: int | None  # None for probes
    numbers: range  # of rounds or of probes
    moves: int  # of the bot's, roughly


class Parts:
    """`entrants` are the bot and then the `OPPONENTS`. A part's result is in JSON's types."""

    def __init__(self, entrants: Sequence[Entrant], size: str) -> None:
        self._entrants, self._size = Field(entrants), size
        self._matches = [_match(number, size) for number in range(len(protocol.FIXTURES))]
        self.parts = [
            Part(None, cut, len(cut)) for cut in _cut(len(all_probes()), entrants[0].tables_at_once)
        ]
        for number, match in enumerate(self._matches):
            moves = 16 * (12 if match.solo else 4) * (_HANDS_A_GAME if match.whole_games else 1)
            cuts = _cut(match.rounds, match.chunk_size(self._seated(number)))
            self.parts += [Part(number, cut, moves * len(cut)) for cut in cuts]

    def __call__(self, number: int) -> list[Any]:
        fixture, numbers, _ = self.parts[number]
        if fixture is None:
            return list(cards_played(self._entrants[0], numbers).tolist())
        played = self._matches[fixture].play(self._seated(fixture), numbers, recording=False)
        return [values.tolist() for values in played.outcomes]

    def close(self) -> None:
        self._entrants.close()

    def signature(self) -> str:
        """Hash the cards of one deal's hands, which show a change in a file that we do not know of."""
        [hands] = self._matches[0].play(self._seated(0), range(1), recording=True).lines
        return hashlib.sha256(hands).hexdigest()

    def report(self, played: Sequence[list[Any]]) -> Report:
        def of(fixture: int | None) -> list[list[Any]]:
            return [value for part, value in zip(self.parts, played, strict=True) if part.fixture == fixture]

        results = []
        for number, match in enumerate(self._matches):
            a, b = self._seated(number)
            outcomes = Outcomes.join([Outcomes._make(map(np.array, fields)) for fields in of(number)])
            results.append(match.result(a, b, outcomes, interrupted=False))
        return make_report(self._size, results, [card for cards in of(None) for card in cards])

    def _seated(self, number: int) -> list[Entrant]:
        fixture = protocol.FIXTURES[number]
        bot, opponent = self._entrants[0], self._entrants[1 + OPPONENTS.index(fixture.opponent)]
        return [opponent, bot] if fixture.track == "attack" else [bot, opponent]


def _match(number: int, size: str) -> Match:
    fixture = protocol.FIXTURES[number]
    length = fixture.full if size == "full" else fixture.small
    deals, games = (None, length) if fixture.track == "games" else (length, None)
    seed = protocol.FIRST_SEED + number
    return Match.checked(deals, games, parse_rules(fixture.rules), seed, solo=fixture.track == "attack")


def _cut(count: int, size: int) -> list[range]:
    return [range(first, min(first + size, count)) for first in range(0, count, size)]
