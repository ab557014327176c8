"""A training run from its start, or its last checkpoint, to its end or a Ctrl-C."""

import contextlib
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from hearts_env import FileError
from hearts_training.config.loading import load_config
from hearts_training.distributed.hardware import prepare_process
from hearts_training.distributed.process_group import ProcessGroup, init_group, launch_workers, torchrun_group
from hearts_training.runs.checkpoint import Checkpoint
from hearts_training.runs.folder import RunFolder
from hearts_training.runs.learner import Learner
from hearts_training.runs.monitor import Monitor, Status
from hearts_training.runs.starting import first_checkpoint, resumed_checkpoint


def train(
    config_path: Path | None,
    out: Path,
    overrides: Sequence[str] = (),
    report: Callable[[Status], None] = lambda status: None,
    announce: Callable[[str], None] = lambda message: None,
) -> Status | None:
    """Start a run from a config or, without one, resume the run in `out`. Only rank 0 returns a status."""
    if (group := torchrun_group()) and group.rank > 0:
        with init_group(group):
            follow(group)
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
        learner = Learner(fresh or resumed_checkpoint(folder, overrides), group or ProcessGroup())
        processes = group.size if group else learner.config.train.processes
        how = f"{learner.agent.hardware}, {processes} process{'es' * (processes > 1)}"
        announce(
            f"Training in {out} ({how})"
            if fresh
            else f"Resuming {out} at {learner.progress.hands:,} hands ({how})"
        )
        learner.warm_up()  # a faulty opponent shows before anything is written, and kernels compile only once
        folder.write_config(learner.config)
        folder.write(learner.checkpoint())
        with (
            launch_workers(processes) as learner.group,
            _stop_requests() as stop,
            contextlib.closing(Monitor(learner, folder, report)) as monitor,
        ):
            learner.group.share(learner.checkpoint().to_bytes())
            _learn(learner, stop, monitor)
            monitor.save()
            return monitor.status()


def follow(group: ProcessGroup) -> None:
    """Train beside rank 0, from the checkpoint that it sends."""
    with _stop_requests() as stop:
        _learn(Learner(Checkpoint.from_bytes(group.share(b""), "the shared checkpoint"), group), stop, None)


def _learn(learner: Learner, stop: threading.Event, monitor: Monitor | None) -> None:
    prepare_process(learner.agent.hardware, learner.config.train.threads)
    learner.warm_up()
    group = learner.group
    [stopping] = group.total([stop.is_set()])
    while learner.share_done < 1 and not stopping:
        started = time.monotonic()
        statistics = learner.iterate()
        # All go by rank 0's clock, so that their schedules agree and they stop together.
        clock = (time.monotonic() - started) * (group.rank == 0)
        seconds, stopping, *sums = group.total([clock, stop.is_set(), *statistics.values()])
        learner.progress.seconds += seconds
        if monitor:
            monitor.after_iteration({name: s / group.size for name, s in zip(statistics, sums, strict=True)})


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
