"""A training run from its start, or its last checkpoint, to its end or a Ctrl-C."""

import contextlib
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from hearts_env import FileError
from hearts_training.checkpoint import Checkpoint
from hearts_training.config_file import load_config
from hearts_training.hardware import prepare_process
from hearts_training.learner import Learner
from hearts_training.monitor import Monitor, Status
from hearts_training.run_folder import RunFolder
from hearts_training.starting import first_checkpoint, resumed_checkpoint
from hearts_training.team import Team, joined, led, torchrun_team


def train(
    config_path: Path | None,
    out: Path,
    overrides: Sequence[str] = (),
    report: Callable[[Status], None] = lambda status: None,
    announce: Callable[[str], None] = lambda message: None,
) -> Status | None:
    """Start a run from a config or, without one, resume the run in `out`. Only rank 0 returns a status."""
    if (team := torchrun_team()) and team.rank > 0:
        with joined(team):
            follow(team)
        return None
    folder = RunFolder(out)
    fresh = first_checkpoint(load_config(config_path, overrides)) if config_path else None
    if not fresh and not folder.holds_run():
        raise FileError(f"there is no run to resume in {out}")
    with folder.locked():
        if fresh and folder.holds_run():
            raise FileError(
                f"{out} already holds a run; add --resume to go on with it, or choose another --out"
            )
        learner = Learner(fresh or resumed_checkpoint(folder, overrides), team or Team())
        processes = team.size if team else learner.config.train.processes
        how = f"{learner.agent.hardware}, {processes} process{'es' * (processes > 1)}"
        announce(
            f"Training in {out} ({how})"
            if fresh
            else f"Resuming {out} at {learner.tally.hands:,} hands ({how})"
        )
        learner.warm_up()  # a faulty opponent shows before anything is written, and kernels compile only once
        folder.write_config(learner.config)
        folder.write(learner.checkpoint())
        with (
            led(processes) as learner.team,
            _stop_requests() as stop,
            contextlib.closing(Monitor(learner, folder, report)) as monitor,
        ):
            learner.team.share(learner.checkpoint().to_bytes())
            _learn(learner, stop, monitor)
            monitor.save()
            return monitor.status()


def follow(team: Team) -> None:
    """Train beside rank 0, from the checkpoint that it sends."""
    with _stop_requests() as stop:
        _learn(Learner(Checkpoint.from_bytes(team.share(b""), "the shared checkpoint"), team), stop, None)


def _learn(learner: Learner, stop: threading.Event, monitor: Monitor | None) -> None:
    prepare_process(learner.agent.hardware, learner.config.train.threads)
    learner.warm_up()
    team = learner.team
    [stopping] = team.total([stop.is_set()])
    while learner.progress < 1 and not stopping:
        started = time.monotonic()
        statistics = learner.iterate()
        # All go by rank 0's clock, so that their schedules agree and they stop together.
        clock = (time.monotonic() - started) * (team.rank == 0)
        seconds, stopping, *sums = team.total([clock, stop.is_set(), *statistics.values()])
        learner.tally.seconds += seconds
        if monitor:
            monitor.after_iteration({name: s / team.size for name, s in zip(statistics, sums, strict=True)})


@contextlib.contextmanager
def _stop_requests() -> Iterator[threading.Event]:
    """Turn Ctrl-C and `kill` into a request to stop after this iteration. A second Ctrl-C stops at once."""
    stop = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield stop
        return

    def request(number: int, frame: object) -> None:
        if stop.is_set() and number == signal.SIGINT:
            raise KeyboardInterrupt
        stop.set()

    earlier = {number: signal.signal(number, request) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
