"""What a training config may say. docs/train/config.md explains each key."""

import math
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    PlainSerializer,
    PlainValidator,
    model_validator,
)

from hearts_agents.bots.users_code import names_python
from hearts_env.checks import one_of, short_repr, whole_number
from hearts_env.rules import Rules

FORMAT_VERSION = 1
PAYOFFS = ("blend", "points", "game")
ALGORITHMS = {
    name: f"hearts_training.algorithms.{name}:{name.title()}"
    for name in ("ppo", "dmc", "clone", "distil", "mmd", "nfsp")
}
# Keys that a run may choose for itself.
SUITED_TO_THE_PAYOFF = ("merge_equivalent_cards", "card_identity")
SUITED_TO_THE_START = ("learning_rate", "blank_learning_rate", "entropy_start", "entropy_end")


def _folded(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _whole(value: Any) -> Any:
    """Let `2e6` stand for a whole number."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _names_python(spec: str) -> str:
    if spec and not names_python(spec):
        raise ValueError(f"{short_repr(spec)} must have the form file.py:name or package.module:name")
    return spec


def _payoff(spec: str) -> str:
    return spec if names_python(spec) else one_of("a payoff that is not file.py:function", spec, PAYOFFS)


def _algorithm(spec: str) -> str:
    return spec if names_python(spec) else one_of("an algorithm that is not file.py:Class", spec, ALGORITHMS)


def _storable(value: JsonValue) -> JsonValue:
    """Refuse what would not come back from the run's config.toml or its checkpoint."""
    if value is None or (isinstance(value, float) and not math.isfinite(value)):
        raise ValueError(f"a config cannot hold {value}")
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        _storable(item)
    return value


def _count_or_auto(value: Any) -> Any:
    return (
        "auto" if _folded(value) == "auto" else whole_number('what is not "auto"', _whole(value), 0, 10**12)
    )


Text = Annotated[str, AfterValidator(str.strip)]
Whole = Annotated[int, BeforeValidator(_whole)]
Names = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]
Share = Annotated[float, Field(ge=0, le=1)]
Width = Annotated[Whole, Field(ge=8, le=1024)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)


class TrainConfig(Section):
    hands: Whole = Field(default=0, ge=0, le=10**12)
    minutes: float = Field(default=0, ge=0, le=10**6)
    seed: Whole = Field(default=0, ge=0, lt=2**63)
    start_from: Text = ""
    algorithm: Annotated[Text, AfterValidator(_algorithm)] = "ppo"
    optimiser: Annotated[Literal["soap", "adamw"], BeforeValidator(_folded)] = "soap"
    payoff: Annotated[Text, AfterValidator(_payoff)] = "blend"
    deal_file: Text = ""
    merge_equivalent_cards: bool = False
    device: Annotated[Literal["auto", "cpu", "cuda"], BeforeValidator(_folded)] = "auto"
    precision: Annotated[Literal["auto", "float32", "bfloat16"], BeforeValidator(_folded)] = "auto"
    processes: Whole = Field(default=0, ge=0, le=256)
    threads: Whole = Field(default=1, ge=1, le=256)
    checkpoint_seconds: float = Field(default=30, ge=0)
    keep_every_hands: Annotated[int | Literal["auto"], BeforeValidator(_count_or_auto)] = "auto"

    @model_validator(mode="after")
    def _one_length(self) -> Self:
        if (self.hands > 0) == (self.minutes > 0):
            raise ValueError("exactly one of train.hands and train.minutes must be above 0")
        return self

    @property
    def has_users_payoff(self) -> bool:
        return self.payoff not in PAYOFFS

    def share_done(self, hands: float, seconds: float) -> float:
        return min(hands / self.hands if self.hands else seconds / 60 / self.minutes, 1.0)


class MixConfig(Section):
    other_rules: Share = 0.0
    endgames: Share = 0.0
    games: Share = 0.0


class NetworkConfig(Section):
    factory: Annotated[Text, AfterValidator(_names_python)] = ""
    options: Annotated[dict[str, JsonValue], AfterValidator(_storable)] = {}
    encoding: Annotated[Literal["suits-v1", "suits-v2"], BeforeValidator(_folded)] = "suits-v1"
    width: Width = 128
    depth: Whole = Field(default=1, ge=0, le=8)
    suit_width: Width = 64
    card_width: Width = 64
    critic_width: Width = 128
    smooth: bool = False
    gated: bool = False
    memory: bool = True
    card_identity: bool = False
    score_scale: float = Field(default=1.0, ge=1e-6, le=1e6)

    @model_validator(mode="after")
    def _options_have_a_taker(self) -> Self:
        if self.options and not self.factory:
            raise ValueError("network.options are for network.factory, which is not set")
        return self


