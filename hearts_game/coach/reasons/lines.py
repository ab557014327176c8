"""What becomes of a choice over the sampled deals."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hearts_env import Table, View
from hearts_env.cards import HEARTS, QUEEN, Card
from hearts_game.positions.hands import YOU


class Haul(NamedTuple):
    """A trick with penalty cards in it that the player takes."""

    deal: int
    card: Card  # that won it
    now: bool  # whether it is the trick being decided
    led: bool  # by the player
    hearts: int
    queen: bool


class Line:
    """One choice, and the hand played to its end after it in each deal."""

    def __init__(self, view: View, cards: Sequence[Card], hands: Sequence[Table]) -> None:
        self.cards, self.hands = tuple(cards), hands
        self.left = [card for card in view.hand if card not in cards]
        self.hauls: list[Haul] = []  # without those of the player's own moons
        self.queen_players: Counter[int] = Counter()  # to the trick being decided
        won = discards = 0
        for deal, hand in enumerate(hands):
            for later, (plays, winner) in enumerate(hand.tricks[len(view.plays) // 4 :]):
                now, by_seat = not (later or view.passing), dict(plays)
                hearts, queen = sum(card // 13 == HEARTS for _, card in plays), QUEEN in by_seat.values()
                won += now and winner == YOU
                discards += not now and by_seat[YOU] // 13 != plays[0].card // 13
                if now and queen and winner == YOU:
                    self.queen_players.update(seat for seat, card in plays if card == QUEEN)
                if winner == YOU and (hearts or queen) and hand.shooter != YOU:
                    self.hauls.append(Haul(deal, by_seat[YOU], now, plays[0].seat == YOU, hearts, queen))
        self.wins_trick, self.discards = won / len(hands), discards / len(hands)

    def share(self, happens: Callable[[Table], object]) -> float:
        return sum(bool(happens(hand)) for hand in self.hands) / len(self.hands)

    def mean(self, value: Callable[[Table], float]) -> float:
        return sum(map(value, self.hands)) / len(self.hands)

    def per_deal(self, value: Callable[[Haul], float]) -> float:
        return sum(map(value, self.hauls)) / len(self.hands)

    def chance(self, happens: Callable[[Haul], object]) -> float:
        """Return the share of the deals that have such a haul."""
        return len({haul.deal for haul in self.hauls if happens(haul)}) / len(self.hands)


@dataclass(frozen=True)
class Contrast:
    """Two choices on the same deals."""

    view: View
    worse: Line
    better: Line
    win_chances: tuple[float, float] | None = None  # of the game, from more deals than the lines hold

    @property
    def spent(self) -> list[Card]:
        """The cards that only the worse choice parts with."""
        return [card for card in self.worse.cards if card not in self.better.cards]

    @property
    def kept(self) -> list[Card]:
        """The cards that only the better choice gets rid of."""
        return [card for card in self.better.cards if card not in self.worse.cards]

    def shares(self, happens: Callable[[Table], object]) -> tuple[float, float]:
        return self.worse.share(happens), self.better.share(happens)

    def game_ends(self, *, won: bool) -> tuple[float, float]:
        """Return how often this hand wins the game, or loses it, within what the chances of winning allow."""
        worse, better = self.shares(lambda hand: hand.game_over and (YOU in hand.winners) == won)
        most = [chance if won else 1 - chance for chance in self.win_chances] if self.win_chances else (1, 1)
        return min(worse, most[0]), min(better, most[1])

    def extra(self, value: Callable[[Haul], float]) -> float:
        """Return how much more the worse choice takes, on average."""
        return self.worse.per_deal(value) - self.better.per_deal(value)


class Reason(NamedTuple):
    cause: str  # a short name for the kind of reason
    text: str  # a sentence without its full stop


def odds(first: float, second: float) -> str:
    return f"in {first:.0%} of deals, against {second:.0%}"
