"""Keeps the stock network's trace beside the compiled kernels, which spares every run about 6 seconds."""

import contextlib
import functools
import hashlib
import zlib
from importlib.metadata import version
from pathlib import Path

import onnx

from hearts_env import FileError
from hearts_env.files import write_atomically
from hearts_training.compiler import kernel
from hearts_training.config.schema import NetworkConfig
from hearts_training.distributed.hardware import CPU
from hearts_training.models import export, policy, stock
from hearts_training.models.export import Graph, example_rows, trace
from hearts_training.models.policy import StockPolicy


def stock_graph(network: NetworkConfig) -> Graph:
    return _graph(network.model_dump_json())


@functools.lru_cache(maxsize=8)
def _graph(network: str) -> Graph:
    if path := _cache_path(network):
        with contextlib.suppress(OSError, zlib.error):  # zlib's checksum tells a damaged file
            return Graph(onnx.load_from_string(zlib.decompress(path.read_bytes())))
    blank = StockPolicy(NetworkConfig.model_validate_json(network), CPU)
    traced = trace(blank.for_export(), blank.inputs(example_rows()), "scores")
    if path:
        with contextlib.suppress(FileError):
            write_atomically(path, zlib.compress(traced.SerializeToString()))
    return Graph(traced)


def _cache_path(network: str) -> Path | None:
    """Name the file after all that a trace depends on. The folder's name covers the encodings."""
    sources = [Path(str(module.__file__)).read_bytes() for module in (export, policy, stock)]
    versions = [version(package) for package in ("torch", "onnx", "onnxscript")]
    digest = hashlib.sha256(repr((network, sources, versions)).encode()).hexdigest()
    return kernel.cache_folder and kernel.cache_folder / f"stock-{digest[:16]}.onnx.z"
