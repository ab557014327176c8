"""Plays one batch of hands and turns the learner's decisions into training data."""

from dataclasses import dataclass

import numpy as np
import torch

from hearts_agents.arena.lineup import Lineup
from hearts_agents.bots.choosing import choose, skip_to_decisions
from hearts_agents.networks.payoff import payoffs
from hearts_env.engine import batch
from hearts_env.engine import layout as at
from hearts_training.algorithms.gae import gae
from hearts_training.algorithms.opponents import LEARNER
from hearts_training.config.schema import PpoConfig
from hearts_training.models.actor_critic import ActorCritic


@dataclass(frozen=True)
class Experience:
    """D decisions. Payoffs are in points, in seat order from the seat that decided."""

    rows: at.Rows  # (D, ROW_SIZE): whole tables, which are smaller than their features
    places: at.Ints  # (D,): the chosen card's place among the legal ones
    log_probs: at.Floats  # (D,)
    advantages: at.Floats  # (D,)
    returns: at.Floats  # (D, 4): the payoff still to come


@torch.no_grad()
def play_hands(
    agent: ActorCritic, rows: at.Rows, lineup: Lineup, config: PpoConfig, rng: np.random.Generator
) -> Experience:
    """Play every table to its end, in place. To the learner, other bots' moves are part of the world."""
    steps = []
    live = np.arange(len(rows))
    lineup.begin(rows, live)
    while len(live := live[: skip_to_decisions(rows, live)]):
        learns = lineup.seating[live, rows[live, at.TURN]] == LEARNER
        if len(theirs := live[~learns]):
            batch.move(rows, theirs, lineup.act(rows, theirs))
        if len(ours := live[learns]):
            before = rows[ours]
            decisions = _decide(agent, before, rng)
            steps.append((before, ours, *decisions))
            batch.move(rows, ours, decisions[0])

    seen, tables, cards, places, log_probs, values = map(np.concatenate, zip(*steps, strict=True))
    banked, final = _payoffs(seen, seen[:, at.TURN].copy()), _payoffs(rows, np.zeros(len(rows), np.int64))
    advantages = np.empty_like(values)
    gae(seen, tables, banked + values, config.gae_lambda, final, advantages)
    taste = config.low_card_bonus * (0.5 - cards % 13 / 12) * (seen[:, at.PHASE] == at.PLAYING)
    return Experience(
        seen, places, log_probs, advantages[:, 0] + taste.astype(np.float32), values + advantages
    )


def first_cards(rows: at.Rows) -> at.Ints:
    """Return where each row's legal cards start, when those of all rows lie end to end."""
    counts = np.bitwise_count(rows[:, at.LEGAL]).astype(np.int64)
    return np.cumsum(counts) - counts


def _decide(
    agent: ActorCritic, rows: at.Rows, rng: np.random.Generator
) -> tuple[at.Ints, at.Ints, at.Floats, at.Floats]:
    log_probs, values = (part.cpu().numpy() for part in agent(rows))
    cards, picks = np.empty((2, len(rows)), np.int64)
    choose(rows, log_probs, 1.0, int(rng.integers(2**63)), cards, picks)
    return cards, picks - first_cards(rows), log_probs[picks], values


def _payoffs(rows: at.Rows, first_seats: at.Ints) -> at.Floats:
    out = np.empty((len(rows), 4), np.float32)
    payoffs(rows, first_seats, out)
    return out
