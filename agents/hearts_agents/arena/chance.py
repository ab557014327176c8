"""The generators behind `random` and `np.random`, on which simple bots draw, and which all threads share."""

import contextlib
import functools
import random
import sys
import threading
from collections.abc import Iterator
from typing import Any

import numpy as np

GLOBAL_CHANCE = threading.RLock()  # held while users' code may draw

_playing_thread: int | None = None


@contextlib.contextmanager
def seeded(python_seed: int, numpy_seed: int) -> Iterator[None]:
    """Seed both for this thread's use, and put them back afterwards."""
    global _playing_thread
    with GLOBAL_CHANCE:
        if "distributed" in sys.modules:
            _divert_other_threads()
        earlier, _playing_thread = _playing_thread, threading.get_ident()
        pythons, numpys = random.getstate(), np.random.get_state()  # noqa: NPY002
        random.seed(python_seed)
        np.random.seed(numpy_seed)  # noqa: NPY002
        try:
            yield
        finally:
            random.setstate(pythons)
            np.random.set_state(numpys)  # noqa: NPY002
            _playing_thread = earlier


@functools.cache
def _divert_other_threads() -> None:
    """Dask's own threads draw on `random` at any moment, so during play they get a spare generator.

    Every function of that module gets its bits from one of these two methods of one object.
    """
    shared, spare = random.seed.__self__, random.Random()  # type: ignore[attr-defined]

    def draw(method: Any, *arguments: int) -> Any:
        return method(shared if _playing_thread in (None, threading.get_ident()) else spare, *arguments)

    for name in ("random", "getrandbits"):
        for holder in (shared, random):
            setattr(holder, name, functools.partial(draw, getattr(random.Random, name)))
