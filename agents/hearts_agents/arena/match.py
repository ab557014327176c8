"""Bots on shared deals, each deal played once in every seating. docs/train/margins.md has the method."""

import dataclasses
import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hearts_agents.arena.deal_file import read_deal_file
from hearts_agents.arena.entrant import FEW_TABLES, Entrant
from hearts_agents.arena.lineup import Lineup
from hearts_agents.arena.provenance import untrained_rules
from hearts_agents.arena.results import Outcomes, Result, summarise
from hearts_agents.bots.protocol import BotError
from hearts_env import HeartsError, Rules, Table
from hearts_env.checks import MAX_SEED, short_repr, whole_number
from hearts_env.engine import batch, blank_rows, from_row, spread_seed
from hearts_env.engine import layout as at
from hearts_env.options import MAX_GAME_HANDS
from hearts_env.records import HandRecord
from hearts_env.records.jsonl import to_line
from hearts_env.rules import RulesLike

MAX_DEALS, MAX_GAMES = 10_000_000, 1_000_000
DEFAULT_DEALS = 1000

# Who sits where in each play of one deal: 0 is A and 1 is B. Deals take turns among the first axis.
_TWO_AGAINST_TWO = np.array(
    [[seats, 1 - seats] for seats in np.array([[0, 1, 0, 1], [0, 0, 1, 1], [0, 1, 1, 0]])]
)
_ONE_AGAINST_THREE = 1 - np.eye(4, dtype=np.int64)[None]
_FOUR_BOTS = np.array(
    [[np.roll([0, *others], turn) for turn in range(4)] for others in itertools.permutations([1, 2, 3])]
)
_EVERY_CYCLE = 12


class Played(NamedTuple):
    """Some rounds at one table."""

    outcomes: Outcomes
    lines: list[bytes]  # each round's hands, if they are recorded


class _Tally:
    """The counts of `Outcomes` that grow hand by hand. They are by table, and then by pass offset or seat."""

    def __init__(self, tables: int) -> None:
        self.hands, self.queens, self.moons = np.zeros((3, tables, 4), np.int32)
        self.points = np.zeros((tables, 4, 4), np.int32)  # by both

    def add(self, rows: at.Rows, chosen: at.Ints) -> None:
        """Count the hands that have just ended at the chosen tables."""
        cells = chosen, rows[chosen, at.PASS_OFFSET]
        self.hands[cells] += 1
        self.points[cells] += rows[chosen, at.POINTS : at.POINTS + 4]
        self.queens[chosen] += rows[chosen, at.TAKEN : at.TAKEN + 4] >> at.QUEEN & 1
        self.moons[chosen] += rows[chosen, at.SHOOTER, None] == np.arange(4)


