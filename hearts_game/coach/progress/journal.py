"""The verdicts on past games: a file for each game, written after every decision that is judged."""

import contextlib
import hashlib
import threading
from collections.abc import Iterator
from pathlib import Path

from hearts_env import FileError, Table
from hearts_game.coach.advice import Verdict
from hearts_game.coach.looks import depths_at
from hearts_game.coach.search import Coach
from hearts_game.positions.hands import clockwise, decisions
from hearts_game.storage.documents import NewerFileError
from hearts_game.storage.store import VERDICTS, Store
from hearts_game.storage.verdicts import JudgedGame, JudgedHand, Note
from hearts_game.table.history import History


def digest(hand: Table, seat: int) -> str:
    """Name a hand as one seat played it, however the seats are numbered."""
    passes = (card for cards in clockwise(hand.passes, seat) for card in cards)
    actions = (*passes, *(card for _, card in hand.plays))
    facts = (hand.hand_number, clockwise(hand.scores, seat), clockwise(hand.deal, seat), actions)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


class Journal:
    """Any thread may use it. What cannot be written, or belongs to no saved game, is kept in memory."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._games: dict[str, JudgedGame] = {}
        self._stamps: dict[str, object] = {}  # of the files as they were last read
        self._lock = threading.RLock()
        self._judging: dict[str, threading.Lock] = {}  # by hand, so that no decision is judged twice

    def game_ids(self) -> list[str]:
        """Return the games that have verdicts, the newest first."""
        stored = {path.stem for path in (self.store.folder / VERDICTS).glob("*.json")}
        return sorted(stored.union(list(self._games)) - {""}, reverse=True)

    def game(self, game_id: str) -> JudgedGame:
        """Return what is known of a game, with whatever another window has written since."""
        path = self._path(game_id)
        with self._lock:
            # A file that is missing or damaged adds nothing, and its hands can be judged again.
            with contextlib.suppress(OSError, FileError):
                status = path.stat()
                stamp = status.st_ino, status.st_mtime_ns, status.st_size
                if self._stamps.get(game_id) != stamp:
                    self._stamps[game_id] = stamp
                    self._learn(game_id, JudgedGame.read(path))
            return self._games.get(game_id) or JudgedGame()

    def hand(self, history: History, index: int) -> JudgedHand:
        """A note that a deeper look has since overtaken comes with the depth 0, and is judged again."""
        table = history.hands[index].table
        if not (hand := self.game(history.game_id).hands.get(digest(table, history.seat))):
            return JudgedHand(number=index)
        depths = depths_at(self.store, table.view(history.seat), [note.step for note in hand.notes])
        notes = tuple(
            note if note.depth >= depth else note.model_copy(update={"depth": 0})
            for note, depth in zip(hand.notes, depths, strict=True)
        )
        return hand.model_copy(update={"notes": notes})

    def note(self, history: History, index: int, step: int) -> Note | None:
        return next((note for note in self.hand(history, index).notes if note.step == step), None)

    def depth(self, history: History, index: int, step: int) -> int:
        """Return that of the deepest look at a decision, whether it was taken in play or since."""
        [looked] = depths_at(self.store, history.hands[index].table.view(history.seat), [step])
        return max(looked, note.depth) if (note := self.note(history, index, step)) else looked

    def verdict(self, history: History, index: int, step: int, coach: Coach) -> Verdict:
        """Search a decision, or search it again for a note's rollouts, which are not kept."""
        depth = self.depth(history, index, step)
        return coach.verdict_at(history.hands[index].table, history.seat, step, depth)

    def waiting_steps(self, history: History, index: int) -> list[int]:
        """Return the decisions that `judge` would search."""
        judged = {note.step for note in self.hand(history, index).notes if note.depth}
        return [step for step in self._steps(history, index) if step not in judged]

    def judge(self, history: History, index: int, coach: Coach) -> Iterator[Note]:
        """Yield a hand's notes in order, judging those that are not yet kept, or by an earlier search."""
        table = history.hands[index].table
        for step in self._steps(history, index):
            with self._judging.setdefault(digest(table, history.seat), threading.Lock()):
                note = self.note(history, index, step)
                if not (note and note.depth):
                    note = self.keep(history, index, self.verdict(history, index, step, coach).note())
            yield note
        if not self.hand(history, index).complete:
            self._keep(history, index, JudgedHand(number=index, complete=True))

    def keep(self, history: History, index: int, note: Note) -> Note:
        """Add a note, and return what is then known of its decision. The deepest verdict stands."""
        hinted = (history.hands[index].table.hand_number, note.step) in history.hinted
        self._keep(
            history, index, JudgedHand(number=index, notes=(note.model_copy(update={"hinted": hinted}),))
        )
        return self.note(history, index, note.step) or note

    def _steps(self, history: History, index: int) -> list[int]:
        table = history.hands[index].table
        kept = (note.step for note in self.hand(history, index).notes if note.step <= len(table.plays))
        return sorted({*decisions(table, history.seat), *kept})  # a release may have skipped fewer

    def _keep(self, history: History, index: int, hand: JudgedHand) -> None:
        table, game_id = history.hands[index].table, history.game_id
        game = JudgedGame(
            deck=table.rules.deck,
            rules=table.rules,
            counts=history.counts,
            hands={digest(table, history.seat): hand},
        )
        self._learn(game_id, game)
        if game_id:
            self.store.attempt(self._path(game_id), lambda: self._write(game_id))

    def _path(self, game_id: str) -> Path:
        return self.store.folder / VERDICTS / f"{game_id}.json"

    def _learn(self, game_id: str, game: JudgedGame) -> None:
        with self._lock:
            self._games[game_id] = self._games.get(game_id, game).merged(game)

    def _write(self, game_id: str) -> None:
        path = self._path(game_id)
        with self.store.locked():
            try:
                self._learn(game_id, JudgedGame.read(path))
            except NewerFileError:
                raise
            except FileError:
                path.unlink(missing_ok=True)  # were it a link, writing would follow it
            self._games[game_id].write(path)
