"""Checks on arguments, with messages that name the nearest right value."""

import difflib
import reprlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hearts_env.errors import HeartsError

MAX_SEED = 2**64 - 1


class _ShortRepr(reprlib.Repr):
    def repr_int(self, number: int, level: int) -> str:
        """Python refuses to print an integer of thousands of digits."""
        return "a huge number" if number.bit_length() > 2000 else super().repr_int(number, level)


_SHORT = _ShortRepr()
_SHORT.maxstring = _SHORT.maxother = 80


def short_repr(value: object) -> str:
    """Quote a user's value for a message: short, and with control characters escaped."""
    return _SHORT.repr(value)


def suggestion(wrong: object, choices: Iterable[str]) -> str:
    """Return the end of a message: the nearest choice if one is near, or else all of them."""
    names = list(choices)
    spelling = wrong if isinstance(wrong, str) else short_repr(wrong)
    near = difflib.get_close_matches(spelling[:80].lower(), names, n=1)
    return f"did you mean {near[0]!r}?" if near else f"choose from {', '.join(names)}"


def one_of(name: str, value: object, choices: Iterable[str], error: type[HeartsError] = HeartsError) -> str:
    """Return the choice that `value` spells, whatever its letter case and outer spaces."""
    names = list(choices)
    if isinstance(value, str) and (tidy := value.strip().lower()) in names:
        return tidy
    raise error(f"{name} cannot be {short_repr(value)}; {suggestion(value, names)}")


def whole_number(name: str, value: Any, least: int, most: int, error: type[HeartsError] = HeartsError) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or not least <= value <= most:
        raise error(f"{name} must be a whole number from {least:,} to {most:,}, not {short_repr(value)}")
    return int(value)


def check_version(kind: str, version: object, known: int, error: type[HeartsError] = HeartsError) -> None:
    if isinstance(version, bool) or not isinstance(version, int | np.integer):
        raise error(f"version must be a whole number without quotes, not {short_repr(version)}")
    if version != known:
        raise error(f"this release reads {kind} of version {known}, not {short_repr(version)}")


def whole_numbers(name: str, values: ArrayLike, length: int | None = None) -> NDArray[np.int64]:
    """Return `values` as the one kind of array that kernels take: flat, aligned, writable int64."""
    try:
        array = np.asarray(values)
    except (ValueError, TypeError):
        raise HeartsError(f"{name} must be a flat array of integers, not {short_repr(values)}") from None
    if array.ndim != 1 or length not in (None, len(array)):
        wanted = "one dimension" if length is None else f"shape ({length},)"
        raise HeartsError(f"{name} must have {wanted}, not shape {array.shape}")
    if array.dtype.kind not in "iu" and array.size:
        raise HeartsError(f"{name} must be integers, not dtype {array.dtype}")
    return array.astype(np.int64, order="C", copy=not array.flags.behaved)


def seed_word(seed: int | None) -> int:
    """Check a seed, or draw one for None, and return it as the signed word that a table stores."""
    if seed is None:
        return int(np.random.default_rng().integers(2**63))
    checked = whole_number("seed", seed, 0, MAX_SEED)
    return checked - 2**64 if checked >= 2**63 else checked
