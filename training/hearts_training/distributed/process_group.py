"""The processes of one run: each plays its own tables, and all take the same steps."""

import contextlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
import torch.distributed as dist
from torch import Tensor

from hearts_env import HeartsError

READY = b"ready\n"  # a worker's line to its leader, once its imports are done


class ProcessGroupError(HeartsError):
    """Another process of the run has gone."""


@dataclass(frozen=True)
class ProcessGroup:
    rank: int = 0
    size: int = 1
    local_rank: int = 0

    def share(self, data: bytes) -> bytes:
        """Return rank 0's `data`, so that only rank 0 needs the run folder."""
        if self.size == 1:
            return data
        length = int(self.total([len(data) * (self.rank == 0)])[0])
        buffer = torch.frombuffer(bytearray(data if self.rank == 0 else length), dtype=torch.uint8)
        with _explained():
            dist.broadcast(buffer, 0)
        return buffer.numpy().tobytes()

    def total(self, numbers: Sequence[float]) -> list[float]:
        sums = torch.tensor(numbers, dtype=torch.float64)
        self._add_up(sums)
        return sums.tolist()

    def average(self, gradients: Sequence[Tensor]) -> None:
        if self.size > 1:
            flat = torch.cat([gradient.flatten() for gradient in gradients])
            self._add_up(flat)
            for gradient, part in zip(gradients, flat.split([g.numel() for g in gradients]), strict=True):  # type: ignore[no-untyped-call]
                torch.div(part.view_as(gradient), self.size, out=gradient)

    def _add_up(self, tensor: Tensor) -> None:
        if self.size > 1:
            with _explained():
                dist.all_reduce(tensor)


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        raise ProcessGroupError(
            "another process of this run stopped; --resume goes on from the last checkpoint"
        ) from error


def torchrun_group() -> ProcessGroup | None:
    if not dist.is_available() or not dist.is_torchelastic_launched():
        return None
    return ProcessGroup(*(int(os.environ[name]) for name in ("RANK", "WORLD_SIZE", "LOCAL_RANK")))


@contextlib.contextmanager
def init_group(group: ProcessGroup, meeting_file: Path | None = None) -> Iterator[ProcessGroup]:
    """Meet the other processes: through a file and on loopback, or else where torchrun says."""
    if meeting_file:
        if sys.platform in ("linux", "darwin"):
            os.environ["GLOO_SOCKET_IFNAME"] = "lo" if sys.platform == "linux" else "lo0"
        store = dist.FileStore(str(meeting_file), group.size)  # type: ignore[attr-defined]
        dist.init_process_group("gloo", store=store, rank=group.rank, world_size=group.size)
    else:
        dist.init_process_group("gloo")
    try:
        yield group
    finally:
        dist.destroy_process_group()


@contextlib.contextmanager
def launch_workers(size: int) -> Iterator[ProcessGroup]:
    """Be rank 0 of torchrun's processes, or of `size` processes on this machine."""
    if group := torchrun_group():
        with init_group(group):
            yield group
    elif size == 1:
        yield ProcessGroup()
    else:
        with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
            meeting_file = Path(folder, "meeting")
            workers = [
                stack.enter_context(_start_worker(rank, size, meeting_file)) for rank in range(1, size)
            ]
            # Waiting in the meeting itself would be deaf to Ctrl-C, and to a worker's death.
            if not all(worker.stdout and READY in worker.stdout for worker in workers):
                raise ProcessGroupError(
                    "another process of this run failed to start; try --set train.processes=1"
                )
            with init_group(ProcessGroup(0, size), meeting_file) as group:
                yield group


def _start_worker(rank: int, size: int, meeting_file: Path) -> "subprocess.Popen[bytes]":
    """Its own session keeps Ctrl-C from it, and it leaves when its input closes."""
    command = [sys.executable, "-P", "-m", "hearts_training.worker", str(rank), str(size), str(meeting_file)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
