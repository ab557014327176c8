"""The random generator: SplitMix64, read at any position.

Saves and records name a deal by its seed, so nothing here may ever change.
"""

import numpy as np

from hearts_env.engine.compiler import inlined

_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIXER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIXER = np.uint64(0x94D049BB133111EB)
LOW_32 = (1 << 32) - 1


@inlined
def draw(seed: int, position: int) -> int:
    """Return the 64 random bits at `position` of the stream that `seed` names."""
    word = np.uint64(seed) + np.uint64(position + 1) * _GAMMA
    word = (word ^ word >> np.uint64(30)) * _FIRST_MIXER
    word = (word ^ word >> np.uint64(27)) * _SECOND_MIXER
    return int(np.int64(word ^ word >> np.uint64(31)))


@inlined
def under(bits: int, bound: int) -> int:
    """Turn random bits into a whole number from 0 to `bound - 1`."""
    return (bits & LOW_32) * bound >> 32


@inlined
def fraction(bits: int) -> float:
    """Turn random bits into a number from 0 up to, but never reaching, 1."""
    return (bits & LOW_32) / (LOW_32 + 1)
