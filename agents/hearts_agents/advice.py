"""What a search says of each legal card."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CardAdvice:
    """Averages over the sampled deals, for the whole hand and from the viewer's seat."""

    card: int
    points: float  # the viewer's expected score for the hand
    error: float  # the standard error of `points`
    loss: float  # how much worse than the choice, in points against the table's mean; may be below 0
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
