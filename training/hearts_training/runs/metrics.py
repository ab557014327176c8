"""A run's logs: one JSON line an iteration, and the same numbers for TensorBoard."""

import json
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

from hearts_env import FileError
from hearts_env.files import atomic_writer, open_text
from hearts_training.config.schema import TrainConfig
from hearts_training.runs.folder import RunFolder

Metrics: TypeAlias = dict[str, Any]  # "hands", "seconds" and the TensorBoard names
_AXES = {"hands", "seconds"}


def read_metrics(folder: RunFolder) -> Iterator[Metrics]:
    if not folder.metrics_path.exists():
        yield from _from_tensorboard(folder)
        return
    with open_text(folder.metrics_path) as file:
        for line in file:
            try:
                metrics = json.loads(line)
            except ValueError:
                continue  # cut short by a kill or a power cut, or still being written
            if isinstance(metrics, dict) and metrics.keys() >= _AXES:
                yield metrics


def went_past(folder: RunFolder, train: TrainConfig) -> bool:
    """Say whether the run went on after this length, as one has that was shortened once it had finished."""
    return sum(train.share_done(row["hands"], row["seconds"]) >= 1 for row in read_metrics(folder)) > 1


def _from_tensorboard(folder: RunFolder) -> Iterator[Metrics]:
    """Read a run of the first release, which logged only there."""
    if not any(folder.path.glob("events.out.tfevents.*")):
        return
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    logs = EventAccumulator(str(folder.path), {"scalars": 0}).Reload()
    by_hands: dict[int, dict[str, float]] = {}
    for name in logs.Tags()["scalars"]:
        for event in logs.Scalars(name):
            by_hands.setdefault(event.step, {})[name] = event.value
    earlier, seconds = 0, 0.0
    for hands, scalars in sorted(by_hands.items()):
        if speed := scalars.get("charts/hands_per_second"):
            earlier, seconds = hands, seconds + (hands - earlier) / speed
            yield {"hands": hands, "seconds": seconds, **scalars}


class MetricsLog:
    """Writes at once and on the caller's thread, so that a full disk is an ordinary error.

    TensorBoard's own writers use a thread, which meets a full disk with a traceback.
    """

    def __init__(self, folder: RunFolder, hands: int, complete: Callable[[Metrics], Metrics]) -> None:
        """Go on from `hands`, whose line goes through `complete`; a killed run's later lines are dropped."""
        from tensorboard.compat.proto.event_pb2 import SessionLog
        from tensorboard.summary.writer.record_writer import RecordWriter

        with atomic_writer(folder.metrics_path) as file:
            for metrics in read_metrics(folder):
                if metrics["hands"] <= hands:
                    file.write(_line(complete(metrics) if metrics["hands"] == hands else metrics))
        self._lines = _Appender(folder.metrics_path)
        self._events = RecordWriter(
            _Appender(folder.path / f"events.out.tfevents.{time.time():.6f}.{os.getpid()}")
        )
        self._write_event(step=hands + 1, file_version="brain.Event:2")
        self._write_event(step=hands + 1, session_log={"status": SessionLog.START})

    def write(self, metrics: Metrics) -> None:
        self._lines.write(_line(metrics))
        scalars = [{"tag": tag, "simple_value": value} for tag, value in metrics.items() if tag not in _AXES]
        self._write_event(step=metrics["hands"], summary={"value": scalars})

    def _write_event(self, **fields: Any) -> None:
        from tensorboard.compat.proto.event_pb2 import Event

        self._events.write(Event(wall_time=time.time(), **fields).SerializeToString())


class _Appender:
    def __init__(self, path: Path) -> None:
        self._path = path

    def write(self, data: bytes) -> None:
        try:
            with self._path.open("ab") as file:
                file.write(data)
        except OSError as error:
            raise FileError(f"cannot write {self._path}: {error.strerror}") from None


def _line(metrics: Metrics) -> bytes:
    return json.dumps(metrics).encode() + b"\n"
