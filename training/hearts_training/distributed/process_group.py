"""The processes of one run: each plays its own tables, and all hold the same weights."""

import contextlib
import dataclasses
import datetime
import json
import os
import secrets
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from unittest import mock

import torch
import torch.distributed as dist
from torch import Tensor

from hearts_env import HeartsError

TIMEOUT = datetime.timedelta(minutes=30)  # for the slowest rank's share of an iteration
_LEADER_TIMEOUT = datetime.timedelta(days=30)  # for rank 0's measuring, saving and callback
_POLL = datetime.timedelta(seconds=0.2)


class ProcessGroupError(HeartsError):
    """Another process of the run has gone."""


@dataclasses.dataclass(frozen=True)
class ProcessGroup:
    rank: int = 0
    size: int = 1
    local_rank: int = 0
    waiting: Any = None  # torch's group for waiting on rank 0
    nccl: Any = None  # torch's group for tensors on GPUs, if every rank has one to itself

    def share(self, data: bytes) -> bytes:
        """Return rank 0's `data`, however long it takes to come."""
        if self.size == 1:
            return data
        length = torch.tensor([len(data)])
        with _explained():
            _wait(dist.broadcast(length, 0, self.waiting, async_op=True))
            if not length:
                return b""
            buffer = torch.frombuffer(bytearray(data if self.rank == 0 else int(length)), dtype=torch.uint8)
            _wait(dist.broadcast(buffer, 0, self.waiting, async_op=True))
        return buffer.numpy().tobytes()

    def total(self, numbers: Sequence[float]) -> list[float]:
        sums = torch.tensor(numbers, dtype=torch.float64)
        if self.size > 1:
            with _explained():
                _wait(dist.all_reduce(sums, async_op=True))
        return sums.tolist()

    def gather(self, rows: Tensor) -> Tensor:
        """Return the rows of every rank, in order of rank. Their numbers may differ."""
        counts = self.total([len(rows) if rank == self.rank else 0 for rank in range(self.size)])
        parts = [rows.new_empty(int(count), *rows.shape[1:]) for count in counts]
        parts[self.rank] = rows.contiguous()
        self.broadcast([[part] if len(part) else [] for part in parts])
        return torch.cat(parts)

    def exchange(self, value: Any) -> list[Any]:
        """Return every rank's value, in order of rank. It travels as JSON."""
        line = torch.frombuffer(bytearray(json.dumps(value) + "\n", "ascii"), dtype=torch.uint8)
        return list(map(json.loads, self.gather(line).numpy().tobytes().splitlines()))

    def average(self, gradients: Sequence[Tensor]) -> None:
        if self.size == 1:
            return
        flat = self._for_sending(torch.cat([gradient.flatten() for gradient in gradients]))
        with _explained():
            self._finish(dist.all_reduce(flat, group=self.nccl, async_op=True))
        parts = flat.to(gradients[0].device).split([g.numel() for g in gradients])  # type: ignore[no-untyped-call]
        for gradient, part in zip(gradients, parts, strict=True):
            torch.div(part.view_as(gradient), self.size, out=gradient)

    @torch.no_grad()
    def broadcast(self, by_owner: Sequence[Sequence[Tensor]]) -> None:
        """Overwrite the tensors `by_owner[r]` with those that rank r has, bit for bit."""
        if self.size == 1:
            return
        sent = []
        with _explained():
            for owner, tensors in enumerate(by_owner):
                if tensors:
                    flat = torch.cat([self._for_sending(t).reshape(-1).view(torch.uint8) for t in tensors])
                    sent.append((owner, flat, dist.broadcast(flat, owner, self.nccl, async_op=True)))
            for *_, work in sent:
                self._finish(work)
        for owner, flat, _ in sent:
            if owner != self.rank:
                parts = flat.split([t.nbytes for t in by_owner[owner]])  # type: ignore[no-untyped-call]
                for tensor, part in zip(by_owner[owner], parts, strict=True):
                    aligned = part if part.storage_offset() % tensor.itemsize == 0 else part.clone()
                    tensor.copy_(aligned.view(tensor.dtype).view(tensor.shape))

    def on(self, device: torch.device, has_own_gpu: bool) -> "ProcessGroup":
        """Return the group, with NCCL if all ranks can use it."""
        usable = self.size > 1 and has_own_gpu and dist.is_nccl_available()
        if self.total([usable]) != [self.size]:
            return self
        torch.cuda.set_device(device)
        return dataclasses.replace(self, nccl=dist.new_group(backend="nccl", timeout=TIMEOUT))

    def _for_sending(self, tensor: Tensor) -> Tensor:
        return tensor.cuda() if self.nccl else tensor.cpu()

    def _finish(self, work: Any) -> None:
        if self.nccl:
            work.wait()  # only orders the GPU's streams
        else:
            _wait(work)


def _wait(work: Any) -> None:
    """Wait in short spells, between which Python can act on Ctrl-C."""
    while not work.is_completed():
        with contextlib.suppress(RuntimeError):
            work.wait(_POLL)
    work.wait()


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
    store: Any
    with _explained(), _patient_threads(), mock.patch.dict(os.environ):  # the caller's are put back
        if meeting_file:
            if sys.platform in ("linux", "darwin"):
                os.environ["GLOO_SOCKET_IFNAME"] = "lo" if sys.platform == "linux" else "lo0"
            store = dist.FileStore(str(meeting_file), group.size)  # type: ignore[attr-defined]
        else:
            store, *_ = next(dist.rendezvous("env://", timeout=TIMEOUT))  # type: ignore[attr-defined]
            store = _fresh_keys(store, group)
        dist.init_process_group("gloo", store=store, rank=group.rank, world_size=group.size, timeout=TIMEOUT)
        group = dataclasses.replace(group, waiting=dist.new_group(timeout=_LEADER_TIMEOUT))
    try:
        yield group
    finally:
        # Under torchrun the process ends next, and this would wait for any peer that hangs.
        if meeting_file or sys.exception() is None:
            dist.destroy_process_group()


@contextlib.contextmanager
def _patient_threads() -> Iterator[None]:
    """Have threads that are started here wait for their turn on a core, and not interrupt another.

    With no core to spare, gloo's would often interrupt the thread whose lock they then spin on, which
    doubles the time of an exchange.
    """
    with contextlib.ExitStack() as stack:
        if sys.platform == "linux":
            with contextlib.suppress(OSError):  # a sandbox may refuse
                before = os.sched_getscheduler(0), os.sched_getparam(0)
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
                stack.callback(os.sched_setscheduler, 0, *before)
        yield


def _fresh_keys(store: Any, group: ProcessGroup) -> Any:
    """Keep off the addresses of an earlier attempt, which torchrun's store still holds after a restart.

    Nodes may disagree on the number of restarts, so each rank asks rank 0 under a name that is new.
    """
    token = secrets.token_hex(8)
    store.set(f"hearts/asks/{group.rank}", token)
    if group.rank > 0:
        prefix = store.get(f"hearts/answer/{token}").decode()
        store.add(f"hearts/heard/{prefix}", 1)
        return dist.PrefixStore(prefix, store)  # type: ignore[attr-defined]
    while store.add(f"hearts/heard/{token}", 0) < group.size - 1:
        for rank in range(1, group.size):
            store.set(f"hearts/answer/{store.get(f'hearts/asks/{rank}').decode()}", token)
        time.sleep(_POLL.total_seconds())
    return dist.PrefixStore(token, store)  # type: ignore[attr-defined]
