"""The house rules, their presets and their file format."""

import dataclasses
import functools
import re
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, TypeAlias

import numpy as np

from hearts_env.checks import check_version, one_of, short_repr, suggestion, whole_number
from hearts_env.engine import layout as at
from hearts_env.errors import RulesError
from hearts_env.files import read_toml, user_path
from hearts_env.options import MAX_TARGET, OPTIONS, PASS_CYCLES

FORMAT_VERSION = 1

_PATH_MARKS = frozenset("./\\")  # in no preset's name


@dataclasses.dataclass(frozen=True, kw_only=True)
class Rules:
    """One variant of Hearts. Every combination is legal; docs/play/rules.md explains each option.

    >>> Rules(jack_of_diamonds=True) == Rules.of("omnibus")
    True
    """

    deck: Literal["classic", "small"] = "classic"
    passing: Literal["left_right_across_hold", "left_right_across", "left", "none"] = "left_right_across_hold"
    first_lead: Literal["lowest_club", "any_club", "left_of_dealer"] = "lowest_club"
    breaking: Literal["hearts", "hearts_or_queen", "none"] = "hearts"
    queen_forced: bool = True
    first_trick_points: bool = False
    moon: Literal["add", "subtract", "conditional", "none"] = "add"
    jack_of_diamonds: bool = False
    no_trick_bonus: bool = False
    target: int = 100
    end: Literal["reach", "exceed"] = "reach"
    ties: Literal["play_on", "share"] = "play_on"

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            object.__setattr__(self, field.name, _checked(field.name, getattr(self, field.name)))

    @staticmethod
    def of(rules: "RulesLike") -> "Rules":
        """Return the rules meant by a preset's name, the path of a TOML file, or a mapping like that file."""
        if isinstance(rules, Rules):
            return rules
        if isinstance(rules, Mapping):
            return _from_mapping(rules)
        if path := rules_file(rules):
            if not (options := read_toml(path)):
                raise RulesError(f"{path} sets no rules; name a preset or an option in it")
            try:
                return _from_mapping(options)
            except RulesError as error:
                raise RulesError(f"{path}: {error}") from None
        return PRESETS[one_of("the rules' preset", rules, PRESETS, RulesError)]

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))

    def __str__(self) -> str:
        """Name the preset, or list what differs from the standard rules."""
        for name, preset in PRESETS.items():
            if self == preset:
                return name
        standard = Rules().to_dict()
        changed = {key: value for key, value in self.to_dict().items() if value != standard[key]}
        return ", ".join(f"{key}={str(value).lower()}" for key, value in changed.items())


RulesLike: TypeAlias = Rules | str | Path | Mapping[str, Any]

# The values of every option but `target`, default first.
CHOICES: Mapping[str, tuple[Any, ...]] = {
    name: tuple(option.choices) for name, option in OPTIONS.items() if option.choices
}


def rules_file(rules: object) -> Path | None:
    """Return the file that `Rules.of` would read, if any."""
    if isinstance(rules, Path) or (isinstance(rules, str) and not _PATH_MARKS.isdisjoint(rules)):
        return user_path(str(rules).strip())
    return None


def parse_rules(text: str) -> Rules:
    """Read what `str(rules)` writes. Unlike `Rules.of`, it never takes the text for a file's name.

    >>> parse_rules("jack_of_diamonds=true, target=50") == Rules(jack_of_diamonds=True, target=50)
    True
    """
    parts = re.findall(
        r'[^\s,;"]+', re.sub(r"\s*=\s*", "=", text.lower())
    )  # a spreadsheet adds its own marks
    if "=" not in text:
        return PRESETS[one_of("rules", " ".join(parts), PRESETS, RulesError)]
    words = {"true": True, "false": False}
    options: dict[str, object] = {}
    for name, _, value in (part.partition("=") for part in parts):
        options[name] = int(value) if value.isdecimal() and len(value) < 10 else words.get(value, value)
    return _from_mapping(options)


def _checked(name: str, value: object) -> object:
    if name == "target":
        return whole_number(name, value, 1, MAX_TARGET, RulesError)
    if isinstance(CHOICES[name][0], str):
        return one_of(name, value, CHOICES[name], RulesError)
    if not isinstance(value, bool | np.bool_):
        raise RulesError(f"{name} must be true or false, not {short_repr(value)}")
    return bool(value)


def _from_mapping(mapping: Mapping[str, Any]) -> Rules:
    options = dict(mapping)
    check_version("rules", options.pop("version", FORMAT_VERSION), FORMAT_VERSION, RulesError)
    preset = PRESETS[one_of("preset", options.pop("preset", "standard"), PRESETS, RulesError)]
    known = [*CHOICES, "target", "preset"]
    for key in options:
        if key not in known:
            raise RulesError(f"unknown rule {short_repr(key)}; {suggestion(key, known)}")
    return dataclasses.replace(preset, **options)


_CASUAL = Rules(moon="conditional", end="exceed", ties="share")
PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "standard": Rules(),
        "omnibus": Rules(jack_of_diamonds=True),
        "casual": _CASUAL,
        "small": dataclasses.replace(_CASUAL, deck="small"),
        "open_spiel": Rules(breaking="hearts_or_queen"),
    }
)


def rules_of_row(row: at.Row) -> Rules:
    return _decode(*row[at.OPTIONS :].tolist())


@functools.lru_cache(maxsize=1024)
def _decode(bits: int, cycle: int, target: int) -> Rules:
    fields: dict[str, Any] = {"target": target}
    for name, option in OPTIONS.items():
        in_force = bits & sum(choice.bit for choice in option.choices.values())
        fields.update((name, value) for value, choice in option.choices.items() if choice.bit == in_force)
    fields["passing"] = next(name for name, length in PASS_CYCLES.items() if length == cycle)
    return Rules(**fields)
