"""Perfect-information Monte Carlo in one batch: every legal card is played out on the same sampled deals.

hearts eval examples/pimc.py:Pimc heuristic --deals 100
"""

import numpy as np

import hearts_agents
from hearts_env import Tables, View


class Pimc:
    def __init__(self, samples: int = 48, rollouts: str = "heuristic") -> None:
        self.samples, self.player = samples, hearts_agents.load(rollouts)
        self.reset()

    def reset(self, seed: int | None = None) -> None:
        self.rng = np.random.default_rng(seed)

    def act(self, view: View) -> int:
        if len(view.legal) == 1 or view.settled:
            return view.legal[0]
        deals = hearts_agents.sample_tables(view, self.samples, seed=int(self.rng.integers(2**63)))
        tables = Tables.of([deals.table(index) for index in range(self.samples)] * len(view.legal))
        tables.step(np.repeat(view.legal, self.samples))
        while len(live := tables.unfinished()):
            tables.step(self.player.act_batch(tables.views(live)), live)
        points = tables.points.reshape(len(view.legal), self.samples, 4).mean(axis=1)  # (card, seat)
        return view.legal[np.argmin(points[:, view.seat] - points.mean(axis=1))]
