"""The built-in bots by name: the levels, their releases and the weights that they play with."""

import functools
from pathlib import Path
from typing import NamedTuple

from hearts_agents.networks.onnx_model import OnnxModel


class Release(NamedTuple):
    """Weights that keep their name for good. They are in `weights/NAME.onnx`."""

    name: str
    beliefs: str | None = None  # a search's belief network; its own file is then the policy of its rollouts


class Level(NamedTuple):
    description: str
    releases: tuple[Release, ...]  # the level's own name means the last


LEVELS = {
    "easy": Level("For learning the rules. It plays low and dodges badly.", (Release("easy-v1"),)),
    "normal": Level("Sheds Q♠ and ducks, but does not count cards.", (Release("normal-v1"),)),
    "hard": Level("Counts cards, shoots the moon and stops yours.", (Release("hard-v1"),)),
    "expert": Level(
        "Hard, and it searches ahead before every card.", (Release("expert-v1", beliefs="beliefs-v1"),)
    ),
}
BASELINES = ("random", "low", "heuristic", "pimc")

RELEASES = {name: level.releases[-1] for name, level in LEVELS.items()} | {
    release.name: release for level in LEVELS.values() for release in level.releases
}
NAMES = (*BASELINES, *RELEASES)


def weights_path(name: str) -> Path:
    return Path(__file__).with_name("weights") / f"{name}.onnx"


@functools.cache
def model(name: str) -> OnnxModel:
    return OnnxModel.read(weights_path(name))
