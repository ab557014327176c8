"""Hands and deals in files, replayed and checked when read. docs/train/records.md has the formats.

The names in `__all__` are the public interface.
"""

from hearts_env.records.arrays import Transitions, to_arrays, to_transitions
from hearts_env.records.hands import HandRecord
from hearts_env.records.jsonl import write
from hearts_env.records.reading import read, read_positions

__all__ = ["HandRecord", "Transitions", "read", "read_positions", "to_arrays", "to_transitions", "write"]
