"""Who the learner meets: itself, its past selves, or fixed bots."""

import copy

import numpy as np
from torch import nn

from hearts_agents.arena.lineup import Entrant, Lineup
from hearts_agents.bots.policy import PolicyBot
from hearts_training.config.schema import OpponentsConfig
from hearts_training.models.actor_critic import ActorCritic, TorchScorer
from hearts_training.models.stock import Policy

LEARNER = -1


class Opponents:
    def __init__(self, config: OpponentsConfig, agent: ActorCritic) -> None:
        self._config, self._agent = config, agent
        self._fixed = [Entrant(bot) for bot in config.bots]
        self.pool = nn.ModuleList(
            copy.deepcopy(agent.policy) for _ in range(config.pool_size if config.pool else 0)
        )

    def remember(self, hands_before: int, hands_now: int) -> None:
        """Replace the oldest past self with the learner, whenever that has come due."""
        turn = hands_now // self._config.pool_every_hands
        if len(self.pool) and turn > hands_before // self._config.pool_every_hands:
            self.pool[turn % len(self.pool)].load_state_dict(self._agent.policy.state_dict())

    def lineup(self, tables: int, hands_played: int, rng: np.random.Generator) -> Lineup:
        """Seat the learner everywhere, but for two random seats at the tables that have an opponent."""
        config, entrants = self._config, list(self._fixed)
        shares = [config.fixed / len(entrants) for _ in entrants]
        if len(self.pool):
            # One past self a batch keeps its forward passes large.
            past = self.pool[
                int(rng.integers(min(hands_played // config.pool_every_hands + 1, len(self.pool))))
            ]
            assert isinstance(past, Policy)
            entrants.append(Entrant(PolicyBot(TorchScorer(past, self._agent.hardware), "past self", 0, 1.0)))
            shares.append(config.pool)
        opponent = np.searchsorted(np.cumsum(shares), rng.random((tables, 1)), side="right")
        theirs = (rng.random((tables, 4)).argsort(axis=1) < 2) & (opponent < len(entrants))
        lineup = Lineup(entrants, np.where(theirs, opponent, LEARNER))
        lineup.reseed(int(rng.integers(2**63)))
        return lineup
