"""Finished hands as JSON Lines, replayed and checked when read. docs/records.md has the format.

The names in `__all__` are the public interface.
"""

from hearts_env.records.arrays import to_arrays
from hearts_env.records.hands import HandRecord
from hearts_env.records.jsonl import read, write

__all__ = ["HandRecord", "read", "to_arrays", "write"]
