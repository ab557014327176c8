"""The built-in bots by name: the levels, their releases and the weights that they play with."""

import functools
from pathlib import Path
from typing import NamedTuple

from hearts_agents.bots.policy import Safeguard, Safeguarded, Scorer
from hearts_agents.bots.safeguards import mark_down_faults
from hearts_agents.bots.sure_things import mark_sure_things
from hearts_agents.networks.onnx_model import OnnxModel


class Release(NamedTuple):
    """A bot that keeps its play for as long as it ships. Its networks are in `weights/`."""

    name: str
    policy: str  # which a search rolls out with
    beliefs: str | None = None  # only a search has them
    prior: str | None = None  # a policy too slow to roll out with, which still ranks the search's options
    safeguards: tuple[Safeguard, ...] = ()


class Level(NamedTuple):
    description: str
    releases: tuple[Release, ...]  # the level's own name means the last


LEVELS = {
    "easy": Level("For learning the rules. It plays low and dodges badly.", (Release("easy-v1", "easy-v1"),)),
    "normal": Level(
        "Sheds Q♠, ducks and stops a plain moon, but hardly counts cards.",
        (
            Release("normal-v1", "normal-v1"),
            Release("normal-v2", "normal-v1", safeguards=(mark_down_faults,)),
            Release("normal-v3", "normal-v1", safeguards=(mark_down_faults, mark_sure_things)),
        ),
    ),
    "hard": Level(
        "Counts cards, shoots the moon and stops yours.",
        (Release("hard-v1", "hard-v1"), Release("hard-v2", "hard-v2")),
    ),
    "expert": Level(
        "Hard, and it searches ahead before every card.",
        (Release("expert-v2", "expert-v2", "beliefs-v2", prior="hard-v2"),),
    ),
}
BASELINES = ("random", "low", "heuristic", "pimc")
RETIRED = {"expert-v1": "expert"}  # what a stored file that names one goes on with

RELEASES = {name: level.releases[-1] for name, level in LEVELS.items()} | {
    release.name: release for level in LEVELS.values() for release in level.releases
}
NAMES = (*BASELINES, *RELEASES)
EXPERTS = [name for name in (*RELEASES, *RETIRED) if RELEASES[RETIRED.get(name, name)].beliefs]


def weights_path(name: str) -> Path:
    return Path(__file__).with_name("weights") / f"{name}.onnx"


@functools.cache
def model(name: str) -> OnnxModel:
    return OnnxModel.read(weights_path(name))


def scorer(release: Release) -> Scorer:
    policy = model(release.policy)
    return Safeguarded(policy, release.safeguards) if release.safeguards else policy
