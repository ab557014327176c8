"""Matches between two bots on shared deals. docs/evaluation.md explains the method."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from hearts_agents.lineup import BotLike, Entrant, Lineup
from hearts_agents.results import Outcomes, Result, summarise
from hearts_env import HeartsError, Rules
from hearts_env.checks import MAX_SEED, whole_number
from hearts_env.kernels import batch
from hearts_env.kernels import layout as at
from hearts_env.rules import RulesLike, blank_rows
from hearts_env.tables import spread_seed

MAX_DEALS, MAX_GAMES = 10_000_000, 1_000_000
DEFAULT_DEALS = 1000

# Who sits where in each play of one deal: 0 is A and 1 is B. Deals take turns among the first axis.
_TWO_AGAINST_TWO = np.array(
    [[seats, 1 - seats] for seats in np.array([[0, 1, 0, 1], [0, 0, 1, 1], [0, 1, 1, 0]])]
)
_ONE_AGAINST_THREE = 1 - np.eye(4, dtype=np.int64)[None]
_EVERY_CYCLE = 12

HandWatcher = Callable[[at.Rows, at.Ints], None]


@dataclass(frozen=True)
class Match:
    """A round is one deal, or one game's deals, played once in each seating."""

    rounds: int
    rules: Rules
    seed: int
    whole_games: bool = False
    solo: bool = False

    @staticmethod
    def checked(deals: int | None, games: int | None, rules: RulesLike, seed: int, solo: bool) -> "Match":
        if deals is not None and games is not None:
            raise HeartsError("give a number of deals or of games, not both")
        if games is None:
            rounds = whole_number("deals", DEFAULT_DEALS if deals is None else deals, 2, MAX_DEALS)
        else:
            rounds = max(-(-whole_number("games", games, 1, MAX_GAMES) // (4 if solo else 2)), 2)
        return Match(
            rounds, Rules.of(rules), whole_number("seed", seed, 0, MAX_SEED), games is not None, solo
        )

    def chunks(self, entrants: Sequence[Entrant]) -> list[range]:
        """Split the rounds into parts whose outcomes do not depend on each other, nor on their order."""
        size = max(min(entrant.tables_at_once for entrant in entrants) // (4 if self.solo else 2), 1)
        return [range(first, min(first + size, self.rounds)) for first in range(0, self.rounds, size)]

    def play(self, entrants: Sequence[Entrant], chunk: range, watcher: HandWatcher | None = None) -> Outcomes:
        """Play some rounds. `watcher` gets the tables whose hands have just ended, and their seatings."""
        numbers = np.array(chunk)
        patterns = _ONE_AGAINST_THREE if self.solo else _TWO_AGAINST_TWO
        seatings = patterns[numbers // (1 if self.whole_games else _EVERY_CYCLE) % len(patterns)]
        plays, seeds = seatings.shape[1], spread_seed(self.seed, len(chunk), chunk.start)
        rows = blank_rows(self.rules, plays * len(chunk))
        hand_numbers = 0 * numbers if self.whole_games else numbers % _EVERY_CYCLE
        batch.start(rows, seeds.repeat(plays), hand_numbers.repeat(plays))

        lineup, live = Lineup(entrants, seatings.reshape(-1, 4)), np.arange(len(rows))
        lineup.reseed(int(seeds[0]))
        lineup.begin(rows, live)
        hands, moons = np.zeros(len(rows), np.int64), np.zeros((len(rows), 4), np.int64)
        while len(live):
            playing = live
            while len(playing := playing[rows[playing, at.PHASE] < at.HAND_OVER]):
                batch.move(rows, playing, lineup.act(rows, playing))
            if watcher:
                watcher(rows[live], lineup.seating[live])
            hands[live] += 1
            moons[live] += rows[live, at.SHOOTER, None] == np.arange(4)
            live = live[(rows[live, at.PHASE] == at.HAND_OVER) & self.whole_games]
            batch.next_hands(rows, live)

        def by_round(array: Any) -> Any:
            return array.reshape(len(chunk), plays, *array.shape[1:])

        winners = rows[:, [at.WINNERS]] >> np.arange(4) & 1
        totals = rows[:, at.TOTAL : at.TOTAL + 4].copy()
        return Outcomes(seatings == 0, by_round(totals), by_round(hands), by_round(moons), by_round(winners))

    def result(self, entrants: Sequence[Entrant], parts: Sequence[Outcomes]) -> Result:
        names = entrants[0].name, entrants[1].name
        return summarise(Outcomes.join(parts), names, self.rules, self.seed, self.whole_games)


def evaluate(
    a: BotLike,
    b: BotLike,
    *,
    deals: int | None = None,
    games: int | None = None,
    rules: RulesLike = "standard",
    seed: int = 0,
    solo: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> Result:
    """Measure A against B: two seats against two or, with `solo`, one against three.

    `progress` is called with the rounds done and the rounds in all.

    >>> evaluate("heuristic", "random", deals=200).margin > 5
    True
    """
    match = Match.checked(deals, games, rules, seed, solo)
    entrants, parts = (Entrant(a), Entrant(b)), []
    for chunk in match.chunks(entrants):
        parts.append(match.play(entrants, chunk))
        if progress:
            progress(chunk.stop, match.rounds)
    return match.result(entrants, parts)
