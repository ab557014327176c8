"""Finds, reads and overrides configs, and explains what is wrong with one."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from hearts_env import FileError, HeartsError
from hearts_env.checks import short_repr, suggestion
from hearts_env.files import read_toml, user_path
from hearts_training.config.schema import FORMAT_VERSION, Config, Section

_LENGTHS = ("hands", "minutes")
_SETS_PRESET = re.compile(r"\s*rules(\.preset)?\s*=", re.IGNORECASE)


def find_config(name: str) -> Path:
    """Return the file that `name` is the path of, or else the shipped config of that name."""
    path = user_path(name.strip())
    if path.is_file():
        return path
    checkout = Path(__file__).parents[3] / "configs"
    folder = (
        checkout
        if (checkout.parent / "training/hearts_training").is_dir()
        else Path(__file__).parents[1] / "configs"
    )
    shipped = {file.stem: file for file in sorted(folder.glob("*.toml"))}
    stem = path.name.lower().removesuffix(".toml")
    if stem in shipped and path.parent in (Path(), Path("configs")):
        return shipped[stem]
    raise FileError(f"{short_repr(name)} is neither a file nor a shipped config; {suggestion(stem, shipped)}")


def load_config(path: Path, overrides: Sequence[str] = ()) -> Config:
    return check_config(read_toml(path), overrides, str(path))


def check_config(raw: Mapping[str, Any], overrides: Sequence[str], source: str) -> Config:
    """Validate a config after applying `section.key=value` overrides."""
    settings = {key: dict(value) if isinstance(value, dict) else value for key, value in raw.items()}
    settings.setdefault("train", {})
    # A preset replaces all the rules, so it goes before the overrides of single options.
    for override in sorted(overrides, key=lambda text: not _SETS_PRESET.match(text)):
        _apply(settings, override)
    try:
        return Config.model_validate(settings)
    except ValidationError as error:
        problems = "".join(f"\n  {_explain(problem)}" for problem in error.errors()[:10])
        raise HeartsError(f"cannot use {source}{' with --set' if overrides else ''}:{problems}") from None


def _apply(settings: dict[str, Any], override: str) -> None:
    name, equals, text = override.partition("=")
    section, dot, key = (part.strip() for part in name.lower().partition("."))
    if not equals or not (dot or section == "rules"):
        raise HeartsError(
            f"--set takes section.key=value, not {short_repr(override)}; {_nearest_key((section,))}"
        )
    value = _value(text.strip())
    if section == "rules" and key in ("", "preset"):
        settings["rules"] = {"preset": value} if key else value
        return
    if section == "rules" and isinstance(settings.get("rules"), str):
        settings["rules"] = {"preset": settings["rules"]}
    table = settings.setdefault(section, {})
    if not isinstance(table, dict):
        raise HeartsError(f"--set {short_repr(override)}: {section} is not a section")
    if section == "train" and key in _LENGTHS and value:
        table.update(dict.fromkeys(_LENGTHS, 0))
    table[key] = value


def _value(text: str) -> Any:
    """Read a TOML value. Shells eat quotes, so bare words count as text, in a list too."""
    try:
        return tomllib.loads(f"value = {text.lower() if text.lower() in ('true', 'false') else text}")[
            "value"
        ]
    except (ValueError, RecursionError):
        if text.startswith("[") and text.endswith("]"):
            return [item.strip() for item in text[1:-1].split(",")]
        return float(text) if re.fullmatch(r"\d*\.\d+|\d+\.", text) else text


def _explain(problem: Mapping[str, Any]) -> str:
    where = tuple(map(str, problem["loc"]))
    key, given = ".".join(where), problem["input"]
    if problem["type"] == "extra_forbidden":
        return f"unknown key {short_repr(key)}; {_nearest_key(where)}"
    if problem["type"] == "value_error":
        return f"{key}: {problem['ctx']['error']}"
    if key == "version" and isinstance(given, int) and given > FORMAT_VERSION:
        return f"it has version {short_repr(given)}, which needs a newer release of hearts-env"
    if problem["type"] == "literal_error":
        choices = problem["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return f"{key} cannot be {short_repr(given)}; {suggestion(given, choices)}"
    if problem["type"] == "model_type":
        return f"{key} must be a section, [{key}], not {short_repr(given)}"
    return f"{key} cannot be {short_repr(given)}: {problem['msg'].replace('Input', 'it', 1)}"


def _nearest_key(where: tuple[str, ...]) -> str:
    sections = {
        name: list(field.annotation.model_fields)
        for name, field in Config.model_fields.items()
        if isinstance(field.annotation, type) and issubclass(field.annotation, Section)
    }
    for section, keys in sections.items():
        if where[-1] in keys:
            return f"did you mean '{section}.{where[-1]}'?"
    if len(where) == 1:
        return suggestion(where[0], Config.model_fields)
    return suggestion(where[-1], sections[where[0]]).replace("mean '", f"mean '{where[0]}.")
