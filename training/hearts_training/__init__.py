"""Trains policies from configs. docs/train/training.md is the manual.

The names in `__all__` are the public interface. Everything else may change between releases.
"""

from hearts_training.api import Run, train
from hearts_training.experience.finished_hands import FinishedHands

__all__ = ["FinishedHands", "Run", "train"]
