"""Seats bots of any kind at a batch of tables."""

import contextlib
from collections.abc import Iterator, Sequence

import numpy as np

from hearts_agents.arena import chance
from hearts_agents.arena.entrant import Entrant
from hearts_agents.bots.calls import ask_batch, ask_each, reset
from hearts_agents.bots.program import ProgramBot
from hearts_agents.bots.protocol import Bot, BuiltInBot
from hearts_env import Table, Views
from hearts_env.checks import MAX_SEED
from hearts_env.engine import from_row, from_rows, view_rows
from hearts_env.engine import layout as at


class Lineup:
    """`seating[table, seat]` is an index into `entrants`, or negative for a seat that the caller plays.

    A bot with `act_batch` serves all its seats at once. Any other gets an instance for each of them.
    """

    def __init__(self, entrants: Sequence[Entrant], seating: at.Ints) -> None:
        self.entrants, self.seating = entrants, seating

    def reseed(self, seed: int) -> None:
        """Seed the bots that act on batches, which serve all tables with one stream each."""
        for number, entrant in enumerate(self.entrants):
            if entrant.acts_on_batches:
                reset(entrant.instance(0), entrant.name, _unrelated_seed(seed, number))

    def close(self) -> None:
        for entrant in self.entrants:
            entrant.close()

    @contextlib.contextmanager
    def seeded_globals(self, seed: int) -> Iterator[None]:
        """Seed the generators behind `random` and `np.random` for a while, since simple bots draw on them."""
        if all(isinstance(entrant.prototype, BuiltInBot | ProgramBot) for entrant in self.entrants):
            yield
            return
        for number, entrant in enumerate(self.entrants):
            if not entrant.acts_on_batches:
                for index, seat in np.argwhere(self.seating == number).tolist():
                    self._users_bot(number, index, seat)  # a factory's draws must not shift the stream
        with chance.seeded(_unrelated_seed(seed, 4), _unrelated_seed(seed, 5)):
            yield

    def begin(self, rows: at.Rows, chosen: at.Ints) -> None:
        """Tell users' bots that new episodes start at the chosen tables."""
        for number, entrant in enumerate(self.entrants):
            if entrant.acts_on_batches or not hasattr(entrant.prototype, "reset"):
                continue
            for place, seat in np.argwhere(self.seating[chosen] == number).tolist():
                index = int(chosen[place])
                seed = _unrelated_seed(rows.item(index, at.SEED), seat)
                table = from_row(Table, rows[index])
                reset(self._users_bot(number, index, seat), entrant.name, seed, (table, seat))

    def act(self, rows: at.Rows, chosen: at.Ints) -> at.Ints:
        """Return a legal card for the seat to act at each chosen table. Each must be a bot's seat."""
        acting = self.seating[chosen, rows[chosen, at.TURN]]
        cards = np.zeros(len(chosen), np.int64)
        for number, entrant in enumerate(self.entrants):
            places = np.flatnonzero(acting == number)
            if not len(places):
                continue
            views = from_rows(Views, view_rows(rows, chosen[places]))
            if isinstance(entrant.prototype, BuiltInBot):
                cards[places] = entrant.prototype.act_batch(views)
            elif entrant.acts_on_batches:
                cards[places] = ask_batch(entrant.instance(0), entrant.name, views, rows, chosen[places])
            else:
                indices = chosen[places].tolist()
                bots = [self._users_bot(number, index, rows.item(index, at.TURN)) for index in indices]
                tables = (from_row(Table, rows[index]) for index in indices)
                cards[places] = ask_each(bots, entrant.name, list(views), tables)
        return cards

    def _users_bot(self, number: int, index: int, seat: int) -> Bot:
        return self.entrants[number].instance(4 * index + self.seating[index, :seat].tolist().count(number))


def _unrelated_seed(seed: int, number: int) -> int:
    """Return 32 bits, which every library takes as a seed and from which no deal can be rebuilt."""
    return int(np.random.SeedSequence([seed & MAX_SEED, number]).generate_state(1)[0])
