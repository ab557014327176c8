"""The three hands that a player from another table could not see, narrowed down play by play."""

import itertools
from collections.abc import Iterable

from hearts_env import HeartsError
from hearts_env.cards import Card, card_name
from hearts_game.positions.hands import SEATS

RIVALS = (1, 2, 3)
_GROUPS = [set(group) for size in (1, 2, 3) for group in itertools.combinations(RIVALS, size)]


class HiddenHands:
    def __init__(self, cards: Iterable[Card], hand_size: int) -> None:
        self._room = dict.fromkeys(RIVALS, hand_size)
        self._barred: dict[Card, dict[int, str]] = {card: {} for card in cards}  # who cannot hold it, and why
        self._placed: dict[int, list[Card]] = {seat: [] for seat in RIVALS}

    def bar(self, seat: int, cards: Iterable[Card], reason: str) -> None:
        """Note that a seat holds none of these cards now."""
        for card in self._barred.keys() & set(cards):
            self._barred[card].setdefault(seat, reason)

    def give(self, seat: int, cards: Iterable[Card], reason: str) -> None:
        """Note that nobody else holds these cards."""
        for card, other in itertools.product(cards, set(RIVALS) - {seat}):
            self.bar(other, [card], reason)

    def play(self, seat: int, card: Card) -> None:
        if reason := self._barred[card].get(seat):
            raise HeartsError(reason)
        del self._barred[card]
        self._room[seat] -= 1
        self._placed[seat].append(card)

    def check(self) -> None:
        """Raise unless the cards left can still be dealt out."""
        for card, barred in self._barred.items():
            if len(barred) == len(RIVALS):
                raise HeartsError(f"then nobody could hold {card_name(card)}")
        if group := self._overfull():
            names = " and ".join(SEATS[seat] for seat in sorted(group))
            raise HeartsError(f"then {names} would have to hold more cards than were dealt")

    def deal(self) -> list[list[Card]]:
        """Return one way in which the three hands may have lain when play began."""
        for card in sorted(self._barred):
            barred = self._barred.pop(card)
            for seat in (seat for seat in RIVALS if seat not in barred):
                self._room[seat] -= 1
                if not self._overfull():
                    self._placed[seat].append(card)
                    break
                self._room[seat] += 1
        return list(self._placed.values())

    def _overfull(self) -> set[int] | None:
        """Find seats with less room than the cards that only they can hold (Hall's condition)."""
        for group in _GROUPS:
            theirs = sum(set(RIVALS) - barred.keys() <= group for barred in self._barred.values())
            if theirs > sum(self._room[seat] for seat in group):
                return group
        return None
