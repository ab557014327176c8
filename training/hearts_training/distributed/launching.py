"""Starts the other processes of a run on this machine."""

import contextlib
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from hearts_training.distributed.process_group import (
    ProcessGroup,
    ProcessGroupError,
    init_group,
    torchrun_group,
)

READY = b"ready\n"  # a worker's line to rank 0, once its imports are done


@contextlib.contextmanager
def launch_workers(size: int, meeting_file: Path) -> Iterator[ProcessGroup]:
    """Be rank 0 of torchrun's processes, or of `size` processes on this machine."""
    if group := torchrun_group():
        with init_group(group) as group:
            yield group
    elif size == 1:
        yield ProcessGroup()
    else:
        meeting_file.unlink(missing_ok=True)  # a killed run leaves it
        with contextlib.ExitStack() as stack:
            stack.callback(meeting_file.unlink, missing_ok=True)
            workers = [stack.enter_context(_worker(rank, size, meeting_file)) for rank in range(1, size)]
            # Waiting in the meeting itself would be deaf to Ctrl-C, and to a worker's death.
            if not all(worker.stdout and READY in worker.stdout for worker in workers):
                raise ProcessGroupError(
                    "another process of this run failed to start; try --set train.processes=1"
                )
            with init_group(ProcessGroup(0, size), meeting_file) as group:
                try:
                    yield group
                except BaseException:
                    for worker in workers:  # leaving the group would wait for one that hangs
                        worker.kill()
                    raise


@contextlib.contextmanager
def _worker(rank: int, size: int, meeting_file: Path) -> Iterator["subprocess.Popen[bytes]"]:
    """Its own session keeps Ctrl-C from it, and it leaves when its input closes."""
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "hearts_training.worker", str(rank), str(size), str(meeting_file)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},  # for the user's modules
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    ) as worker:
        try:
            yield worker
        finally:
            worker.kill()
