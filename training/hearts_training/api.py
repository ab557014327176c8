"""Training from Python."""

import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from hearts_env import FileError, HeartsError
from hearts_env.checks import short_repr
from hearts_env.files import user_path
from hearts_training.config.passed import named
from hearts_training.runs.folder import RunFolder
from hearts_training.runs.metrics import read_metrics


class Run:
    """A run's folder, read afresh on every call. Only `export` needs torch."""

    def __init__(self, path: str | Path) -> None:
        self.path = user_path(path)
        self._folder = RunFolder(self.path)
        self._check()

    def _check(self) -> None:
        if not self._folder.holds_run():
            raise FileError(f"{self.path} is not a run folder: it has no {self._folder.config_path.name}")

    def metrics(self) -> list[dict[str, Any]]:
        """Return one dict an iteration, with "hands", "seconds" and the TensorBoard names."""
        return list(read_metrics(self._folder))

    @property
    def snapshots(self) -> dict[int, Path]:
        """The ONNX files kept along the way, by the hands played, in order."""
        return self._folder.snapshots()

    def export(self, path: str | Path, *, average: int | None = None) -> Path:
        """Write the policy, or the mean of the last `average` snapshots, as one checked ONNX file."""
        from hearts_training.runs.export import export_run

        export_run(self.path, user_path(path), average)
        return user_path(path)

    def __repr__(self) -> str:
        return f"Run({str(self.path)!r})"


class _RunOfRankZero(Run):
    """What the other ranks get under torchrun."""

    def _check(self) -> None:
        """The folder may be on another machine."""


def train(
    config: str | Path | Mapping[str, Any],
    out: str | Path,
    *,
    overrides: Mapping[str, Any] | None = None,
    callback: Callable[[dict[str, Any]], object] | None = None,
    resume: bool = False,
) -> Run:
    """Train a shipped config, a TOML file or a dict like one, in the folder `out`.

    `overrides` go by "section.key", and an algorithm, a network or a payoff may be the class or function
    itself. `callback` gets each iteration's metrics, and stops the run, saved, by returning True. With
    `resume`, a run that `out` already holds goes on under its own config. Ctrl-C saves, and then raises
    `KeyboardInterrupt`.
    """
    from hearts_training import runner
    from hearts_training.runs.status import Listeners

    if not (overrides is None or isinstance(overrides, Mapping)):
        raise HeartsError(
            f'overrides must be a dict such as {{"train.hands": 1000}}, not {short_repr(overrides)}'
        )
    if not (callback is None or callable(callback)):
        raise HeartsError(f"callback must be a function, not {short_repr(callback)}")
    listeners = Listeners(callback=callback, warn=lambda message: warnings.warn(message, stacklevel=1))
    status = runner.train(named(config), user_path(out), named(overrides or {}), listeners, resume=resume)
    if status and status.interrupted:
        raise KeyboardInterrupt
    return Run(out) if status else _RunOfRankZero(out)
