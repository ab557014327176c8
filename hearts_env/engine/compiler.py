"""How kernels are compiled and where they are cached."""

import contextlib
import functools
import hashlib
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"error_model": "numpy"}
# Kernels never allocate, so reference counts are off: they would cost more than a move does.
with contextlib.suppress(AttributeError):  # the option is private
    if numba.core.cpu.CPUTargetOptions._nrt:
        _OPTIONS["_nrt"] = False

_COMPILED = re.compile(rb"^@(kernel|helper|inlined)\b", re.MULTILINE)


class Compiler:
    """Compiles one package's entry points, and caches them outside the install.

    Numba overlooks a change in a helper or a constant from another file. The cache folder is therefore
    named after every source that the kernels can reach.
    """

    def __init__(self, sources: Iterable[Path], base: str = numba.__version__) -> None:
        self.sources = sorted(sources)
        digest = hashlib.sha256(base.encode())
        for source in self.sources:
            digest.update(source.read_bytes())
        self.fingerprint = digest.hexdigest()[:16]

    @property
    def cache_folder(self) -> Path | None:
        return _cache_folder(self.fingerprint)

    def extended(self, package: Path) -> "Compiler":
        """Return the compiler of a package whose kernels build on these, in any of its folders."""
        sources = (path for path in package.rglob("*.py") if _COMPILED.search(path.read_bytes()))
        return Compiler(sources, self.fingerprint)

    def __call__(self, function: Function) -> Function:
        dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
        if folder := self.cache_folder:
            with contextlib.suppress(Exception):  # a Numba whose private parts have moved runs uncached
                dispatcher._cache = _cache(function, folder)  # what cache=True does, with our class
        return cast(Function, dispatcher)


def _cache(function: Callable[..., Any], folder: Path) -> object:
    from hearts_env.engine.caching import KernelCache

    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return KernelCache(function)
    finally:
        numba.config.CACHE_DIR = users_folder


def helper(function: Function) -> Function:
    """Mark a function that only kernels call."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Mark a helper that is too small or too hot to be worth a call."""
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))


@functools.cache
def _cache_folder(fingerprint: str) -> Path | None:
    """Return a writable folder for compiled code, or None, in which case every start compiles."""
    try:
        root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("hearts-env", False)
        folder = Path(root, fingerprint)
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError):  # RuntimeError: the user has no home folder
        return None
    return folder


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Explains the pause when the first kernel of this process is missing from the cache."""

    told = False

    def on_start(self, compile_event: Any) -> None:
        module = compile_event.data["dispatcher"].py_func.__module__ or ""
        if self.told or not module.startswith("hearts_"):
            return
        self.told = True
        kept = kernel.cache_folder
        later = "later runs reuse them" if kept else "set NUMBA_CACHE_DIR to a writable folder to keep them"
        print(f"Compiling the Hearts kernels, which takes some seconds; {later}.", file=sys.stderr)

    def on_end(self, compile_event: Any) -> None:
        """Numba requires this half of a listener too."""


event.register("numba:compile", _CompileNotice())
_ENGINE = Path(__file__).parent
kernel = Compiler([*_ENGINE.rglob("*.py"), _ENGINE.with_name("cards.py"), _ENGINE.with_name("options.py")])
