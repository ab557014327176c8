"""What becomes of two choices over the same sampled deals."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from hearts_env import Table, View
from hearts_env.cards import HEARTS, QUEEN, Card
from hearts_game.storage.verdicts import Reason


class CostlyTrick(NamedTuple):
    """A trick with penalty cards in it that the viewer takes."""

    deal: int
    card: Card  # that won it
    now: bool  # whether it is the trick being decided
    led: bool  # by the viewer
    hearts: int
    queen: bool


class Line:
    """One choice, and the hand played to its end after it in each deal."""

    def __init__(self, view: View, cards: Sequence[Card], hands: Sequence[Table]) -> None:
        self.cards, self.hands = tuple(cards), hands
        self.left = [card for card in view.hand if card not in cards]
        self.tricks: list[CostlyTrick] = []  # without those of the viewer's own moons
        self.queen_players: Counter[int] = Counter()  # to the trick being decided
        me, won, discards = view.seat, 0, 0
        for deal, hand in enumerate(hands):
            for later, (plays, winner) in enumerate(hand.tricks[len(view.plays) // 4 :]):
                now, by_seat = not (later or view.passing), dict(plays)
                hearts, queen = sum(card // 13 == HEARTS for _, card in plays), QUEEN in by_seat.values()
                if now and winner == me:
                    won += 1
                    self.queen_players.update(seat for seat, card in plays if card == QUEEN)
                if not now and by_seat[me] // 13 != plays[0].card // 13:
                    discards += 1
                if winner == me and (hearts or queen) and hand.shooter != me:
                    self.tricks.append(
                        CostlyTrick(deal, by_seat[me], now, plays[0].seat == me, hearts, queen)
                    )
        self.wins_trick, self.discards = won / len(hands), discards / len(hands)

    def share(self, happens: Callable[[Table], bool]) -> float:
        return sum(map(happens, self.hands)) / len(self.hands)

    def mean_points(self, seat: int) -> float:
        return sum(hand.points[seat] for hand in self.hands) / len(self.hands)

    def per_deal(self, value: Callable[[CostlyTrick], float]) -> float:
        return sum(map(value, self.tricks)) / len(self.hands)

    def chance(self, happens: Callable[[CostlyTrick], object]) -> float:
        """Return the share of the deals that have such a trick."""
        return len({trick.deal for trick in self.tricks if happens(trick)}) / len(self.hands)


@dataclass(frozen=True)
class PairedLines:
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

    def shares(self, happens: Callable[[Table], bool]) -> tuple[float, float]:
        return self.worse.share(happens), self.better.share(happens)

    def game_ends(self, *, won: bool) -> tuple[float, float]:
        """Return how often this hand wins the game, or loses it, within what the chances of winning allow."""
        worse, better = self.shares(lambda hand: hand.game_over and (self.view.seat in hand.winners) == won)
        most = [chance if won else 1 - chance for chance in self.win_chances] if self.win_chances else (1, 1)
        return min(worse, most[0]), min(better, most[1])

    def reason(self, cause: str, case: str = "", seat: int | None = None, **facts: Any) -> Reason:
        place = None if seat is None else (seat - self.view.seat) % 4
        return Reason(cause=cause, case=case, passing=self.view.passing, place=place, **facts)
