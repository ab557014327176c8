"""The fields of a record's line. Whether they make a hand is for the replay to say."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, PlainValidator, StrictInt, StrictStr, ValidationError

from hearts_env.cards import Card
from hearts_env.checks import one_of, short_repr
from hearts_env.errors import HeartsError
from hearts_env.records.hands import HandRecord
from hearts_env.rules import PRESETS, Rules
from hearts_env.table import card_list


def _rules(rules: Any) -> Rules:
    """Take text as a preset's name only: a record must not be able to name a file."""
    return Rules.of(rules if isinstance(rules, dict) else one_of("rules", rules, PRESETS))


def _seed(seed: Any) -> Any:
    return int(seed) if isinstance(seed, str) and seed.strip().isdecimal() and len(seed) < 30 else seed


def _cards(name: str) -> PlainValidator:
    return PlainValidator(lambda cards: tuple(card_list(name, cards)))


_Value = TypeVar("_Value")
_BySeat = tuple[_Value, _Value, _Value, _Value]


class _Line(BaseModel):
    version: int
    players: _BySeat[StrictStr]
    rules: Annotated[Rules, PlainValidator(_rules)]
    seed: Annotated[int, PlainValidator(_seed)]
    hand_number: StrictInt
    dealer: StrictInt
    scores: _BySeat[StrictInt]
    hands: _BySeat[Annotated[tuple[Card, ...], _cards("a hand")]]
    actions: Annotated[tuple[Card, ...], _cards("actions")]
    points: _BySeat[StrictInt]


_WANTED = {
    **dict.fromkeys(("players", "hands"), "a list of four strings, one for each seat"),
    **dict.fromkeys(("scores", "points"), "a list of four whole numbers, one for each seat"),
}


def checked_record(fields: dict[str, Any]) -> HandRecord:
    if missing := [key for key in _Line.model_fields if fields.get(key) is None]:
        raise HeartsError(f"this is not a hand's record: it lacks {', '.join(missing)}")
    try:
        checked = vars(_Line.model_validate(fields))
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "value_error":
            raise HeartsError(str(first["ctx"]["error"])) from None
        key = str(first["loc"][0])
        wanted = _WANTED.get(key, "a whole number")
        raise HeartsError(f"{key} must be {wanted}, not {short_repr(fields[key])}") from None
    del checked["version"]
    return HandRecord(**checked)
