"""The folder that holds one run."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import filelock
import tomli_w

from hearts_env import FileError
from hearts_env.files import write_atomically
from hearts_training.config.loading import load_config
from hearts_training.config.schema import Config
from hearts_training.runs.checkpoint import Checkpoint


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @property
    def config_path(self) -> Path:
        return self.path / "config.toml"

    @property
    def checkpoint_path(self) -> Path:
        return self.path / "checkpoint.safetensors"

    def holds_run(self) -> bool:
        return self.config_path.exists() or self.checkpoint_path.exists()

    def read(self) -> Checkpoint:
        if not self.checkpoint_path.exists():
            raise FileError(f"{self.path} is not a run folder: it has no {self.checkpoint_path.name}")
        return Checkpoint.read(self.checkpoint_path)

    def write(self, checkpoint: Checkpoint) -> None:
        write_atomically(self.checkpoint_path, checkpoint.to_bytes())

    def write_config(self, config: Config) -> None:
        if self.config_path.exists() and load_config(self.config_path) == config:
            return  # keeps a user's comments
        write_atomically(self.config_path, tomli_w.dumps(config.model_dump()))

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other trainers out. The system lifts the lock when this process dies."""
        lock = filelock.FileLock(self.path / ".lock")
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            lock.acquire(timeout=0)
        except filelock.Timeout:
            raise FileError(f"another process is training in {self.path}") from None
        except OSError as error:
            raise FileError(f"cannot write to {self.path}: {error.strerror}") from None
        try:
            for leftover in self.path.glob(f".{self.checkpoint_path.name}.*.part"):
                leftover.unlink()
            yield
        finally:
            lock.release()
