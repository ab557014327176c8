"""A cache of compiled kernels that never stops a program: whatever goes wrong, the kernel is compiled.

Everything here leans on private parts of Numba, so `compiler.py` does without it when it does not fit.
"""

import contextlib
import pickle
import sys
import zlib
from typing import Any

import numba
from numba.core import caching, serialize
from numba.core.runtime import rtsys

_SHORTCUT_TESTED_UP_TO = (0, 68)


class KernelCache(caching.FunctionCache):  # type: ignore[misc]
    _warned = False

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._cache_file: Any = _CheckedFiles(self._cache_file)

    def load_overload(self, *arguments: Any) -> Any:
        try:
            if numba.version_info.short <= _SHORTCUT_TESTED_UP_TO:
                return self._load_quickly(*arguments)
            return super().load_overload(*arguments)
        except Exception:  # damaged bytes can raise anything
            with contextlib.suppress(Exception):
                self.flush()  # saving reads the index first
            return None

    def _load_quickly(self, signature: Any, context: Any) -> Any:
        """Load without first importing all that Numba needs to compile, SciPy included.

        That import is almost half of a start. Numba still does it when a kernel turns out to be missing.
        """
        context.refresh = lambda: rtsys.initialize(context)  # safe: Numba holds its compiler lock here
        try:
            return super().load_overload(signature, context)
        finally:
            del context.refresh

    def save_overload(self, *arguments: Any) -> None:
        try:
            super().save_overload(*arguments)
        except Exception as error:  # most often a full disk
            if not KernelCache._warned:
                KernelCache._warned = True
                print(f"The compiled kernels cannot be kept in {self.cache_path}: {error}", file=sys.stderr)


class _CheckedFiles:
    """Stores each kernel with a checksum and its key, since wrong machine code would crash, not raise.

    Numba writes its index first, so after a failed write that can point at another signature's file.
    """

    def __init__(self, files: Any) -> None:
        self.flush, self._save, self._load = files.flush, files.save, files.load

    def save(self, key: Any, data: Any) -> None:
        content = serialize.dumps((key, data))
        self._save(key, (zlib.crc32(content), content))

    def load(self, key: Any) -> Any:
        if (stored := self._load(key)) is None or stored[0] != zlib.crc32(stored[1]):
            return None
        stored_key, data = pickle.loads(stored[1])
        return data if stored_key == key else None
