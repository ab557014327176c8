"""What a new run gets where its config is silent: today's best method, at a size that suits its length.

The schema's own defaults never change, since a stored run that lacks a key was trained with that value.
"""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from hearts_training.config.schema import Config, NetworkConfig, Section

AnySection = TypeVar("AnySection", bound=Section)


class Size(NamedTuple):
    most_core_minutes: float
    most_hands: float
    width: int
    depth: int
    suit_width: int
    card_width: int
    critic_width: int
    gated: bool
    tables: int
    minibatches: int
    learning_rate: float
    decay_share: float
    entropy_start: float
    entropy_end: float

    def settings(self) -> dict[str, Any]:
        """Return the values by "section.key", to give this size to a run of another length."""
        return {
            f"{'network' if key in NetworkConfig.model_fields else 'ppo'}.{key}": value
            for key, value in self._asdict().items()
            if not key.startswith("most_")
        }


SIZES = (
    Size(8, 750_000, 96, 1, 48, 32, 64, False, 1024, 12, 5e-3, 0.7, 0.3, 0.08),
    Size(48, 2_000_000, 128, 2, 64, 48, 96, False, 1024, 8, 3.5e-3, 0.7, 0.3, 0.06),
    Size(600, 30_000_000, 192, 2, 96, 64, 128, True, 2048, 12, 1.5e-3, 0.9, 0.2, 0.03),
    Size(math.inf, math.inf, 256, 2, 128, 112, 224, True, 2048, 8, 1e-3, 0.9, 0.2, 0.03),
)
METHOD = {
    "merge_equivalent_cards": True,
    "encoding": "suits-v2",
    "smooth": True,
    "sample_share": 0.4,
    "value_weight": 0.2,
}


def size_for(config: Config, cores: int) -> Size:
    train = config.train
    return next(
        size
        for size in SIZES
        if train.hands <= size.most_hands and train.minutes * cores <= size.most_core_minutes
    )


def with_recipe(config: Config, size: Size) -> Config:
    defaults = METHOD | size._asdict()
    sections = {name: _with_defaults(getattr(config, name), defaults) for name in ("train", "network", "ppo")}
    return config.model_copy(update=sections)


def _with_defaults(section: AnySection, defaults: Mapping[str, Any]) -> AnySection:
    """The keys still count as unset, so that a start or a payoff may ask for other values."""
    chosen = section.model_fields_set
    values = {key: value if key in chosen else defaults.get(key, value) for key, value in section}
    return section.model_construct(set(chosen), **values)
