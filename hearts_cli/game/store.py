"""The folder of saves, settings and statistics. Trouble with it is reported, and never ends a game."""

import contextlib
import itertools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Self, TypeVar

import filelock
import platformdirs

from hearts_cli.game.formats.documents import Document, NewerFileError
from hearts_cli.game.formats.saves import Save
from hearts_cli.game.formats.settings import Settings
from hearts_cli.game.formats.statistics import Result, Statistics
from hearts_cli.game.session import Game
from hearts_env import FileError, HeartsError
from hearts_env.files import user_path

SAVE, SETTINGS, STATISTICS, GAMES = "save.json", "settings.json", "statistics.json", "games"
VERDICTS = "verdicts"
_Stored = TypeVar("_Stored", bound=Document)


def home_folder() -> Path:
    chosen = os.environ.get("HEARTS_HOME", "").strip()
    return user_path(chosen).absolute() if chosen else platformdirs.user_data_path("hearts-env", False)


def rebuild(save: Save, path: Path) -> Game:
    try:
        return Game(save)
    except HeartsError as error:
        raise FileError(f"{path} is damaged: {error}") from None


class SaveStore:
    """Only the first game that opens the folder writes to it. Use it in a `with` block."""

    def __init__(self, *, read_only: bool = False) -> None:
        self.folder = home_folder()
        self.settings = Settings()
        self.saved: Save | None = None  # the game in the save file
        self.unsaved = False  # whether the game being played is missing from that file
        self.put_aside: Path | None = None  # where an unfinished game went to make room for a new one
        self._notices: list[str] = []
        self._lock = filelock.FileLock(self.folder / "lock", blocking=False, thread_local=False)
        self._read_only = read_only  # also once another game turns out to have the folder
        self._unmovable: set[str] = set()  # bad files that could not be set aside
        self._last_trouble = ""

    def __enter__(self) -> Self:
        self._attempt(self._sweep)
        self.settings = self._load(Settings, SETTINGS) or Settings()
        if not (self._read_only or self._lock.is_locked):  # a read-only game can still be continued
            self.saved = self._load(Save, SAVE)
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release(force=True)

    @property
    def writable(self) -> bool:
        return self._lock.is_locked

    def take_notices(self) -> list[str]:
        """Return what the player has not yet been told."""
        notices, self._notices = self._notices, []
        return notices

    def statistics(self) -> Statistics:
        return self._load(Statistics, STATISTICS) or Statistics()

    def save_settings(self, settings: Settings) -> None:
        self.settings = settings
        self._attempt(lambda: self._write(settings, SETTINGS))

    def saved_game(self) -> Game | None:
        """Rebuild the saved game. One whose moves are impossible is set aside."""
        if self.saved:
            try:
                return rebuild(self.saved, self.folder / SAVE)
            except FileError as error:
                self.saved = None
                self._set_aside(SAVE, error)
        return None

    def autosave(self, game: Game) -> None:
        """Save the game, now and after each change. A finished one is counted and archived."""
        game.on_change = self.autosave
        self.unsaved = not self._attempt(lambda: self._save(game))

    def _save(self, game: Game) -> None:
        if self.saved and self.saved.id != game.id and (previous := self.saved_game()):
            archived = self._archive(previous)
            self.put_aside = None if previous.over else archived
        save = game.to_save()
        self._write(save, SAVE)
        self.saved = save
        if game.over:
            self._archive(game)

    def _archive(self, game: Game) -> Path:
        """Move the save to the past games. It is counted first, so that a kill at any point loses nothing."""
        if game.over and game.counts:
            result = Result.of(game.to_save(), game.finished_hands)
            self._write(self.statistics().including(result), STATISTICS)
        path = self.folder / GAMES / f"{game.id}.json"
        path.parent.mkdir(exist_ok=True)
        (self.folder / SAVE).replace(path)
        self.saved = None
        return path

    def _attempt(self, change: Callable[[], None]) -> bool:
        """Change the folder if that is possible, or else say once why not."""
        if self._read_only:
            return False
        try:
            if not self._lock.is_locked:
                self.folder.mkdir(parents=True, exist_ok=True)
                self._lock.acquire()
                self.saved = self._load(Save, SAVE)
            change()
        except filelock.Timeout:
            self._read_only = True
            self._notices.append(
                "Another game of Hearts is open, and it keeps the save. You can play here, "
                "but this window will save no game, setting or statistics."
            )
        except (FileError, OSError) as error:
            cause = getattr(error, "strerror", None) or str(error).rpartition(": ")[2]
            if cause != self._last_trouble:
                self._notices.append(
                    f"Cannot save in {self.folder}: {cause}. What was saved before is unharmed. "
                    "You can play on, and saving is tried again after every card."
                )
            self._last_trouble = cause
        else:
            self._last_trouble = ""
            return True
        return False

    def _sweep(self) -> None:
        """Remove the drafts that a killed game left behind."""
        drafts = [f".{name}.*.part" for name in (SAVE, SETTINGS, STATISTICS)]
        for pattern in (*drafts, f"{VERDICTS}/.*.part"):
            for draft in self.folder.glob(pattern):
                draft.unlink()

    def _write(self, document: Document, name: str) -> None:
        if name in self._unmovable and os.path.lexists(self.folder / name):
            raise FileError(f"{name} cannot be used or moved, and will not be overwritten")
        self._unmovable.discard(name)
        document.write(self.folder / name)

    def _load(self, kind: type[_Stored], name: str) -> _Stored | None:
        if not os.path.lexists(self.folder / name):
            return None
        try:
            return kind.read(self.folder / name)
        except FileError as error:
            self._set_aside(name, error)
            return None

    def _set_aside(self, name: str, error: FileError) -> None:
        path, newer = self.folder / name, isinstance(error, NewerFileError)
        stems = (f"{path.stem}-{'newer' if newer else 'damaged'}-{n}" for n in itertools.count(1))
        aside = next(place for place in map(path.with_stem, stems) if not os.path.lexists(place))
        if self._lock.is_locked:
            with contextlib.suppress(OSError):
                path.rename(aside)
                advice = f" To use it, upgrade and rename it to {name}." if newer else ""
                self._notices.append(f"{error}. It is kept in that folder as {aside.name}.{advice}")
                return
        if name not in self._unmovable:
            self._unmovable.add(name)
            self._notices.append(f"{error}. It is left as it is.")
