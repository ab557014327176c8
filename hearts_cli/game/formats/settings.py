"""What the player has chosen."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator

from hearts_agents.bots.users_code import names_code
from hearts_cli.game.formats.documents import BotName, Document, StoredRules
from hearts_env import PRESETS, Rules
from hearts_env.checks import one_of

CUSTOM = "custom"


def _harmless(bot: str) -> str:
    if names_code(bot):
        raise ValueError("a Python bot can be named only with --level")
    return bot


_Opponent = Annotated[BotName, AfterValidator(_harmless)]
_Preset = Annotated[str, AfterValidator(lambda name: one_of("preset", name, (*PRESETS, CUSTOM)))]


class Settings(Document):
    opponents: tuple[_Opponent, _Opponent, _Opponent] = ("normal", "normal", "normal")
    policy_file: _Opponent | None = None  # offered beside the levels
    preset: _Preset = "standard"
    custom_rules: StoredRules = Rules()
    speed: Literal["slow", "normal", "fast", "instant"] = "normal"
    sound: bool = False
    one_click: bool = False
    hand_scores: bool = True
    card_style: Literal["classic", "four_colour", "ascii"] = "classic"
    card_back: Literal["ruby", "sapphire", "amber", "violet", "onyx"] = "ruby"
    table_colour: Literal[
        "green", "forest", "teal", "ocean", "navy", "plum", "wine", "walnut", "slate", "charcoal"
    ] = "green"

    @property
    def rules(self) -> Rules:
        return self.custom_rules if self.preset == CUSTOM else PRESETS[self.preset]

    def changed(self, **fields: Any) -> Self:
        return self.model_validate(dict(self) | fields)

    @classmethod
    def choices(cls, field: str) -> tuple[Any, ...]:
        """Return the values of a field that is a switch or a short list."""
        return get_args(cls.model_fields[field].annotation) or (False, True)
