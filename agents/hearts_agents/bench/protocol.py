"""What `hearts bench` plays. Any change to a figure that it gives needs a new `NAME`."""

from typing import NamedTuple

NAME = "hearts-bench-v1"
SIZES = ("full", "small")
FIRST_SEED = 2**41  # far from the seeds that people type, and from that of a run's own log

PROBES_FILE = "probes-v1.jsonl"
THEMES = ("duck_the_queen", "stop_a_moon", "finish_a_moon", "keep_an_exit", "save_the_game")


class Fixture(NamedTuple):
    """One match. Its opponent is a fixed release, and its seed is `FIRST_SEED` plus its place in the list."""

    track: str
    opponent: str
    rules: str
    full: int  # deals, or whole games in that track
    small: int  # the first of the same


FIXTURES = (
    Fixture("hands", "heuristic", "standard", 7200, 36),
    Fixture("hands", "hard-v1", "standard", 7200, 36),
    Fixture("hands", "hard-v2", "standard", 7200, 36),
    Fixture("games", "hard-v1", "standard", 1800, 4),
    Fixture("rules", "hard-v1", "omnibus", 1800, 8),
    Fixture("rules", "hard-v1", "small", 1800, 8),
    Fixture("rules", "hard-v1", "passing=none", 1800, 8),
    Fixture("attack", "hard-v2", "standard", 1800, 8),
)
