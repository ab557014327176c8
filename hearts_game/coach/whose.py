"""Which seats of a file to judge, since its players change places from hand to hand."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from hearts_env import HeartsError
from hearts_env.checks import short_repr
from hearts_env.records.arrays import tidy_name
from hearts_env.records.saves import PERSON as YOU
from hearts_game.coach.costliest import SeatsHand
from hearts_game.coach.second_opinion import ComparedBot
from hearts_game.storage.bot_names import PERSON
from hearts_game.table.history import PastHand


def usual_seat(players: Sequence[str], bot: ComparedBot | None) -> int:
    """Return the seat of the person who recorded the hand, or else the bot's, or else the first."""
    return next(iter([*_seats(players, [YOU]), *_seats(players, bot.aliases if bot else ())]), 0)


class Whose(NamedTuple):
    """The first of these that is given decides."""

    seat: int | None
    player: str | None
    bot: ComparedBot | None
    owner: int | None  # of a saved game

    def hands(self, numbered: Iterable[tuple[int, PastHand]], most: int) -> list[SeatsHand]:
        """Return the seats to judge in the first `most` finished hands that have any."""
        found, names = list[SeatsHand](), set[str]()
        for number, hand in numbered:
            if hand.table.hand_over:
                names.update(hand.players)
                seats = self._seats(hand.players)
                found += [SeatsHand(number, seat, hand) for seat in seats]
                if seats and not (most := most - 1):
                    break
        if not names:
            raise HeartsError("there is no finished hand to search")
        if not found:
            wanted = self.player if self.player is not None or not self.bot else self.bot.name
            others = ", ".join(map(short_repr, sorted(names)[:20]))
            raise HeartsError(f"no seat was played by {short_repr(wanted)}; give --player one of {others}")
        return found

    def _seats(self, players: Sequence[str]) -> list[int]:
        if self.seat is not None:
            return [self.seat]
        if self.player is not None:
            return _seats(players, [YOU, PERSON] if self.player == YOU else [self.player])
        if self.bot:
            return _seats(players, self.bot.aliases)
        return [usual_seat(players, None) if self.owner is None else self.owner]


def _seats(players: Sequence[str], names: Collection[str]) -> list[int]:
    wanted = set(map(tidy_name, names))
    numbered = [re.sub(r" #\d+$", "", player) for player in players]  # a match numbers bots of one name
    return [seat for seat in range(4) if wanted & {tidy_name(players[seat]), tidy_name(numbered[seat])}]