@dataclasses.dataclass(frozen=True)
class Match:
    """A round is one deal, or one game's deals, played once in each seating.

    A deal file may have several positions of a deal. They are rounds in a row, which make one sample.
    """

    rounds: int
    rules: Rules
    seed: int
    whole_games: bool = False
    solo: bool = False
    positions: at.Rows | None = None  # where each round starts, if not at the seed's deals
    deal_numbers: at.Ints | None = None  # of those positions
    mixed: bool = False  # four different bots at a table

    @staticmethod
    def checked(
        deals: int | None,
        games: int | None,
        rules: RulesLike | None,
        seed: int,
        solo: bool = False,
        deal_file: str | Path | None = None,
        default_deals: int = DEFAULT_DEALS,
        mixed: bool = False,
    ) -> "Match":
        if deals is not None and games is not None:
            raise HeartsError("give a number of deals or of games, not both")
        if games is None:
            rounds = whole_number("deals", default_deals if deals is None else deals, 2, MAX_DEALS)
        else:
            rounds = max(-(-whole_number("games", games, 1, MAX_GAMES) // (4 if solo or mixed else 2)), 2)
        seed = whole_number("seed", seed, 0, MAX_SEED)
        if deal_file is None:
            rules = Rules.of("standard" if rules is None else rules)
            return Match(rounds, rules, seed, games is not None, solo, mixed=mixed)
        if games is not None:
            raise HeartsError("a deal file holds single hands, so it does not go with a number of games")
        rules, positions, numbers = read_deal_file(deal_file, rules, None if deals is None else rounds)
        return Match(len(positions), rules, seed, False, solo, positions, numbers, mixed)

    @property
    def seatings(self) -> at.Ints:
        return _FOUR_BOTS if self.mixed else _ONE_AGAINST_THREE if self.solo else _TWO_AGAINST_TWO

    def deals_of(self, first: int, stop: int) -> at.Ints | None:
        """Return the number of each of these rounds' deals, or None if every round has its own."""
        return None if self.deal_numbers is None else self.deal_numbers[first:stop]

    def deals_within(self, rounds: int) -> int:
        """Count the deals that are complete after so many rounds."""
        if self.deal_numbers is None:
            return rounds
        return int(self.deal_numbers[rounds] if rounds < self.rounds else self.deal_numbers[-1] + 1)

    def rounds_in(self, deals: int) -> int:
        """Count the rounds of the first so many deals, as far as the match goes."""
        if self.deal_numbers is None:
            return min(deals, self.rounds)
        return int(self.deal_numbers.searchsorted(deals))

    def chunk_size(self, entrants: Sequence[Entrant]) -> int:
        """Return how many rounds to play at once. It never depends on the jobs, so results do not either."""
        tables = min(entrant.tables_at_once for entrant in entrants)
        if self.whole_games and tables <= FEW_TABLES:
            return 1
        return max(tables // len(self.seatings[0]), 1)

    def play(self, entrants: Sequence[Entrant], chunk: range, recording: bool) -> Played:
        """Play some rounds, whatever was played before."""
        numbers = np.array(chunk)
        deals = numbers if self.deal_numbers is None else self.deal_numbers[numbers]
        seatings = self.seatings[deals // (1 if self.whole_games else _EVERY_CYCLE) % len(self.seatings)]
        plays, seeds = seatings.shape[1], spread_seed(self.seed, len(chunk), chunk.start)
        rows = self._starts(numbers, seeds).repeat(plays, axis=0)
        totals_before = rows[:, at.TOTAL : at.TOTAL + 4].copy()

        lineup = Lineup(entrants, seatings.reshape(-1, 4))
        tally = _Tally(len(rows))
        records: list[list[HandRecord]] = [[] for _ in rows] if recording else []
        try:
            with lineup.seeded_globals(int(seeds[0])):
                lineup.reseed(int(seeds[0]))
                self._play_out(lineup, rows, tally, records)
        except BotError as error:
            raise BotError(f"{error}\nMatch: {self.title(entrants)}") from error.__cause__
        by_table = [b"".join(map(to_line, hands)) for hands in records]
        lines = [b"".join(by_table[first : first + plays]) for first in range(0, len(by_table), plays)]
        counts = np.int32 if self.whole_games else np.int16  # a tournament keeps millions

        def by_round(array: Any, dtype: type) -> Any:
            return array.astype(dtype).reshape(len(chunk), plays, *array.shape[1:])

        on_side = lineup.seating[..., None] == np.arange(len(entrants))  # (tables, seats, sides)
        outcomes = Outcomes(
            sides=seatings.astype(np.int8),
            totals=by_round(rows[:, at.TOTAL : at.TOTAL + 4] - totals_before, counts),
            hands=by_round(tally.hands.sum(axis=1), counts),
            moons=by_round(tally.moons, np.int16),
            winners=by_round(rows[:, [at.WINNERS]] >> np.arange(4) & 1, np.bool_),
            hands_by_pass=by_round(tally.hands, counts).sum(axis=1, dtype=counts),
            points_by_pass=by_round(tally.points @ on_side, counts).sum(axis=1, dtype=counts),
            queens=by_round(tally.queens[:, None] @ on_side, counts).sum(axis=(1, 2), dtype=counts),
        )
        return Played(outcomes, lines)

    def title(self, entrants: Sequence[Entrant]) -> str:
        return f"{' against '.join(short_repr(entrant.name) for entrant in entrants)}, seed {self.seed}"

    def result(
        self, a: Entrant, b: Entrant, outcomes: Outcomes, interrupted: bool, *, numbered: bool = False
    ) -> Result:
        """Twins need their numbers only in a field, since in a match their order tells them apart."""
        bots = (a.name, b.name) if numbered else (a.unnumbered_name, b.unnumbered_name)
        deals = self.deals_of(0, len(outcomes.hands))
        return dataclasses.replace(
            summarise(outcomes, bots, self.rules, self.seed, self.whole_games, deals, interrupted),
            sha256=(a.sha256, b.sha256),
            untrained_rules=(
                untrained_rules(a.prototype, self.rules),
                untrained_rules(b.prototype, self.rules),
            ),
        )

    def _starts(self, numbers: at.Ints, seeds: at.Ints) -> at.Rows:
        if self.positions is not None:
            rows = self.positions[numbers]
            rows[:, at.SEED] = seeds  # the bots' chances come from these
            return rows
        rows = blank_rows(self.rules, len(numbers))
        batch.start(rows, seeds, np.zeros_like(numbers) if self.whole_games else numbers % _EVERY_CYCLE)
        return rows

    def _play_out(
        self, lineup: Lineup, rows: at.Rows, tally: _Tally, records: list[list[HandRecord]]
    ) -> None:
        """Finish every table's episode, filling `tally` and any `records`."""
        live = np.arange(len(rows))
        lineup.begin(rows, live)
        while len(live):
            starts = rows.copy() if records else rows
            actions = _play_hand(lineup, rows, live)
            if records:
                for index in live.tolist():
                    earlier = () if self.positions is None else from_row(Table, starts[index]).actions
                    records[index].append(_record(lineup, rows, index, earlier, actions[index]))
            tally.add(rows, live)
            may_go_on = tally.hands[live].sum(axis=1) < (MAX_GAME_HANDS if self.whole_games else 1)
            live = live[may_go_on & (rows[live, at.PHASE] == at.HAND_OVER)]
            batch.next_hands(rows, live)


def _play_hand(lineup: Lineup, rows: at.Rows, playing: at.Ints) -> at.Bytes:
    """Finish the hand at some tables, and return the cards as chosen: a table forgets a pass's order."""
    actions, step = np.full((len(rows), 12 + 52), -1, np.int8), 0
    while len(playing := playing[rows[playing, at.PHASE] < at.HAND_OVER]):
        actions[playing, step] = cards = lineup.act(rows, playing)
        batch.move(rows, playing, cards)
        step += 1
    return actions


def _record(
    lineup: Lineup, rows: at.Rows, index: int, earlier: Sequence[int], actions: at.Bytes
) -> HandRecord:
    players = [lineup.entrants[number].name for number in lineup.seating[index]]
    record = HandRecord.of(from_row(Table, rows[index]), players)
    return dataclasses.replace(record, actions=(*earlier, *actions[actions >= 0].tolist()))
