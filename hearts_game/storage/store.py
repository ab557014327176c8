"""One person's folder. Any number of windows and threads may use it at once."""

import contextlib
import itertools
import os
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Generic, TypeVar

import filelock

from hearts_env import FileError, HeartsError
from hearts_game.storage.documents import Document, NewerFileError
from hearts_game.storage.learning import Learning
from hearts_game.storage.looks import Looks
from hearts_game.storage.settings import Settings
from hearts_game.storage.statistics import Result, Statistics

SETTINGS, STATISTICS, LEARNING, LOOKS = "settings.json", "statistics.json", "learning.json", "looks.json"
GAMES, VERDICTS, LOCKS = "games", "verdicts", "locks"
_LOCK_SECONDS = 10
_DRAFT_SECONDS = 3600  # a draft that is older belongs to a window that was killed

SettingsChange = Callable[[Settings], Settings]
_Read = TypeVar("_Read")
_Stored = TypeVar("_Stored", bound=Document)


class Store:
    """Trouble with the folder becomes a notice, and never ends a game."""

    def __init__(self, folder: Path, *, read_only: bool = False) -> None:
        self.folder, self.read_only = folder, read_only
        self.troubles: dict[Path, str] = {}  # the files whose last change failed, and why
        self._notices: list[str] = []
        self._left_alone: set[Path] = set()
        self._lock = filelock.FileLock(folder / LOCKS / "_folder", timeout=_LOCK_SECONDS)
        self._settings = _Changing(self, SETTINGS, Settings)
        self._learning = _Changing(self, LEARNING, Learning)
        self._looks = _Changing(self, LOOKS, Looks)
        if not read_only:
            self._remove_old_drafts()
        self.settings = self._settings.read()

    def add_notice(self, notice: str) -> None:
        self._notices.append(notice)

    def take_notices(self) -> list[str]:
        """Return what the player has not yet been told."""
        notices, self._notices = self._notices, []
        return notices

    def statistics(self) -> Statistics:
        return self.load(self.folder / STATISTICS, Statistics.read) or Statistics()

    def count(self, result: Result) -> None:
        self.update(STATISTICS, Statistics, lambda statistics: statistics.including(result))

    def change_settings(self, change: SettingsChange) -> None:
        self.settings = change(self.settings)
        self.settings = self._settings.change(change) or self.settings

    def learning(self) -> Learning:
        return self._learning.read()

    def change_learning(self, change: Callable[[Learning], Learning]) -> Learning:
        return self._learning.change(change) or self.learning()

    def looks(self) -> Looks:
        return self._looks.read()

    def change_looks(self, change: Callable[[Looks], Looks]) -> None:
        self._looks.change(change)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other windows out between reading a file and writing it."""
        (self.folder / LOCKS).mkdir(parents=True, exist_ok=True)
        with self._lock:
            yield

    def attempt(self, path: Path, change: Callable[[], None]) -> bool:
        """Change a file if that is possible, or else say once why not."""
        if self.read_only:
            return False
        try:
            change()
        except (FileError, OSError) as error:
            cause = getattr(error, "strerror", None) or str(error).rpartition(": ")[2].removesuffix(".")
            if cause not in self.troubles.values():
                self._notices.append(
                    f"Cannot save in {self.folder}: {cause}. What was saved before is unharmed. "
                    "You can play on, and saving is tried again after every card."
                )
            self.troubles[path] = cause
            return False
        self.troubles.pop(path, None)
        return True

    def load(self, path: Path, read: Callable[[Path], _Read], stem: str = "") -> _Read | None:
        """Read a file if it is there. One that cannot be used is set aside, under a name made of `stem`."""
        try:
            return read(path) if os.path.lexists(path) else None
        except FileError as error:
            notice = f"{error}. It is left as it is."
        if not self.read_only:
            with contextlib.suppress(OSError), self.locked():
                try:
                    return read(path) if os.path.lexists(path) else None  # another window may have mended it
                except FileError as error:
                    self._set_aside(path, stem or path.stem, error)
                    return None
        if path not in self._left_alone:
            self._left_alone.add(path)
            self._notices.append(notice)
        return None

    def _set_aside(self, path: Path, stem: str, error: FileError) -> None:
        kind = "newer" if isinstance(error, NewerFileError) else "damaged"
        places = (self.folder / f"{stem}-{kind}-{number}.json" for number in itertools.count(1))
        aside = path.rename(next(place for place in places if not os.path.lexists(place)))
        advice = f" To use it, upgrade and rename it to {stem}.json." if kind == "newer" else ""
        self._notices.append(f"{error}. It is kept in {self.folder} as {aside.name}.{advice}")

    def update(self, name: str, kind: type[_Stored], change: Callable[[_Stored], _Stored]) -> _Stored:
        path = self.folder / name
        with self.locked():
            stored = self.load(path, kind.read)
            if stored is None and os.path.lexists(path):
                raise FileError(f"{name} cannot be used or moved, and will not be overwritten")
            changed = change(stored or kind())
            changed.write(path)
        return changed

    def _remove_old_drafts(self) -> None:
        for pattern in (".*.json.*.part", f"{GAMES}/.*.part", f"{VERDICTS}/.*.part"):
            for draft in self.folder.glob(pattern):
                with contextlib.suppress(OSError):
                    if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS:
                        draft.unlink()


class _Changing(Generic[_Stored]):
    """One of the folder's files, with the changes to it that could not yet be saved."""

    def __init__(self, store: Store, name: str, kind: type[_Stored]) -> None:
        self._store, self._path, self._kind = store, store.folder / name, kind
        self._unsaved: list[Callable[[_Stored], _Stored]] = []
        self._lock = threading.RLock()

    def read(self) -> _Stored:
        with self._lock:
            return self._caught_up(self._store.load(self._path, self._kind.read) or self._kind())

    def change(self, change: Callable[[_Stored], _Stored]) -> _Stored | None:
        """Change what is stored now, so that another window's changes are kept, and return what is saved.

        A change that cannot be saved is tried again with the next.
        """
        saved: list[_Stored] = []

        def save() -> None:
            saved.append(self._store.update(self._path.name, self._kind, self._caught_up))
            self._unsaved = []

        with self._lock:
            self._unsaved.append(change)
            return saved[0] if self._store.attempt(self._path, save) else None

    def _caught_up(self, stored: _Stored) -> _Stored:
        for change in self._unsaved:
            with contextlib.suppress(HeartsError):  # such as a name that another window has given away
                stored = change(stored)
        return stored
