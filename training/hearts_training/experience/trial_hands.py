"""Hands like a run's own, played out by bots, on which a payoff is measured."""

import numpy as np

from hearts_agents.arena.lineup import Lineup
from hearts_env.engine import batch
from hearts_env.engine import layout as at
from hearts_training.experience.deals import Dealer
from hearts_training.experience.games import goes_on


def trial_hands(dealer: Dealer, lineup: Lineup, seed: int) -> at.Rows:
    """Return finished hands as (rounds, tables, ROW_SIZE).

    The share `mix.games` of the tables play games, and there are rounds until each of those has ended one.
    """
    rng, tables = np.random.default_rng(seed), len(lineup.seating)
    plays_games = np.arange(tables) < dealer.mix.games * tables
    in_first_game, rounds = plays_games.copy(), list[at.Rows]()
    lineup.reseed(seed)
    with lineup.seeded_globals(seed):
        while not rounds or in_first_game.any():
            rows = dealer.deal(tables, rng)
            if rounds:
                carried = np.flatnonzero(plays_games & goes_on(rounds[-1]))
                rows[carried] = rounds[-1][carried]
                batch.next_hands(rows, carried)
            lineup.begin(rows, np.arange(tables))
            while len(live := np.flatnonzero(rows[:, at.LEGAL])):
                batch.move(rows, live, lineup.act(rows, live))
            rounds.append(rows)
            in_first_game &= goes_on(rows)
    return np.stack(rounds)
