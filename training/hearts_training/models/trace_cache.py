"""Keeps the traces of our own networks beside the compiled kernels, which spares every run some seconds."""

import contextlib
import hashlib
import zlib
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import onnx
from torch import nn

from hearts_env import FileError
from hearts_env.files import write_atomically
from hearts_training.compiler import kernel
from hearts_training.models.export import trace


def cached_trace(
    module: nn.Module, inputs: Mapping[str, Any], outputs: Sequence[str], variant: object = None
) -> onnx.ModelProto:
    """`variant` stands for whatever the trace depends on that the module's layers do not show."""
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    versions = [version(package) for package in ("torch", "onnx", "onnxscript")]
    digest = hashlib.sha256(repr((module, outputs, variant, sources, versions)).encode()).hexdigest()
    path = kernel.cache_folder and kernel.cache_folder / f"stock-{digest[:16]}.onnx.z"
    if path:
        with contextlib.suppress(OSError, zlib.error):  # zlib's checksum tells a damaged file
            return onnx.load_from_string(zlib.decompress(path.read_bytes()))
    traced = trace(module, inputs, outputs)
    if path:
        with contextlib.suppress(FileError):
            write_atomically(path, zlib.compress(traced.SerializeToString()))
    return traced
