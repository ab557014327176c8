"""The counts behind each side's profile."""

import dataclasses
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hearts_agents.arena.results import Counts, Estimate, Result, mean_by_deal
from hearts_env.engine import layout as at

_PASS_OFFSETS = {"left": 1, "right": 3, "across": 2, "none": 0}


class Tally(NamedTuple):
    """Counts by table or round, and then by the hand's pass offset."""

    hands: Counts
    leads: Counts  # B's points a seat minus A's, times both sides' seats to keep it whole
    queens: Counts  # taken by A

    @staticmethod
    def blank(tables: int) -> "Tally":
        return Tally(*np.zeros((3, tables, 4), np.int32))

    @staticmethod
    def join(parts: Sequence["Tally"]) -> "Tally":
        return Tally(*map(np.concatenate, zip(*parts, strict=True)))

    def part(self, rounds: slice) -> "Tally":
        return Tally._make(counts[rounds] for counts in self)

    def add(self, rows: at.Rows, chosen: at.Ints, is_a: at.Flags) -> None:
        """Count the hands that have just ended at the chosen tables."""
        cells, seats_a = (chosen, rows[chosen, at.PASS_OFFSET]), is_a.sum(axis=1, keepdims=True)
        points, taken = (rows[chosen, field : field + 4] for field in (at.POINTS, at.TAKEN))
        self.hands[cells] += 1
        self.leads[cells] += (points * np.where(is_a, seats_a - 4, seats_a)).sum(axis=1)
        self.queens[cells] += (taken >> at.QUEEN & is_a).sum(axis=1)

    def by_round(self, plays: int, dtype: type) -> "Tally":
        return Tally(*(counts.reshape(-1, plays, 4).sum(axis=1, dtype=dtype) for counts in self))

    def profiled(self, result: Result, deals: at.Ints | None) -> Result:
        """Return the result with its profile filled in."""
        margins = {
            way: self._margin(offset, result.seats, deals)
            for way, offset in _PASS_OFFSETS.items()
            if self.hands[:, offset].any()
        }
        hands, queens = result.hands, int(self.queens.sum())
        moons = result.moons_shot / hands, result.moons_conceded / hands
        return dataclasses.replace(
            result,
            queen_rate=(queens / hands, (hands - queens) / hands),
            moon_rate=moons,
            moon_conceded_rate=moons[::-1],
            margin_by_pass={way: margin.mean for way, margin in margins.items()},
            ci95_by_pass={way: each.ci95 if len(each.pulls) > 1 else None for way, each in margins.items()},
        )

    def _margin(self, offset: int, seats: tuple[int, int], deals: at.Ints | None) -> Estimate:
        met = self.hands[:, offset] > 0
        leads, hands = self.leads[met, offset] / (seats[0] * seats[1]), self.hands[met, offset].astype(float)
        deals = None if deals is None else deals[met]
        return Estimate.of(mean_by_deal(leads, deals), mean_by_deal(hands, deals))
