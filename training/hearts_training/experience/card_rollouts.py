"""Late in a hand, plays every legal card out on the real deal, and teaches the policy their order.

A policy gradient says nothing of a card that the policy never tries, and a trained policy loses most where
it is sure and wrong. Late rollouts are short, and the cards share a deal, so their differences are cheap
and sharp. Shapes in comments: P positions, each with at most 13 legal cards.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from hearts_env.engine import batch
from hearts_env.engine import layout as at
from hearts_training.experience.payoffs import Payoff
from hearts_training.models.actors import Actor, legal_counts, legal_places

_LATE = 28  # cards still to be played
_FOLLOWING, _LITTLE_AT_STAKE = 0.4, 0.15  # how readily such positions are drawn, beside a lead with Q♠ out
_SOFTNESS = 4.0  # divides the logits, so that a sure mistake still has a gradient and a sure card stays sure


class RolledOut(NamedTuple):
    rows: at.Rows  # (P, ROW_SIZE)
    payoffs: at.Floats  # (P, 13): to the seat that chose, by legal card in order of id, and then zeros

    def part(self, chosen: at.Ints | at.Flags) -> "RolledOut":
        return RolledOut(self.rows[chosen], self.payoffs[chosen])


def late_positions(rows: at.Rows, count: float, rng: np.random.Generator) -> at.Rows:
    """Draw about `count` of the decisions, by what their seats can see, so that the deals stay unbiased."""
    left = np.where(rows[:, at.OPTIONS] & at.SMALL_DECK, 28, 52) - rows[:, at.PLAY_COUNT]
    late = (rows[:, at.PHASE] == at.PLAYING) & (left <= _LATE)
    queen_out = (rows[:, at.GONE] ^ rows[:, at.TRICK]) & at.QUEEN_BIT == 0
    moon_open = (rows[:, at.TAKEN : at.TAKEN + 4] & at.PENALTY_CARDS != 0).sum(axis=1) < 2
    odds = late * np.where(queen_out | moon_open, 1, _LITTLE_AT_STAKE)
    odds *= np.where(rows[:, at.TRICK], _FOLLOWING, 1)
    return rows[np.flatnonzero(rng.random(len(rows)) * odds.sum() < count * odds)]


def roll_out_every_card(rows: at.Rows, finish: Callable[[at.Rows], None], payoff: Payoff) -> RolledOut:
    """Return the positions in which the card made a difference. `finish` plays tables to the hand's end."""
    position, cards = np.nonzero(rows[:, [at.LEGAL]] >> np.arange(52) & 1)
    tables, everywhere = rows[position], np.arange(len(position))
    batch.move(tables, everywhere, cards.copy())
    finish(tables)
    payoffs, is_card = np.zeros((len(rows), 13), np.float32), legal_places(rows)
    if len(rows):
        payoffs[is_card] = payoff.final(tables)[everywhere, rows[position, at.TURN]]
    return RolledOut(rows, payoffs).part((is_card & (payoffs != payoffs[:, :1])).any(axis=1))


def ranking_loss(actor: Actor, rolled_out: RolledOut) -> Tensor:
    """Sum a logistic loss over the pairs of cards, each weighted by what the better one gained.

    At its minimum, one card is ahead of another exactly if it does better on average.
    """
    rows, payoffs = rolled_out
    if not len(rows):
        return torch.zeros((), device=actor.hardware.device)
    is_card, counts = legal_places(rows), legal_counts(rows)
    gains = (payoffs[:, :, None] - payoffs[:, None]) * is_card[:, :, None] * is_card[:, None]  # (P, 13, 13)
    position, better, worse = np.nonzero(gains > 0)
    first, tensor = (np.cumsum(counts) - counts)[position], actor.hardware.tensor
    scores = actor.forward(rows) / _SOFTNESS
    behind = scores.gather(0, tensor(first + worse)) - scores.gather(0, tensor(first + better))
    weights = (gains[position, better, worse] / counts[position]).astype(np.float32)
    return torch.nn.functional.softplus(behind).dot(tensor(weights))
