"""Deals a batch of hands, seats an algorithm's players and the config's opponents, and plays them out."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from hearts_agents.arena.lineup import Lineup
from hearts_agents.bots.choosing import skip_to_decisions
from hearts_env import HeartsError
from hearts_env.engine import batch as engine
from hearts_env.engine import layout as at
from hearts_training.batch import Batch, legal_counts
from hearts_training.config.schema import Config
from hearts_training.experience.deals import Dealer
from hearts_training.experience.equivalent_cards import keep_one_of_each_run
from hearts_training.experience.games import Games
from hearts_training.experience.opponents import LEARNER, Opponents
from hearts_training.experience.payoffs import load_payoff
from hearts_training.experience.players import Player
from hearts_training.experience.rewards import reward_columns
from hearts_training.models.legal_cards import draw_cards
from hearts_training.models.policy import Output, Policy

_MOST_DEALS = 100  # a few tables can all be settled before the learner's one seat has a choice


class _Step(NamedTuple):
    """One player's decisions at one moment."""

    rows: at.Rows  # whole tables, which are smaller than their features
    tables: at.Ints
    cards: at.Ints
    log_probs: at.Floats
    extras: Mapping[str, Tensor]


class SelfPlay:
    """Its `kept` modules go into checkpoints. To the players, other bots' moves are part of the world."""

    def __init__(self, config: Config, policy: Policy, pool_temperature: float) -> None:
        self.seed, self.hardware = config.train.seed, policy.hardware
        self.dealer = Dealer(config, policy.encoding)
        self.payoff = load_payoff(config.train.payoff)
        self.opponents = Opponents(config.opponents, policy, pool_temperature)
        self._games = Games(config.mix.games) if config.mix.games else None
        self._merges = config.train.merge_equivalent_cards
        self._skip = skip_to_decisions if self.payoff.counts_only_scores else _skip_forced
        parts = {"pool": self.opponents.pool, "payoff": self.payoff, "games": self._games}
        self.kept = nn.ModuleDict({name: part for name, part in parts.items() if isinstance(part, nn.Module)})

    def play(
        self, players: Sequence[Player], seating: at.Ints, hands_before: int, rng: np.random.Generator
    ) -> tuple[Batch, dict[str, float]]:
        """Return the players' decisions in the order of play, and statistics of the hands."""
        for _ in range(_MOST_DEALS):
            rows = self.dealer.deal(len(seating), rng)
            carried = self._games.carry_on(rows, rng) if self._games else None
            lineup = self.opponents.lineup(len(rows), hands_before, rng)
            with lineup.seeded_globals(int(rng.integers(2**63))):
                if steps := self._play_out(rows, lineup, players, seating, rng):
                    break
        else:
            raise HeartsError("the learner has no choice to make in these hands")
        if self._games and carried:
            self._games.remember(rows, *carried)
        seen, tables, cards, log_probs = (np.concatenate([step[part] for step in steps]) for part in range(4))
        account = self.payoff.account(rows, seen, tables)
        columns: dict[str, Callable[[], np.ndarray]] = {
            "action": cards.copy,
            "log_prob": log_probs.copy,
            "table": tables.copy,
            "player": lambda: seating[tables, seen[:, at.TURN]],
        }
        batch = Batch(seen, self.hardware, {**columns, **reward_columns(account, tables, seen[:, at.TURN])})
        batch.add(**_joined_extras(steps))
        return batch, {
            "charts/payoff": float(account.paid[lineup.seating == LEARNER].mean()),
            "charts/moon_rate": float(np.mean(rows[:, at.SHOOTER] != at.NOBODY)),
        }

    @torch.no_grad()
    def _play_out(
        self,
        rows: at.Rows,
        lineup: Lineup,
        players: Sequence[Player],
        seating: at.Ints,
        rng: np.random.Generator,
    ) -> list[_Step]:
        steps, live = [], np.arange(len(rows))
        lineup.begin(rows, live)
        while len(live := live[: self._skip(rows, live)]):
            seats = rows[live, at.TURN]
            acting = np.where(lineup.seating[live, seats] == LEARNER, seating[live, seats], -1)
            if len(theirs := live[acting < 0]):
                engine.move(rows, theirs, lineup.act(rows, theirs))
            for number, player in enumerate(players):
                ours, before = self._choices(rows, live[acting == number], rng)
                if len(ours):
                    steps.append(self._decide(player, before, ours, rng))
                    engine.move(rows, ours, steps[-1].cards)
        return steps

    def _decide(self, player: Player, rows: at.Rows, tables: at.Ints, rng: np.random.Generator) -> _Step:
        answer, shape = player(Batch(rows, self.hardware)), (len(rows), 52)
        if isinstance(answer, Output):
            answer = answer.logits
        logits, extras = answer if isinstance(answer, tuple) else (answer, {})
        if not (isinstance(logits, Tensor) and logits.shape == shape and isinstance(extras, Mapping)):
            raise HeartsError(f"a player must return logits of shape {shape}, alone or with a dict")
        cards, log_probs = np.empty(len(rows), np.int64), np.empty(len(rows), np.float32)
        on_host = logits.detach().float().cpu().contiguous().numpy()
        draw_cards(rows, on_host, int(rng.integers(2**63)), cards, log_probs)
        return _Step(rows, tables, cards, log_probs, extras)

    def _choices(self, rows: at.Rows, ours: at.Ints, rng: np.random.Generator) -> tuple[at.Ints, at.Rows]:
        """Return the tables at which the learner has a choice, and copies of them with just its options."""
        before = rows[ours]
        if not self._merges:
            return ours, before
        keep_one_of_each_run(before, int(rng.integers(2**63)))
        free = legal_counts(before) > 1
        _play_forced(rows, ours[~free], before[~free, at.LEGAL])
        return ours[free], before[free]


def _joined_extras(steps: Sequence[_Step]) -> dict[str, Tensor]:
    """A player that does not give an attribute which another gives has zeros for it."""

    def column(name: str, like: Tensor, step: _Step) -> Tensor:
        return step.extras[name] if name in step.extras else like.new_zeros(len(step.rows), *like.shape[1:])

    examples = {name: tensor for step in steps for name, tensor in step.extras.items()}
    return {
        name: torch.cat(list(map(functools.partial(column, name, like), steps)))
        for name, like in examples.items()
    }


def _play_forced(rows: at.Rows, chosen: at.Ints, legal: at.Ints) -> None:
    engine.move(rows, chosen, np.bitwise_count(legal - 1).astype(np.int64))


def _skip_forced(rows: at.Rows, chosen: at.Ints) -> int:
    """Do as `skip_to_decisions`, but leave the choices of a settled hand to be made."""
    while len(forced := chosen[legal_counts(rows[chosen]) == 1]):
        _play_forced(rows, forced, rows[forced, at.LEGAL])
    live = chosen[rows[chosen, at.LEGAL] != 0]
    chosen[: len(live)] = live
    return len(live)
