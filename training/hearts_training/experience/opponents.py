"""Who the learner meets: itself, its past selves, or fixed bots."""

import numpy as np
from torch import nn

from hearts_agents.arena.entrant import Entrant
from hearts_agents.arena.lineup import Lineup
from hearts_agents.bots.policy import PolicyBot
from hearts_training.config.schema import OpponentsConfig
from hearts_training.models.policy import Policy

LEARNER = -1


class Opponents:
    def __init__(self, config: OpponentsConfig, policy: Policy, temperature: float = 1.0) -> None:
        self._config, self._temperature = config, temperature
        self._fixed = [Entrant(bot) for bot in config.bots]
        self._past_selves = [policy.copy() for _ in range(config.pool_size if config.pool else 0)]
        self.pool = nn.ModuleList(past.network for past in self._past_selves)

    def close(self) -> None:
        for entrant in self._fixed:
            entrant.close()

    def remember(self, policy: Policy, hands_before: int, hands_now: int) -> None:
        """Replace the oldest past self with the learner, whenever that has come due."""
        turn = hands_now // self._config.pool_every_hands
        if len(self.pool) and turn > hands_before // self._config.pool_every_hands:
            self.pool[turn % len(self.pool)].load_state_dict(policy.network.state_dict())

    def lineup(self, tables: int, hands_played: int, rng: np.random.Generator) -> Lineup:
        """Seat the learner everywhere, but for some random seats at the tables that have an opponent."""
        config, entrants = self._config, list(self._fixed)
        weights = config.weights or [1.0] * len(entrants)
        shares = [config.fixed * weight / sum(weights) for weight in weights]
        if len(self.pool):
            # One past self a batch keeps its forward passes large.
            past = self._past_selves[
                int(rng.integers(min(hands_played // config.pool_every_hands + 1, len(self.pool))))
            ]
            entrants.append(Entrant(PolicyBot(past, "past self", 0, self._temperature)))
            shares.append(config.pool)
        opponent = np.searchsorted(np.cumsum(shares), rng.random((tables, 1)), side="right")
        theirs = (rng.random((tables, 4)).argsort(axis=1) < config.seats) & (opponent < len(entrants))
        lineup = Lineup(entrants, np.where(theirs, opponent, LEARNER))
        lineup.reseed(int(rng.integers(2**63)))
        return lineup
