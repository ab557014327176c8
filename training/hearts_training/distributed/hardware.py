"""The device, the number format and the process settings of a run."""

import ctypes
import os
import platform
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import torch
from numpy.typing import NDArray

from hearts_env.errors import HeartsError
from hearts_training.config.schema import TrainConfig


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

    def tensor(self, array: NDArray[Any]) -> torch.Tensor:
        return torch.from_numpy(array).to(self.device)

    def tensors(self, arrays: Iterable[Any]) -> list[torch.Tensor]:
        return [self.tensor(array) for array in arrays]

    def autocast(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.dtype == torch.bfloat16)

    def __str__(self) -> str:
        return f"{self.device.type}, {str(self.dtype).removeprefix('torch.')}"


def uses_cuda(train: TrainConfig) -> bool:
    if train.device == "cuda" and not torch.cuda.is_available():
        raise HeartsError('train.device is "cuda", but torch finds no CUDA device; use "cpu" or "auto"')
    return train.device != "cpu" and torch.cuda.is_available()


def _cpu_has_bfloat16() -> bool:
    """Say whether bfloat16 runs in hardware; emulated, it is slower than float32."""
    return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)())


def prepare_process(hardware: Hardware, threads: int) -> None:
    torch.set_num_threads(threads)
    if hardware.device.type == "cuda":
        os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
        torch.use_deterministic_algorithms(True, warn_only=True)
        torch.cuda.set_device(hardware.device)
    if platform.libc_ver()[0] == "glibc":
        # By default freed tensors go back to the system, and every step pays again for their pages.
        trim_threshold, mmap_threshold = -1, -3
        ctypes.CDLL(None).mallopt(trim_threshold, 1 << 29)
        ctypes.CDLL(None).mallopt(mmap_threshold, 1 << 25)
