"""Finished hands to review, from a game or from a record file."""

import itertools
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hearts_cli.game.formats.saves import Save
from hearts_cli.game.hands import YOU, seen_from
from hearts_cli.game.opponents import built_in_only
from hearts_cli.game.session import Game, Replay
from hearts_cli.game.store import GAMES, SAVE, home_folder, rebuild
from hearts_env import FileError, HeartsError, Table, records
from hearts_env.files import open_text

MOST_RECORDS = 1000


class PastHand(NamedTuple):
    table: Table
    players: tuple[str, ...]  # by seat; empty for a person


@dataclass(frozen=True)
class History:
    hands: list[PastHand]
    start: int  # the index of the hand to show first
    over: bool  # until a game is, its seed would give away the deals to come
    trusted: bool = False  # whether the players were named by the user, and not by a file

    @property
    def tables(self) -> list[Table]:
        return [hand.table for hand in self.hands]

    @staticmethod
    def of(game: Game, *, trusted: bool = False) -> "History":
        hands = [PastHand(table, ("", *game.opponents)) for table in game.finished_hands]
        return History(hands, len(hands) - 1, game.over, trusted)

    def replay(self, index: int) -> Replay:
        table, players = self.hands[index]
        return Replay(table, players[1:] if self.trusted else built_in_only(players[1:]))


def latest_history() -> History:
    """Return the newest game that has a finished hand."""
    folder = home_folder()
    past = sorted((folder / GAMES).glob("*.json"), key=lambda path: path.stat().st_mtime_ns, reverse=True)
    for path in filter(Path.exists, (folder / SAVE, *past)):
        if (history := _read_game(path)).hands:
            return history
    raise HeartsError("there is no finished hand to review yet; play one with `hearts play`")


def read_history(path: Path, seat: int = YOU) -> History:
    """Read a saved game, or the first hands of a record file as `seat` played them."""
    if _is_record_file(path):
        hands = [
            PastHand(seen_from(record.replay(), seat), record.players[seat:] + record.players[:seat])
            for record in itertools.islice(records.read(path), MOST_RECORDS)
        ]
        return History(hands, 0, over=False)
    history = _read_game(path)
    if seat != YOU:
        raise HeartsError("--seat is for record files; in a saved game you are seat 0")
    if not history.hands:
        raise FileError(f"the game in {path} has no finished hand yet")
    return history


def _read_game(path: Path) -> History:
    return History.of(rebuild(Save.read(path), path))


def _is_record_file(path: Path) -> bool:
    if path.suffix.lower() == ".jsonl" or not path.is_file():
        return path.suffix.lower() == ".jsonl"
    with open_text(path) as file:
        return '"players"' in file.read(4096).lower()
