"""Each game has a file in `games/`, which one table at a time may hold.

An empty file of the same name in `unfinished/` marks a game that is neither counted nor put aside, so that
finding those opens no other.
"""

import contextlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import filelock

from hearts_env import FileError
from hearts_game.storage.saves import Save
from hearts_game.storage.statistics import Result
from hearts_game.storage.store import GAMES, LOCKS, Store

UNFINISHED = "unfinished"
LOOSE_SAVE = "save.json"  # a game from elsewhere, or from a release that had only one. It joins the rest.


class GameInUseError(FileError):
    """Another window has the game open, or has gone on with it."""


class GameFile:
    """`source` is where the save was read from. A new game has none."""

    def __init__(self, store: Store, save: Save, source: Path | None = None) -> None:
        self.save, self.source = save, source  # as they are on disk
        self.path = store.folder / GAMES / f"{save.id}.json"
        self.unsaved = False  # whether the game has changed since
        self._store, self._mark = store, store.folder / UNFINISHED / save.id
        self._lock = filelock.FileLock(store.folder / LOCKS / save.id, blocking=False, thread_local=False)

    @property
    def location(self) -> Path:
        return self.source or self.path

    @property
    def in_use(self) -> bool:
        if not os.path.lexists(self._lock.lock_file):
            return False
        try:
            with self._store.locked(), self._lock:
                return False
        except OSError as error:
            return isinstance(error, filelock.Timeout)

    def claim(self) -> None:
        """Keep other tables off the game until `release`. If the folder refuses, saving will say so."""
        with contextlib.suppress(OSError):
            self._hold()

    def release(self) -> None:
        if self._lock.is_locked:
            with contextlib.suppress(OSError), self._store.locked():
                self._lock.release()
                Path(self._lock.lock_file).unlink()
            self._lock.release()

    def write(self, save: Save, result: Result | None = None, *, closed: bool = False) -> None:
        """Save the game, and count any result. Once it is `closed`, Continue no longer offers it.

        Each step can be repeated and the mark goes last, so a kill at any point loses nothing.
        """

        def write() -> None:
            self._hold()
            self._mark.parent.mkdir(exist_ok=True)
            self._mark.touch()
            if self.source and self.source != self.path:
                self.path.parent.mkdir(exist_ok=True)
                self.source = self.source.replace(self.path)
            save.write(self.path)
            self.save, self.source = save, self.path
            if result:
                self._store.count(result)
            if closed:
                self._mark.unlink()

        self.unsaved = not self._store.attempt(self.path, write)

    def _hold(self) -> None:
        if self._lock.is_locked or self._store.read_only:
            return
        with self._store.locked():  # under which alone a game's lock is taken, tried or removed
            try:
                self._lock.acquire()
            except filelock.Timeout:
                raise GameInUseError("this game is open in another window") from None
            if self.source and _read_save(self._store, self.source) != self.save:
                self.release()
                raise GameInUseError("another window has gone on with this game")


def unfinished_games(store: Store) -> Iterator[GameFile]:
    """Yield the games to go on with that no table has open, from the latest played."""
    marked = [store.folder / GAMES / f"{mark.name}.json" for mark in (store.folder / UNFINISHED).glob("*")]
    for path in by_last_change([store.folder / LOOSE_SAVE, *marked]):
        if (save := _read_save(store, path)) and not (file := GameFile(store, save, path)).in_use:
            yield file


def game_paths(folder: Path) -> list[Path]:
    """Return every game's file, from the latest begun. None is opened, so any number is quick to list."""
    paths = sorted((folder / GAMES).glob("*.json"), key=lambda path: path.name, reverse=True)
    return [folder / LOOSE_SAVE, *paths] if (folder / LOOSE_SAVE).exists() else paths


def by_last_change(paths: Iterable[Path]) -> list[Path]:
    """Return the files that exist, from the latest written."""
    times = {}
    for path in paths:
        with contextlib.suppress(OSError):
            times[path] = path.lstat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)


def _read_save(store: Store, path: Path) -> Save | None:
    return store.load(path, Save.read, "save")
