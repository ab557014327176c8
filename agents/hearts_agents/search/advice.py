"""What a search says of each legal card."""

from dataclasses import dataclass

import numpy as np

from hearts_agents.search.rollouts import mean_and_error, worth
from hearts_env import View
from hearts_env.engine import layout as at


@dataclass(frozen=True)
class CardAdvice:
    """Averages over the sampled deals, for the whole hand and from the viewer's seat."""

    card: int
    points: float  # the viewer's expected score for the hand
    error: float  # the standard error of `points`
    loss: float  # points worse than the choice: against the table's mean, and late in a game for the win
    loss_error: float  # small beside `error`, since every card meets the same deals
    takes_trick: float  # the open trick, or the first one during the pass
    takes_queen: float
    takes_jack: float
    shoots_moon: float
    concedes_moon: float


@dataclass(frozen=True)
class Advice:
    choice: int  # the card that the bot plays here
    cards: dict[int, CardAdvice]  # every legal card, in order of id
    samples: int


def advice_from_rollouts(view: View, choice: int, finished: at.Rows, seat: int) -> Advice:
    """Sum up tables by (legal card, world), at which the viewer sat at `seat`."""
    payoffs, taken, shooters = (
        worth(finished, seat),
        finished[..., at.TAKEN + seat],
        finished[..., at.SHOOTER],
    )
    lead = len(view.plays) // 4 * 4
    card_led = finished[..., at.HISTORY + lead // 8] >> 8 * (lead % 8) & 63
    events = (
        *(taken >> card & 1 for card in (card_led, at.QUEEN, at.JACK)),
        shooters == seat,
        (shooters != seat) & (shooters != at.NOBODY),
    )
    columns = (
        *mean_and_error(finished[..., at.POINTS + seat]),
        *mean_and_error(payoffs[view.legal.index(choice)] - payoffs),
        *(event.mean(axis=1) for event in events),
    )
    rows = zip(view.legal, np.transpose(columns).tolist(), strict=True)
    return Advice(choice, {card: CardAdvice(card, *row) for card, row in rows}, finished.shape[1])
