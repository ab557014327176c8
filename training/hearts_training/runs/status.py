"""How a run is going, and who is told."""

from collections.abc import Callable
from dataclasses import dataclass

from hearts_training.runs.metrics import Metrics

LOG_SEED = 2**40  # of the logged margins; far from the seeds that people type, so theirs meet fresh deals


@dataclass(frozen=True)
class Status:
    progress: float
    hands: int
    seconds: float
    seconds_left: float | None
    hands_per_second: float
    measured: dict[str, float]  # the latest margins and the like, by TensorBoard name
    interrupted: bool = False


@dataclass(frozen=True)
class Listeners:
    report: Callable[[Status], None] = lambda status: None
    announce: Callable[[str], None] = lambda message: None
    warn: Callable[[str], None] = lambda message: None
    callback: Callable[[Metrics], object] | None = None
