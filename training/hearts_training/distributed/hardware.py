"""The device, the number format and the process settings of a run."""

import contextlib
import ctypes
import os
import platform
import random
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import llvmlite.binding  # type: ignore[import-untyped]
import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from hearts_env.errors import HeartsError
from hearts_training.config.schema import TrainConfig
from hearts_training.distributed.process_group import ProcessGroup


@dataclass(frozen=True)
class Hardware:
    device: torch.device
    dtype: torch.dtype

    @staticmethod
    def choose(train: TrainConfig, local_rank: int = 0) -> "Hardware":
        if uses_cuda(train):
            device = torch.device("cuda", local_rank % torch.cuda.device_count())
            fast_halves = torch.cuda.is_bf16_supported(including_emulation=False)
        else:
            device, fast_halves = torch.device("cpu"), _cpu_has_bfloat16()
        halves = train.precision == "bfloat16" or (train.precision == "auto" and fast_halves)
        return Hardware(device, torch.bfloat16 if halves else torch.float32)

    def agreed(self, group: ProcessGroup) -> tuple["Hardware", ProcessGroup]:
        """Settle with the other ranks on one precision, and on whether NCCL carries the gradients."""
        everywhere = group.total([self.dtype == torch.bfloat16]) == [group.size]
        has_own_gpu = self.device.type == "cuda" and self.device.index == group.local_rank
        return Hardware(self.device, self.dtype if everywhere else torch.float32), group.on(
            self.device, has_own_gpu
        )

    def tensor(self, array: NDArray[Any]) -> torch.Tensor:
        tensor = torch.from_numpy(array)
        if self.device.type == "cuda":
            tensor = tensor.pin_memory()  # a copy from ordinary memory would make the host wait for the GPU
        return tensor.to(self.device, non_blocking=True)

    def tensors(self, arrays: Iterable[Any]) -> list[torch.Tensor]:
        return [self.tensor(array) for array in arrays]

    def autocast(self, module: nn.Module | None = None) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.runs_in_bfloat16(module))

    def runs_in_bfloat16(self, module: nn.Module | None) -> bool:
        """Asked for bfloat16, cuDNN runs a recurrent layer in float16, where small gradients vanish."""
        is_recurrent = module is not None and any(isinstance(part, nn.RNNBase) for part in module.modules())
        return self.dtype == torch.bfloat16 and not (is_recurrent and self.device.type == "cuda")

    def __str__(self) -> str:
        return f"{self.device.type}, {str(self.dtype).removeprefix('torch.')}"


CPU = Hardware(torch.device("cpu"), torch.float32)


def uses_cuda(train: TrainConfig) -> bool:
    fault = "" if train.device == "cpu" else _cuda_fault()
    if train.device == "cuda" and fault:
        raise HeartsError(f'train.device is "cuda", but {fault}; use "cpu" or "auto"')
    return train.device != "cpu" and not fault


def _cuda_fault() -> str:
    """Try a kernel, since torch also lists GPUs that it has no code for."""
    if not torch.cuda.is_available():
        return "torch finds no CUDA device"
    try:
        index = int(os.environ.get("LOCAL_RANK", 0)) % torch.cuda.device_count()
        with warnings.catch_warnings(action="ignore"):
            torch.ones(1, device=f"cuda:{index}").add(1).item()
    except RuntimeError as error:
        return f"this build of torch cannot run on the GPU ({str(error).splitlines()[0]})"
    return ""


def _cpu_has_bfloat16() -> bool:
    """Say whether bfloat16 runs in hardware; emulated, it is slower than float32."""
    return bool(llvmlite.binding.get_host_cpu_features().get("avx512bf16"))


@contextlib.contextmanager
def prepared_process(hardware: Hardware, threads: int) -> Iterator[None]:
    """Set torch up for a run, and then give a caller's script its own settings and generators back."""
    gpus = [hardware.device] if hardware.device.type == "cuda" else []
    with contextlib.ExitStack() as stack:
        stack.enter_context(torch.random.fork_rng(devices=gpus))
        stack.callback(random.setstate, random.getstate())
        stack.callback(np.random.set_state, np.random.get_state())  # noqa: NPY002
        stack.callback(torch.set_num_threads, torch.get_num_threads())
        torch.set_num_threads(threads)
        if gpus:
            stack.enter_context(torch.cuda.device(hardware.device))
            stack.enter_context(reproducible_kernels())
        _keep_freed_memory()
        yield


@contextlib.contextmanager
def reproducible_kernels() -> Iterator[None]:
    """Have a GPU give the same bits every time, as a CPU does unasked."""
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")  # cuBLAS reads it once, so it has to stay
    mode = torch.get_deterministic_debug_mode()
    torch.set_deterministic_debug_mode(max(mode, 1))  # warn of a user's operation that has no such kernel
    try:
        with sdpa_kernel(SDPBackend.MATH):  # fused attention adds its gradients up in any order
            yield
    finally:
        torch.set_deterministic_debug_mode(mode)


def _keep_freed_memory() -> None:
    """Spare each step from paying again for the pages of large tensors: an eighth of `transformer`'s time."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3
        ctypes.CDLL(None).mallopt(trim_threshold, 1 << 29)
        ctypes.CDLL(None).mallopt(mmap_threshold, 1 << 25)
