"""The bots that need no training."""

import numpy as np

from hearts_agents.bots import rules_of_thumb
from hearts_agents.bots.protocol import BuiltInBot
from hearts_env.engine import batch
from hearts_env.engine.layout import LEGAL, Floats, Ints, Rows


class RandomBot(BuiltInBot):
    """Chooses uniformly among the legal cards."""

    name = "random"

    def _choose(self, rows: Rows) -> Ints:
        cards = np.empty(len(rows), np.int64)
        batch.random_cards(rows, self._rng.bit_generator.random_raw() >> 1, cards)
        return cards


class LowBot(BuiltInBot):
    """Plays its lowest card, and passes its highest."""

    name = "low"

    def _choose(self, rows: Rows) -> Ints:
        cards = np.empty(len(rows), np.int64)
        rules_of_thumb.low_cards(rows, cards)
        return cards


class HeuristicBot(BuiltInBot):
    """Follows a competent player's rules of thumb, and never tries for the moon."""

    name = "heuristic"

    def _choose(self, rows: Rows) -> Ints:
        cards = np.empty(len(rows), np.int64)
        rules_of_thumb.heuristic_cards(rows, cards)
        return cards

    def scores(self, rows: Rows) -> Floats:
        """Return each legal card's appeal as a policy's score, so that it can be a search's prior."""
        appeals = np.empty(np.bitwise_count(rows[:, LEGAL]).sum(), np.float32)
        rules_of_thumb.heuristic_appeals(rows, appeals)
        return appeals
