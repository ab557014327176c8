"""The folder that holds one run. Nothing here needs torch."""

import contextlib
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import filelock

from hearts_agents.names import LATEST_POLICY
from hearts_env import FileError
from hearts_env.files import write_atomically
from hearts_training.config.loading import load_config
from hearts_training.config.schema import Config


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @property
    def config_path(self) -> Path:
        return self.path / "config.toml"

    @property
    def checkpoint_path(self) -> Path:
        return self.path / "checkpoint.safetensors"

    @property
    def policy_path(self) -> Path:
        return self.path / LATEST_POLICY

    @property
    def metrics_path(self) -> Path:
        return self.path / "metrics.jsonl"

    @property
    def meeting_path(self) -> Path:
        """Where the processes of one machine find each other."""
        return self.path / ".meeting"

    @property
    def signature_path(self) -> Path:
        return self.path / ".signature"

    def snapshot_path(self, hands: int) -> Path:
        return self.path / "snapshots" / f"{hands}.onnx"

    def snapshots(self) -> dict[int, Path]:
        files = self.snapshot_path(0).parent.glob("*.onnx")
        return dict(sorted((int(file.stem), file) for file in files if file.stem.isdecimal()))

    def policies(self) -> list[Path]:
        """Return the run's ONNX files, the newest last."""
        return [path for path in (*self.snapshots().values(), self.policy_path) if path.exists()]

    def holds_run(self) -> bool:
        """Say whether there is any part of a run, which another would replace."""
        parts = (self.config_path, self.checkpoint_path, self.metrics_path, *self.policies())
        return any(path.exists() for path in parts)

    def set_aside(self, paths: Sequence[Path]) -> None:
        """Move files out of the run's way, into a new folder under `superseded`."""
        try:
            (self.path / "superseded").mkdir(exist_ok=True)
            aside = Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-"), dir=self.path / "superseded"))
            for path in paths:
                path.rename(aside / path.name)
        except OSError as error:
            raise FileError(f"cannot write to {self.path}: {error.strerror}") from None

    def write_config(self, config: Config) -> None:
        import tomli_w  # of the train extra, which reading a run does without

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
            ours = (self.checkpoint_path, self.config_path, self.policy_path, self.metrics_path)
            for pattern in (*(f".{path.name}.*.part" for path in ours), "snapshots/.*.part"):
                for leftover in self.path.glob(pattern):
                    leftover.unlink()
            yield
        finally:
            lock.release()
