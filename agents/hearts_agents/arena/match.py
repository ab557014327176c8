"""Two bots on shared deals, each deal played once in every seating. docs/evaluation.md has the method."""

import dataclasses
from collections.abc import Sequence
from typing import Any

import numpy as np

from hearts_agents.arena.lineup import FEW_TABLES, Entrant, Lineup
from hearts_agents.arena.results import Outcomes, Result, summarise
from hearts_agents.bots.protocol import BotError
from hearts_env import HeartsError, Rules, Table
from hearts_env.checks import MAX_SEED, short_repr, whole_number
from hearts_env.engine import batch, blank_rows, from_row, spread_seed
from hearts_env.engine import layout as at
from hearts_env.records import HandRecord
from hearts_env.rules import RulesLike

MAX_DEALS, MAX_GAMES = 10_000_000, 1_000_000
DEFAULT_DEALS = 1000

# Who sits where in each play of one deal: 0 is A and 1 is B. Deals take turns among the first axis.
_TWO_AGAINST_TWO = np.array(
    [[seats, 1 - seats] for seats in np.array([[0, 1, 0, 1], [0, 0, 1, 1], [0, 1, 1, 0]])]
)
_ONE_AGAINST_THREE = 1 - np.eye(4, dtype=np.int64)[None]
_EVERY_CYCLE = 12


@dataclasses.dataclass(frozen=True)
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

    def chunk_size(self, entrants: Sequence[Entrant]) -> int:
        """Return how many rounds to play at once. It never depends on the jobs, so results do not either."""
        tables = min(entrant.tables_at_once for entrant in entrants)
        if self.whole_games and tables <= FEW_TABLES:
            return 1
        return max(tables // (4 if self.solo else 2), 1)

    def play(
        self, entrants: Sequence[Entrant], chunk: range, records: list[HandRecord] | None = None
    ) -> Outcomes:
        """Play some rounds, whatever was played before, and add their hands to `records`."""
        numbers = np.array(chunk)
        patterns = _ONE_AGAINST_THREE if self.solo else _TWO_AGAINST_TWO
        seatings = patterns[numbers // (1 if self.whole_games else _EVERY_CYCLE) % len(patterns)]
        plays, seeds = seatings.shape[1], spread_seed(self.seed, len(chunk), chunk.start)
        rows = blank_rows(self.rules, plays * len(chunk))
        hand_numbers = 0 * numbers if self.whole_games else numbers % _EVERY_CYCLE
        batch.start(rows, seeds.repeat(plays), hand_numbers.repeat(plays))

        lineup = Lineup(entrants, seatings.reshape(-1, 4))
        lineup.reseed(int(seeds[0]))
        try:
            with lineup.seeded_globals(int(seeds[0])):
                hands, moons = self._play_out(lineup, rows, records)
        except BotError as error:
            a, b = (short_repr(entrant.name) for entrant in entrants)
            raise BotError(f"{error}\nMatch: {a} against {b}, seed {self.seed}") from error.__cause__

        def by_round(array: Any, dtype: type) -> Any:
            return array.astype(dtype).reshape(len(chunk), plays, *array.shape[1:])

        return Outcomes(
            is_a=seatings == 0,
            totals=by_round(rows[:, at.TOTAL : at.TOTAL + 4], np.int32),
            hands=by_round(hands, np.int32),
            moons=by_round(moons, np.int16),
            winners=by_round(rows[:, [at.WINNERS]] >> np.arange(4) & 1, np.bool_),
        )

    def result(self, entrants: Sequence[Entrant], outcomes: Outcomes) -> Result:
        names = entrants[0].name, entrants[1].name
        return summarise(outcomes, names, self.rules, self.seed, self.whole_games)

    def _play_out(
        self, lineup: Lineup, rows: at.Rows, records: list[HandRecord] | None
    ) -> tuple[at.Ints, at.Ints]:
        """Finish every table's episode. Return each table's hands, and each seat's moons."""
        live = np.arange(len(rows))
        hands, moons = np.zeros(len(rows), np.int64), np.zeros((len(rows), 4), np.int64)
        by_table: dict[int, list[HandRecord]] = {}
        lineup.begin(rows, live)
        while len(live):
            actions = _play_hand(lineup, rows, live)
            for index in () if records is None else live.tolist():
                by_table.setdefault(index, []).append(_record(lineup, rows, index, actions[index]))
            hands[live] += 1
            moons[live] += rows[live, at.SHOOTER, None] == np.arange(4)
            live = live[(rows[live, at.PHASE] == at.HAND_OVER) & self.whole_games]
            batch.next_hands(rows, live)
        if records is not None:
            records.extend(record for episode in by_table.values() for record in episode)
        return hands, moons


def _play_hand(lineup: Lineup, rows: at.Rows, playing: at.Ints) -> at.Bytes:
    """Finish the hand at some tables, and return the cards as chosen: a table forgets a pass's order."""
    actions, step = np.full((len(rows), 12 + 52), -1, np.int8), 0
    while len(playing := playing[rows[playing, at.PHASE] < at.HAND_OVER]):
        actions[playing, step] = cards = lineup.act(rows, playing)
        batch.move(rows, playing, cards)
        step += 1
    return actions


def _record(lineup: Lineup, rows: at.Rows, index: int, actions: at.Bytes) -> HandRecord:
    players = [lineup.entrants[number].name for number in lineup.seating[index]]
    record = HandRecord.of(from_row(Table, rows[index]), players)
    return dataclasses.replace(record, actions=tuple(actions[actions >= 0].tolist()))
