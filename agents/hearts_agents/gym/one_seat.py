"""Tables at which a learner has seat 0 and bots have the rest: the core of both Gymnasium environments."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np

from hearts_agents.arena.entrant import BotLike, Entrant, load_entrants
from hearts_agents.arena.lineup import Lineup
from hearts_agents.bots.baselines import RandomBot
from hearts_agents.gym import one_seat_step
from hearts_agents.gym.one_seat_step import LEARNER
from hearts_env import HeartsError, Tables, Views
from hearts_env.checks import one_of
from hearts_env.engine import EpisodeSpec, batch, from_rows, last_hands, observe_rows, rows_of
from hearts_env.engine import layout as at
from hearts_env.observation import Observation
from hearts_env.position.legality import batch_refusal

OtherSeats: TypeAlias = BotLike | Sequence[BotLike]
Illegal: TypeAlias = Literal["raise", "random"]


class OneSeatTables:
    """Between calls, every table is either finished or waiting for the learner's card."""

    def __init__(self, tables: Tables, spec: EpisodeSpec, opponents: OtherSeats, illegal: Illegal) -> None:
        self.tables, self.spec = tables, spec
        self._paid = np.zeros((len(tables), 4), np.int64)
        self._last_hands = last_hands(self.rows)
        self._replaces_illegal = one_of("illegal", illegal, ("raise", "random")) == "random"
        entrants = _entrants(opponents)
        seating = [-1, 0, 1, 2] if len(entrants) == 3 else [-1, 0, 0, 0]
        self._lineup = Lineup(entrants, np.tile(seating, (len(tables), 1)))
        self._random_seats = sum(
            1 << seat for seat in (1, 2, 3) if type(entrants[seating[seat]].prototype) is RandomBot
        )
        self._all = np.arange(len(tables))
        self._learners = np.full(len(tables), LEARNER, np.int64)
        self._owed = np.zeros((len(tables), 4), np.float32)
        self.started = self._ready = False

    @property
    def rows(self) -> at.Rows:
        return rows_of(self.tables)

    def start(self, chosen: at.Ints, rows: at.Rows, *, reseed: bool) -> None:
        """Begin episodes at the chosen tables, from `rows`, and play up to the learner's first turn."""
        if len(chosen) < len(self._all):
            self._check_ready()
        self._ready = False
        self.rows[chosen] = rows
        if reseed or not self.started:
            self._lineup.reseed(self.rows.item(0, at.SEED))
        self.started = True
        self._begin(chosen)
        self._play_opponents(chosen)
        if self.finished()[chosen].any():
            raise HeartsError("actions leave seat 0, the learner's, no card to play")
        self._ready = True

    def restart(self, chosen: at.Ints) -> None:
        """Begin the episodes that follow at the chosen tables."""
        self._ready = False
        batch.restart(self.rows, chosen, self.spec.lone_hands)
        self._begin(chosen)
        self._play_opponents(chosen)
        self._ready = True

    def step(self, cards: at.Ints, ended: at.Flags) -> tuple[at.Floats, at.Flags]:
        """Restart the `ended` tables and play at the rest; return rewards, and where a card was replaced."""
        self._check_ready()
        rows = self.rows
        index = one_seat_step.first_refused(rows, ended, cards, self._replaces_illegal)
        if index != one_seat_step.ALL_TAKEN:
            raise batch_refusal(index, self.tables.table(index).view(), cards.item(index))
        replaced = np.zeros(len(rows), np.bool_)

        self._ready = False  # if a bot fails now, the learner must not be given that bot's turn
        one_seat_step.play_learner(rows, ended, cards, *self._accounts(), replaced)
        if len(restarting := ended.nonzero()[0]):
            batch.restart(rows, restarting, self.spec.lone_hands)
            self._begin(restarting)
        self._play_opponents(self._all)
        self._ready = True

        rewards = self._owed[:, LEARNER].copy()
        self._owed.fill(0)
        return rewards, replaced

    def close(self) -> None:
        self._lineup.close()

    def observe(self) -> Observation:
        return observe_rows(self.rows, self._learners)

    def masks(self) -> at.Flags:
        masks = np.empty((len(self._all), 52), np.int8)
        batch.masks(rows_of(self.checked_tables()), self._learners, masks)
        return masks.view(np.bool_)

    def views(self) -> Views:
        views = np.empty_like(self.rows)
        batch.views(rows_of(self.checked_tables()), self._all, self._learners, views)
        return from_rows(Views, views)

    def finished(self) -> at.Flags:
        return self.rows[:, at.PHASE] >= at.HAND_OVER

    def checked_tables(self) -> Tables:
        if not self.started:
            self._check_ready()
        return self.tables

    def _check_ready(self) -> None:
        if not self._ready:
            cause = "the last call failed part of the way through" if self.started else "no episode has begun"
            raise HeartsError(f"{cause}; call reset() to start afresh")

    def _begin(self, chosen: at.Ints) -> None:
        self._paid[chosen] = self._owed[chosen] = 0
        self._last_hands[chosen] = last_hands(self.rows)[chosen]
        self._lineup.begin(self.rows, chosen)

    def _accounts(self) -> tuple[tuple[bool, int, bool], at.Ints, at.Ints, at.Floats]:
        """Return what each kernel needs in order to pay rewards and deal on."""
        return self.spec[:], self._last_hands, self._paid, self._owed

    def _play_opponents(self, waiting: at.Ints) -> None:
        while len(waiting := self._play_random_seats(waiting)):
            cards = self._lineup.act(self.rows, waiting)
            one_seat_step.play_bots(self.rows, waiting, cards, *self._accounts())

    def _play_random_seats(self, chosen: at.Ints) -> at.Ints:
        """Return the tables that then wait for some other bot."""
        waiting = np.empty(len(chosen), np.int64)
        listed = one_seat_step.play_random_seats(
            self.rows, chosen, self._random_seats, *self._accounts(), waiting
        )
        return waiting[:listed]


def _entrants(opponents: OtherSeats) -> list[Entrant]:
    if isinstance(opponents, str) or not isinstance(opponents, Sequence):
        return [Entrant(opponents)]
    if len(opponents) not in (1, 3):
        raise HeartsError(f"opponents must be one bot, or three (left, across, right), not {len(opponents)}")
    return load_entrants(opponents)
