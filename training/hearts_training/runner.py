"""A training run from its start, or its last checkpoint, to its end or a Ctrl-C."""

import contextlib
import dataclasses
import hashlib
import json
import time
from pathlib import Path

import numpy as np

from hearts_env import FileError
from hearts_env.files import check_output
from hearts_training.config.loading import (
    ConfigSource,
    Overrides,
    open_config,
    refuse_unread,
    warn_of_retired,
)
from hearts_training.config.recipe import SIZES, with_recipe
from hearts_training.config.schema import ALGORITHMS, SUITED_TO_THE_PAYOFF, SUITED_TO_THE_START, Config
from hearts_training.distributed.hardware import Hardware, prepared_process
from hearts_training.distributed.launching import launch_workers
from hearts_training.distributed.process_group import ProcessGroup, init_group, torchrun_group
from hearts_training.distributed.stopping import StopRequest
from hearts_training.runs.algorithms import algorithm_class
from hearts_training.runs.checkpoint import Checkpoint
from hearts_training.runs.export import Exporter
from hearts_training.runs.folder import RunFolder
from hearts_training.runs.learner import Learner
from hearts_training.runs.monitor import Monitor
from hearts_training.runs.resuming import resumed_checkpoint
from hearts_training.runs.starting import first_checkpoint
from hearts_training.runs.status import Listeners, Status
from hearts_training.runs.trust import code_in, sign

_STOP = b"stop"


def train(
    config: ConfigSource | None,
    out: Path,
    overrides: Overrides = (),
    listeners: Listeners | None = None,
    *,
    resume: bool = False,
) -> Status | None:
    """Start a run from `config`. With `resume`, or with no config, go on with any run that `out` holds.

    Only rank 0 returns a status.
    """
    if (group := torchrun_group()) and group.rank > 0:
        with init_group(group) as group:
            follow(group)
        return None
    folder, listeners = RunFolder(out), listeners or Listeners()
    with contextlib.ExitStack() as stack:
        if resuming := (resume or config is None) and folder.holds_run():
            stack.enter_context(folder.locked())
            start = resumed_checkpoint(folder, config, overrides)
            refuse_unread(overrides, [algorithm_class(start.config).section])
            chosen, config = [], folder.config_path if folder.config_path.exists() else {}
        elif config is None:
            raise FileError(f"there is no run to resume in {out}")
        else:
            asked = open_config(config, overrides)
            refuse_unread(overrides, [algorithm_class(asked).section])
            _refuse_to_overwrite(folder)
            check_output(folder.config_path)
            start = first_checkpoint(asked)
            chosen = _chosen(asked, start.config)
        warn_of_retired(config, listeners.warn)

        # Faulty code of the user's shows here, before anything is written.
        hardware = Hardware.choose(start.config.train)
        stack.enter_context(prepared_process(hardware, start.config.train.threads))
        learner = stack.enter_context(contextlib.closing(Learner(start, hardware)))
        learner.warm_up()
        exporter = Exporter(learner.policy, learner.config)
        exporter.check(learner.policy)
        if not resuming:
            stack.enter_context(folder.locked())
            _refuse_to_overwrite(folder)
        if policies := folder.policies():
            exporter.refuse_changed_code(learner.policy, policies[-1])
        if not learner.progress.hands:
            learner.progress.code = _code_digest(start, exporter)
        folder.write_config(learner.config)
        if not resuming or code_in(learner.config):  # to resume a stranger's run is not to trust its updates
            sign(folder)

        group = stack.enter_context(launch_workers(start.config.train.processes, folder.meeting_path))
        start = _shared(learner.checkpoint(), group)
        agreed, group = hardware.agreed(group)
        if agreed != hardware:
            learner = stack.enter_context(contextlib.closing(Learner(start, agreed)))
            exporter = Exporter(learner.policy, learner.config)
        learner.join(group, start)
        how = f"{agreed}, {group.size} {'process' if group.size == 1 else 'processes'}"
        hands = learner.progress.hands
        listeners.announce(
            f"Resuming {out} at {hands:,} hands ({how})" if resuming else f"Training in {out} ({how})"
        )
        if chosen:
            listeners.announce(f"Chosen for this run: {', '.join(chosen)}")

        stop = stack.enter_context(StopRequest())
        monitor = Monitor(learner, exporter, folder, listeners)
        interrupted = _learn(learner, stop, monitor)
        monitor.save(last=True)
        return dataclasses.replace(monitor.status(), interrupted=interrupted)


def follow(group: ProcessGroup) -> None:
    """Train beside rank 0, from the checkpoint that it sends."""
    start = _shared(None, group)
    hardware, group = Hardware.choose(start.config.train, group.local_rank).agreed(group)
    with (
        prepared_process(hardware, start.config.train.threads),
        contextlib.closing(Learner(start, hardware)) as learner,
    ):
        learner.warm_up()
        learner.join(group, start)
        with StopRequest() as stop:
            _learn(learner, stop, None)


def _chosen(asked: Config, config: Config) -> list[str]:
    """List the settings that the run chose to suit its start and its payoff."""
    before, suited = with_recipe(asked, SIZES[0]).settings(), list(SUITED_TO_THE_PAYOFF)
    if asked.train.start_from:
        suited += [*SUITED_TO_THE_START, *asked.network.model_fields_set - {"factory", "options"}]
    unread = set(ALGORITHMS) - {algorithm_class(config).section}
    return [
        f"{key} = {json.dumps(value)}"
        for key, value in config.settings().items()
        if key.partition(".")[2] in suited
        and key.partition(".")[0] not in unread
        and value != before.get(key)
    ]


def _code_digest(start: Checkpoint, exporter: Exporter) -> str:
    """Tell runs apart whose configs name the same files, but whose code was edited in between."""
    parts = [exporter.graph.digest()] if start.config.network.factory else []
    if start.progress.algorithm_code:
        parts.append(start.progress.algorithm_code.encode())
    if start.config.train.has_users_payoff:
        parts.append(start.tensors["payoff/remembered_payoffs"].float().numpy().tobytes())
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16] if parts else ""


def _refuse_to_overwrite(folder: RunFolder) -> None:
    if folder.holds_run():
        raise FileError(
            f"{folder.path} already holds a run; add --resume to go on with it, or choose another --out"
        )


def _shared(checkpoint: Checkpoint | None, group: ProcessGroup) -> Checkpoint:
    """Return rank 0's checkpoint, so that only rank 0 needs the run folder."""
    if checkpoint and group.size == 1:
        return checkpoint
    return Checkpoint.from_bytes(
        group.share(checkpoint.to_bytes() if checkpoint else b""), "the shared checkpoint"
    )


def _learn(learner: Learner, stop: StopRequest, monitor: Monitor | None) -> bool:
    """Return whether a signal to any rank ended the run."""
    group = learner.group
    [signalled] = group.total([stop.is_set])
    while learner.share_done < 1 and not signalled:
        started = time.monotonic()
        statistics = learner.iterate()
        # All go by rank 0's clock, so that their schedules agree and they stop together.
        reports = group.exchange([time.monotonic() - started, bool(stop.is_set), statistics])
        clocks, signals, logged = zip(*reports, strict=True)
        learner.progress.seconds += clocks[0]
        stop.iteration_seconds = clocks[0]
        if signalled := any(signals):
            stop.granted()
        names = dict.fromkeys(name for numbers in logged for name in numbers)
        means = {name: float(np.mean([one[name] for one in logged if name in one])) for name in names}
        # The others wait here, with no timeout to speak of, while rank 0 measures.
        if group.share(_STOP if monitor and monitor.after_iteration(means) else b""):
            break
    return bool(signalled)
