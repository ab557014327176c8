"""Deals a batch of hands, seats the learner and its opponents, and plays them out."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import torch
from numpy.typing import NDArray

from hearts_agents.arena.lineup import Lineup
from hearts_agents.bots.choosing import choose, skip_to_decisions
from hearts_agents.bots.policy import Scorer
from hearts_agents.bots.protocol import BotError
from hearts_agents.loading import load_scorer
from hearts_env import HeartsError
from hearts_env.engine import batch
from hearts_env.engine import layout as at
from hearts_training.algorithm import Algorithm, Iteration
from hearts_training.config.schema import Config
from hearts_training.experience.deals import practice_tables
from hearts_training.experience.equivalent_cards import keep_one_of_each_run
from hearts_training.experience.games import Games
from hearts_training.experience.opponents import LEARNER, Opponents
from hearts_training.experience.payoffs import load_payoff
from hearts_training.models.actors import Actor, legal_counts

# From positions to a card for each, and any more arrays that the algorithm wants back.
Decide: TypeAlias = Callable[[at.Rows, np.random.Generator], tuple[NDArray[Any], ...]]

_TABLES_AT_ONCE = 2048  # more would fall out of the CPU's cache


class Rollout(NamedTuple):
    """The learner's D decisions in the order of play. To it, other bots' moves are part of the world."""

    rows: at.Rows  # (D, ROW_SIZE): whole tables, which are smaller than their features
    tables: at.Ints  # (D,): indices into `finished`
    cards: at.Ints  # (D,)
    extras: list[NDArray[Any]]
    finished: at.Rows
    mean_payoff: float = 0.0  # of the learner's seats, in the payoff's own unit

    def statistics(self) -> dict[str, float]:
        return {
            "charts/payoff": self.mean_payoff,
            "charts/moon_rate": float(np.mean(self.finished[:, at.SHOOTER] != at.NOBODY)),
            "charts/decisions_per_hand": len(self.rows) / len(self.finished),
        }


class SelfPlay(Algorithm):
    """The base of the algorithms that learn from their own play."""

    pool_temperature = 1.0

    def __init__(self, config: Config, actor: Actor) -> None:
        super().__init__(config, actor)
        self.payoff = load_payoff(config.train.payoff)
        if isinstance(self.payoff, torch.nn.Module):
            self.kept["payoff"] = self.payoff
        self._skip = skip_to_decisions if self.payoff.counts_only_scores else _skip_forced
        self.opponents = Opponents(config.opponents, actor, self.pool_temperature)
        self.kept["pool"] = self.opponents.pool
        self.games = Games(config.mix.games) if config.mix.games else None
        if self.games:
            self.kept["games"] = self.games

    def close(self) -> None:
        self.opponents.close()

    def play(self, iteration: Iteration, decide: Decide) -> Rollout:
        config, rng = self.config, iteration.rng
        rows = practice_tables(config.rules, config.mix, iteration.hands, rng, self.actor.encoding)
        carried = self.games.carry_on(rows, rng) if self.games else None
        lineup = self.opponents.lineup(len(rows), iteration.hands_before, rng)
        with lineup.seeded_globals(iteration.seed):
            rollout = self.play_out(rows, lineup, decide, rng)
        if self.games and carried:
            self.games.remember(rollout.finished, *carried)
        return rollout._replace(mean_payoff=float(self.payoff.paid(rows)[lineup.seating == LEARNER].mean()))

    @torch.no_grad()
    def play_out(self, rows: at.Rows, lineup: Lineup, decide: Decide, rng: np.random.Generator) -> Rollout:
        steps = []
        live = np.arange(len(rows))
        lineup.begin(rows, live)
        while len(live := live[: self._skip(rows, live)]):
            learns = lineup.seating[live, rows[live, at.TURN]] == LEARNER
            if len(theirs := live[~learns]):
                batch.move(rows, theirs, lineup.act(rows, theirs))
            ours, before = self._choices(rows, live[learns], rng)
            if len(ours):
                decisions = decide(before, rng)
                steps.append((before, ours, *decisions))
                batch.move(rows, ours, decisions[0])
        if not steps:  # a few tables can all be settled before the learner's one seat has a choice
            return self.play_out(_dealt_again(rows), lineup, decide, rng)
        seen, tables, cards, *extras = map(np.concatenate, zip(*steps, strict=True))
        return Rollout(seen, tables, cards, extras, rows)

    def finish(self, rows: at.Rows, policy: Scorer, rng: np.random.Generator) -> None:
        """Play to the end of the hand, with a policy's best card at every seat."""
        for first in range(0, len(rows), _TABLES_AT_ONCE):
            live = np.arange(first, min(first + _TABLES_AT_ONCE, len(rows)))
            while len(live := live[: self._skip(rows, live)]):
                ours, before = self._choices(rows, live, rng)
                if len(ours):
                    cards, picks = np.empty((2, len(ours)), np.int64)
                    choose(before, policy.scores(before), 0.0, 0, cards, picks)
                    batch.move(rows, ours, cards)

    def _choices(self, rows: at.Rows, ours: at.Ints, rng: np.random.Generator) -> tuple[at.Ints, at.Rows]:
        """Return the tables at which the learner has a choice, and copies of them with just its options."""
        before = rows[ours]
        if not self.config.train.merge_equivalent_cards:
            return ours, before
        keep_one_of_each_run(before, int(rng.integers(2**63)))
        free = legal_counts(before) > 1
        _play_forced(rows, ours[~free], before[~free, at.LEGAL])
        return ours[free], before[free]


def named_policy(key: str, spec: str) -> Scorer:
    """Load the policy that a key of the config names."""
    try:
        return load_scorer(spec)
    except BotError as error:
        raise HeartsError(f"{key}: {error}") from None


def _dealt_again(rows: at.Rows) -> at.Rows:
    batch.restart(rows, np.arange(len(rows)), True)
    return rows


def _play_forced(rows: at.Rows, chosen: at.Ints, legal: at.Ints) -> None:
    batch.move(rows, chosen, np.bitwise_count(legal - 1).astype(np.int64))


def _skip_forced(rows: at.Rows, chosen: at.Ints) -> int:
    """Do as `skip_to_decisions`, but leave the choices of a settled hand to be made."""
    while len(forced := chosen[legal_counts(rows[chosen]) == 1]):
        _play_forced(rows, forced, rows[forced, at.LEGAL])
    live = chosen[rows[chosen, at.LEGAL] != 0]
    chosen[: len(live)] = live
    return len(live)
