"""The base of every algorithm, ours and yours."""

from collections.abc import Mapping
from typing import Any, ClassVar

from torch import Tensor, nn

from hearts_env import Rules
from hearts_training.config.schema import AlgorithmSettings
from hearts_training.iteration import Iteration
from hearts_training.models.policy import Policy


class Algorithm:
    """Subclass it, and write `iterate`.

    Modules in `trained` get gradients. Those and the ones in `kept` go into checkpoints, and so do attributes
    that are plain numbers or text. Nothing else may change from one iteration to the next, or a resume
    would lose it.
    """

    class Settings(AlgorithmSettings):
        """The keys of `[algorithm]`. Subclass it to add your own, each with a type and a default."""

    section: ClassVar[str] = ""  # a further section of the config that holds some of the settings
    value_unit: ClassVar[float] = 0.0  # if the policy's scores are values and not logits, the points in one

    exported = "policy"  # the name in `trained` or `kept` of the policy that is saved as the run's bot
    sampled = False  # whether that bot draws its cards by their probabilities, or plays the likeliest

    def __init__(self, policy: Policy, settings: Any, rules: Rules) -> None:
        self.policy, self.settings, self.rules = policy, settings, rules
        self.trained, self.kept = nn.ModuleDict({"policy": policy}), nn.ModuleDict()

    def setup(self) -> None:
        """Make your own modules. It is called once, and a checkpoint's weights are put in afterwards."""

    def iterate(self, iteration: Iteration) -> Mapping[str, float | Tensor] | None:
        """Learn from one batch of hands, and return any numbers to log, by name."""
        raise NotImplementedError("an algorithm must have a method iterate(self, iteration)")

    def measure(self) -> Mapping[str, float | Tensor]:
        """Return numbers that cost too much for every iteration. They are logged with the margins."""
        return {}

    def close(self) -> None:
        """Let go of any files."""