class AlgorithmSettings(Section):
    """The keys that every algorithm has."""

    tables: Whole = Field(default=512, ge=4, le=65_536)
    minibatches: Whole = Field(default=12, ge=1, le=1024)
    learning_rate: float = Field(default=6e-3, gt=0, le=1)
    blank_learning_rate: float = Field(default=0.0, ge=0, le=1)
    decay_share: float = Field(default=0.7, gt=0, le=1)
    weight_decay: float = Field(default=0.02, ge=0, le=1)


class PpoSettings(AlgorithmSettings):
    epochs: Whole = Field(default=1, ge=1, le=32)
    clip: float = Field(default=0.2, gt=0, le=1)
    gae_lambda: Share = 0.88
    discount: Share = 1.0
    normalise_advantages: bool = False
    entropy_start: float = Field(default=0.3, ge=0, le=100)
    entropy_end: float = Field(default=0.08, ge=0, le=100)
    value_weight: float = Field(default=0.1, gt=0, le=100)
    critic_warmup: Share = 0.05
    low_card_bonus: float = Field(default=0.0, ge=0, le=100)
    kl_weight: float = Field(default=0.0, ge=0, le=1000)
    sample_share: float = Field(default=1.0, ge=0.01, le=1)


class DmcSettings(AlgorithmSettings):
    epsilon_start: Share = 0.1
    epsilon_end: Share = 0.01


class CloneSettings(AlgorithmSettings):
    records: Names = Field(default=[], max_length=1000)
    player: Text = ""
    held_out: float = Field(default=0.05, ge=0, lt=1)


class DistilSettings(AlgorithmSettings):
    teacher: Text = ""
    temperature: float = Field(default=3.0, ge=0.001, le=1000)


class OpponentsConfig(Section):
    seats: Whole = Field(default=2, ge=1, le=3)
    pool: Share = 0.0
    pool_size: Whole = Field(default=8, ge=1, le=32)
    pool_every_hands: Whole = Field(default=100_000, ge=1)
    fixed: Share = 0.0
    bots: Names = Field(default=[], max_length=16)
    weights: list[Annotated[float, Field(ge=0)]] = []

    @model_validator(mode="after")
    def _shares_fit(self) -> Self:
        if self.pool + self.fixed > 1:
            raise ValueError("opponents.pool and opponents.fixed add up to more than 1")
        if bool(self.bots) != (self.fixed > 0):
            raise ValueError("opponents.bots and a share above 0 in opponents.fixed go together")
        if self.weights and (len(self.weights) != len(self.bots) or not sum(self.weights)):
            raise ValueError("opponents.weights must have a number for each of opponents.bots, and not all 0")
        return self


class EvalConfig(Section):
    bots: Names = Field(default=["random", "heuristic", "hard"], max_length=16)
    deals: Whole = Field(default=500, ge=2, le=100_000)
    times: Whole = Field(default=10, ge=0, le=10_000)


class Config(Section):
    version: Literal[1] = 1
    train: TrainConfig
    rules: Annotated[Rules, PlainValidator(Rules.of), PlainSerializer(Rules.to_dict)] = Rules()
    mix: MixConfig = MixConfig()
    network: NetworkConfig = NetworkConfig()
    algorithm: Annotated[dict[str, JsonValue], AfterValidator(_storable)] = {}  # its class checks these
    ppo: PpoSettings = PpoSettings()
    dmc: DmcSettings = DmcSettings()
    clone: CloneSettings = CloneSettings()
    distil: DistilSettings = DistilSettings()
    opponents: OpponentsConfig = OpponentsConfig()
    eval: EvalConfig = EvalConfig()

    @model_validator(mode="after")
    def _one_source_of_deals(self) -> Self:
        if self.train.deal_file and any(self.mix.model_dump().values()):
            raise ValueError("train.deal_file gives the hands with their totals, so [mix] must stay at 0")
        return self

    def algorithm_values(self) -> dict[str, Any]:
        """Return a stored run's settings without importing its class. PPO's subclasses use `[ppo]` too."""
        name = self.train.algorithm
        section: Section = getattr(self, name if name in Config.model_fields else "ppo")
        return section.model_dump() | self.algorithm

    def changed(self, section: str, **values: Any) -> Self:
        return self.model_copy(update={section: getattr(self, section).model_copy(update=values)})

    def settings(self) -> dict[str, Any]:
        """Return every value by "section.key"."""
        sections = self.model_dump(exclude={"version"})
        return {
            f"{name}.{key}": value for name, section in sections.items() for key, value in section.items()
        }
