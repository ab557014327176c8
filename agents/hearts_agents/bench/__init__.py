"""The benchmark: one fixed protocol for any bot. docs/train/benchmark.md describes it.

The names in `__all__` are the public interface.
"""

from hearts_agents.bench.report import Report, ThemeScore
from hearts_agents.bench.running import run

__all__ = ["Report", "ThemeScore", "run"]
