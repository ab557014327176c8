"""What a training config may say. docs/training.md explains each key."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    model_validator,
)

from hearts_env.rules import Rules

FORMAT_VERSION = 1


def _folded(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _whole(value: Any) -> Any:
    """Let `2e6` stand for a whole number."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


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
    start_from: Annotated[str, AfterValidator(str.strip)] = ""
    device: Annotated[Literal["auto", "cpu", "cuda"], BeforeValidator(_folded)] = "auto"
    precision: Annotated[Literal["auto", "float32", "bfloat16"], BeforeValidator(_folded)] = "auto"
    processes: Whole = Field(default=0, ge=0, le=256)
    threads: Whole = Field(default=1, ge=1, le=256)
    checkpoint_seconds: float = Field(default=30, ge=0)

    @model_validator(mode="after")
    def _one_length(self) -> Self:
        if (self.hands > 0) == (self.minutes > 0):
            raise ValueError("exactly one of train.hands and train.minutes must be above 0")
        return self


class MixConfig(Section):
    other_rules: Share = 0.0
    endgames: Share = 0.0


class NetworkConfig(Section):
    width: Width = 128
    depth: Whole = Field(default=1, ge=0, le=8)
    suit_width: Width = 64
    card_width: Width = 64
    critic_width: Width = 128
    memory: bool = True


class PpoConfig(Section):
    tables: Whole = Field(default=512, ge=4, le=65_536)
    minibatches: Whole = Field(default=12, ge=1, le=1024)
    epochs: Whole = Field(default=1, ge=1, le=32)
    learning_rate: float = Field(default=6e-3, gt=0, le=1)
    decay_share: float = Field(default=0.7, gt=0, le=1)
    weight_decay: float = Field(default=0.02, ge=0, le=1)
    clip: float = Field(default=0.2, gt=0, le=1)
    gae_lambda: Share = 0.88
    entropy_start: float = Field(default=0.3, ge=0, le=100)
    entropy_end: float = Field(default=0.08, ge=0, le=100)
    value_weight: float = Field(default=0.1, gt=0, le=100)
    critic_warmup: Share = 0.05
    low_card_bonus: float = Field(default=0.0, ge=0, le=100)


class OpponentsConfig(Section):
    pool: Share = 0.0
    pool_size: Whole = Field(default=8, ge=1, le=32)
    pool_every_hands: Whole = Field(default=100_000, ge=1)
    fixed: Share = 0.0
    bots: Names = Field(default=[], max_length=16)

    @model_validator(mode="after")
    def _shares_fit(self) -> Self:
        if self.pool + self.fixed > 1:
            raise ValueError("opponents.pool and opponents.fixed add up to more than 1")
        if bool(self.bots) != (self.fixed > 0):
            raise ValueError("opponents.bots and a share above 0 in opponents.fixed go together")
        return self


class EvalConfig(Section):
    bots: Names = Field(default=["random", "heuristic"], max_length=16)
    deals: Whole = Field(default=500, ge=2, le=100_000)
    times: Whole = Field(default=10, ge=0, le=10_000)


class Config(Section):
    version: Literal[1] = 1
    train: TrainConfig
    rules: Annotated[Rules, PlainValidator(Rules.of), PlainSerializer(Rules.to_dict)] = Rules()
    mix: MixConfig = MixConfig()
    network: NetworkConfig = NetworkConfig()
    ppo: PpoConfig = PpoConfig()
    opponents: OpponentsConfig = OpponentsConfig()
    eval: EvalConfig = EvalConfig()
