"""Finished hands to review, from a game, a file or a code."""

import contextlib
import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hearts_env import FileError, HeartsError, Rules, Table
from hearts_env.records import HandRecord, reading
from hearts_game.positions.codes import hand_of
from hearts_game.positions.hands import YOU, seen_from
from hearts_game.storage.game_files import LOOSE_SAVE, by_last_change, game_paths
from hearts_game.storage.store import GAMES
from hearts_game.table.bots import STAND_IN, built_in_only
from hearts_game.table.on_demand import OnDemand
from hearts_game.table.session import Game, Replay, read_saved_game


class PastHand(NamedTuple):
    table: Table
    players: tuple[str, ...]  # by seat; empty for a person


@dataclass(frozen=True)
class History:
    hands: Sequence[PastHand]
    start: int  # the index of the hand to show first
    over: bool  # until a game is, its seed would give away the deals to come
    trusted: bool = False  # whether the players were named by the user, and not by a file
    game_id: str = ""  # of a saved game, which also has the next two
    opponents: tuple[str, ...] = ()
    counts: bool = False

    @property
    def tables(self) -> Sequence[Table]:
        return OnDemand(len(self.hands), lambda index: self.hands[index].table)

    @staticmethod
    def of(game: Game, *, trusted: bool = False) -> "History":
        hands = [PastHand(table, ("", *game.opponents)) for table in game.finished_hands]
        return History(hands, len(hands) - 1, game.over, trusted, game.id, game.opponents, game.counts)

    @staticmethod
    def shared(code: str, opponents: Sequence[str] = (STAND_IN,) * 3) -> "History":
        """Return the hand in a code, which does not say who played it."""
        return History([PastHand(hand_of(code), ("",) * 4)], 0, False, True, opponents=tuple(opponents))

    def replay(self, index: int, step: int = 0) -> Replay:
        table, players = self.hands[index]
        opponents = self.opponents or players[1:]
        return Replay(table, opponents if self.trusted else built_in_only(opponents), step)


def past_games(folder: Path) -> Iterator[History]:
    for path in game_paths(folder):
        with contextlib.suppress(FileError):
            yield read_game(path)


def game_by_id(folder: Path, game_id: str) -> History | None:
    for path in (folder / GAMES / f"{game_id}.json", folder / LOOSE_SAVE):
        with contextlib.suppress(FileError):
            if (game := read_game(path)).game_id == game_id:
                return game
    return None


def latest_history(folder: Path) -> History:
    """Return the game played last that has a finished hand."""
    for path in by_last_change(game_paths(folder)):
        if (history := read_game(path)).hands:
            return history
    raise HeartsError("there is no finished hand to review yet; play one with `hearts play`")


def read_history(path: Path, seat: int = YOU, rules: Rules | None = None) -> History:
    """Read a saved game, or the hands and deals of any other file from the place of `seat`."""
    if reading.format_of(path) != "save":
        count = sum(1 for _ in reading.entries(path))
        hands = OnDemand(count, functools.lru_cache(functools.partial(_hand_in, path, seat, rules)))
        return History(hands, 0, over=False)
    history = read_game(path)
    if seat != YOU:
        raise HeartsError("--seat is for record files; in a saved game you are seat 0")
    if not history.hands:
        raise FileError(f"the game in {path} has no finished hand yet")
    return history


def read_game(path: Path) -> History:
    return History.of(read_saved_game(path))


def _hand_in(path: Path, seat: int, rules: Rules | None, index: int) -> PastHand:
    """Replay only the hand that is asked for, so that a file of any size opens quickly."""
    if (entry := next(itertools.islice(reading.entries(path), index, None), None)) is None:
        raise FileError(f"{path} no longer has a hand {index + 1:,}")
    if isinstance(hand := reading.parsed(path, entry, rules), HandRecord):
        return PastHand(seen_from(hand.replay(), seat), hand.players[seat:] + hand.players[:seat])
    return PastHand(seen_from(hand, seat), ("",) * 4)
