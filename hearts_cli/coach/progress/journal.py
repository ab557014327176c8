"""The verdicts on past games: a file for each game, written after every decision that is judged."""

import contextlib
import hashlib
import threading
from collections.abc import Callable, Iterator

from hearts_cli.coach.notes import JudgedGame, JudgedHand, Note
from hearts_cli.coach.search import Coach, decisions
from hearts_cli.game.formats.documents import NewerFileError
from hearts_cli.game.history import History
from hearts_cli.game.store import VERDICTS, home_folder
from hearts_env import FileError, Table


def digest(hand: Table) -> str:
    facts = (hand.hand_number, hand.scores, hand.deal, hand.actions)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


class Journal:
    """Any thread may use it. What cannot be written, or belongs to no saved game, is kept in memory."""

    def __init__(self, writable: Callable[[], bool] = lambda: False) -> None:
        self._folder, self._writable = home_folder() / VERDICTS, writable
        self._games: dict[str, JudgedGame] = {"": JudgedGame()}
        self._newer: set[str] = set()  # the games whose files must not be written over
        self._lock = threading.RLock()
        self._judging: dict[str, threading.Lock] = {}  # by hand, so that no decision is judged twice

    def game_ids(self) -> list[str]:
        """Return the games that have verdicts, the newest first."""
        stored = {path.stem for path in self._folder.glob("*.json")}
        return sorted(stored.union(list(self._games)) - {""}, reverse=True)

    def game(self, game_id: str) -> JudgedGame:
        with self._lock:
            if game_id not in self._games:
                try:
                    self._games[game_id] = JudgedGame.read(self._folder / f"{game_id}.json")
                except FileError as error:  # missing or damaged: the hands can be judged again
                    self._games[game_id] = JudgedGame()
                    self._newer.update([game_id] * isinstance(error, NewerFileError))
            return self._games[game_id]

    def hand(self, history: History, index: int) -> JudgedHand:
        table = history.hands[index].table
        return self.game(history.game_id).hands.get(digest(table)) or JudgedHand(number=index)

    def judge(self, history: History, index: int, coach: Coach) -> Iterator[Note]:
        """Yield a hand's notes in order, judging those that are not yet kept."""
        table = history.hands[index].table
        for step in decisions(table):
            with self._judging.setdefault(digest(table), threading.Lock()):
                note = next((note for note in self.hand(history, index).notes if note.step == step), None)
                if note is None:
                    self.keep(history, index, note := coach.verdict_at(table, step).note())
            yield note
        if not self.hand(history, index).complete:
            self.keep(history, index, None)

    def keep(self, history: History, index: int, note: Note | None) -> None:
        """Add or replace a note. None marks the hand as judged to its end."""
        table, game_id = history.hands[index].table, history.game_id
        with self._lock:
            hand = self.hand(history, index)
            notes = {kept.step: kept for kept in (*hand.notes, note) if kept}
            hand = JudgedHand(number=index, notes=tuple(notes.values()), complete=hand.complete or not note)
            hands = self.game(game_id).hands | {digest(table): hand}
            self._games[game_id] = JudgedGame(deck=table.rules.deck, counts=history.counts, hands=hands)
            if game_id and game_id not in self._newer and self._writable():
                with contextlib.suppress(FileError):  # the game tells of a full disk when it saves
                    self._games[game_id].write(self._folder / f"{game_id}.json")
