"""Finds, reads and overrides configs, and explains what is wrong with one."""

import copy
import itertools
import os
import re
import tomllib
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from pydantic import ValidationError

from hearts_env import FileError, HeartsError, Rules
from hearts_env.checks import short_repr, suggestion
from hearts_env.files import read_toml, user_path
from hearts_training.config.schema import ALGORITHMS, FORMAT_VERSION, SUITED_TO_THE_START, Config, Section

ConfigSource: TypeAlias = str | Path | Mapping[str, Any]
Overrides: TypeAlias = Sequence[str] | Mapping[str, Any]  # "section.key=value", or values by "section.key"

_LENGTHS = ("hands", "minutes")
# Stored runs and policies may still hold these.
_RETIRED = {"train": ("grow",), "ppo": ("rollouts_per_hand", "rollout_policy", "rollout_weight")}


def shipped_configs() -> dict[str, Path]:
    checkout = Path(__file__).parents[3] / "configs"
    folder = (
        checkout
        if (checkout.parent / "training/hearts_training").is_dir()
        else Path(__file__).parents[1] / "configs"
    )
    return {file.stem: file for file in sorted(folder.glob("*.toml"))}


def find_config(name: str) -> Path:
    """Return the file that `name` is the path of, or else the shipped config of that name."""
    path = user_path(name.strip())
    if path.is_file():
        return path
    shipped = shipped_configs()
    stem = path.name.lower().removesuffix(".toml")
    if stem in shipped and path.parent in (Path(), Path("configs")):
        return shipped[stem]
    raise FileError(f"{short_repr(name)} is neither a file nor a shipped config; {suggestion(stem, shipped)}")


def open_config(source: ConfigSource, overrides: Overrides = ()) -> Config:
    """Return the config in a dict, in a file or under a shipped name."""
    if isinstance(source, Mapping):
        return _anchored(check_config(_plain(source), overrides, "the config"), Path())
    if not isinstance(source, str | Path):
        raise HeartsError(f"a config is a name, a path or a dict, not {short_repr(source)}")
    return load_config(find_config(str(source)), overrides)


def load_config(path: Path, overrides: Overrides = ()) -> Config:
    settings = read_toml(path, "options")
    config = check_config(settings, overrides, str(path))
    if config.train.start_from and _is_shipped(path) and "start_from" not in settings["train"]:
        # These values are ours and not the user's, and they are meant for a blank network.
        for section, key in itertools.product(("algorithm", *ALGORITHMS), SUITED_TO_THE_START):
            settings.get(section, {}).pop(key, None)
        config = check_config(settings, overrides, str(path))
    return _anchored(config, path.parent)


def warn_of_retired(source: ConfigSource, warn: Callable[[str], None]) -> None:
    """A valid config may turn on an option that is gone, and its run must not drop that silently."""
    settings = source if isinstance(source, Mapping) else read_toml(find_config(str(source)), "options")
    if settings.get("ppo", {}).get("rollouts_per_hand"):
        warn("ppo.rollouts_per_hand no longer exists, so training has no late rollouts.")


def _is_shipped(path: Path) -> bool:
    return any(map(path.samefile, shipped_configs().values()))


def _anchored(config: Config, folder: Path) -> Config:
    """Spell the files of code and records in full, so that the run resumes and exports from anywhere."""

    def file(name: str) -> str:
        path = user_path(name.strip())
        return str(next(filter(os.path.exists, (path, folder / path)), path).absolute())

    def code(spec: str) -> str:
        source, _, name = spec.rpartition(":")
        return f"{file(source)}:{name}" if source.lower().endswith(".py") else spec

    train = config.train
    return (
        config.changed("network", factory=code(config.network.factory))
        .changed("train", payoff=code(train.payoff), algorithm=code(train.algorithm))
        .changed("train", deal_file=train.deal_file and file(train.deal_file))
        .changed("clone", records=list(map(file, config.clone.records)))
    )


def check_config(raw: Mapping[str, Any], overrides: Overrides, source: str) -> Config:
    """Validate a config after applying the overrides."""
    settings = copy.deepcopy(dict(raw))
    settings.setdefault("train", {})
    for section, keys in _RETIRED.items():
        if isinstance(settings.get(section), dict):
            settings[section] = {key: value for key, value in settings[section].items() if key not in keys}
    changes = _plain(overrides).items() if isinstance(overrides, Mapping) else map(_parsed, overrides)
    # A preset replaces all the rules, so it goes before the overrides of single options.
    for name, value in sorted(
        changes, key=lambda change: change[0].strip().lower() not in ("rules", "rules.preset")
    ):
        _apply(settings, name, value)
    try:
        return Config.model_validate(settings)
    except ValidationError as error:
        problems = "".join(f"\n  {explain(problem)}" for problem in error.errors()[:10])
        raise HeartsError(f"cannot use {source}{_with(overrides)}:{problems}") from None


def refuse_unread(overrides: Overrides, read: Collection[str]) -> None:
    """A config may hold the sections of several algorithms, but to override an unread one is a mistake."""
    for override in overrides:
        section, _, key = override.partition("=")[0].strip().lower().partition(".")
        if section in ALGORITHMS and section not in read:
            raise HeartsError(f"this algorithm does not read [{section}]; did you mean 'algorithm.{key}'?")


def _with(overrides: Overrides) -> str:
    return "" if not overrides else " with its overrides" if isinstance(overrides, Mapping) else " with --set"


def _plain(value: Any) -> Any:
    """Turn what a script is likely to pass into what a TOML file would hold."""
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, Rules):
        return value.to_dict()
    return str(value) if isinstance(value, Path) else value.item() if isinstance(value, np.generic) else value


def _parsed(override: str) -> tuple[str, Any]:
    name, equals, text = override.partition("=")
    if not equals:
        raise HeartsError(f"--set takes section.key=value, not {short_repr(override)}")
    return name, _value(text.strip())


def _apply(settings: dict[str, Any], name: str, value: Any) -> None:
    section, key, option = (part.strip() for part in [*name.split(".", 2), "", ""][:3])
    section, key = section.lower(), key.lower()
    if not (key or section == "rules"):
        raise HeartsError(
            f"a setting is named section.key, not {short_repr(name)}; {_nearest_key((section,))}"
        )
    if section == "rules" and key in ("", "preset"):
        settings["rules"] = {"preset": value} if key else value
        return
    if section == "rules" and isinstance(settings.get("rules"), str):
        settings["rules"] = {"preset": settings["rules"]}
    table = settings.setdefault(section, {})
    if isinstance(table, dict) and option:
        table, key = table.setdefault(key, {}), option
    if not isinstance(table, dict):
        raise HeartsError(f"cannot set {short_repr(name)}: {name.rpartition('.')[0]} is not a section")
    if section == "train" and key in _LENGTHS and value:
        table.update(dict.fromkeys(_LENGTHS, 0))
    if section in ALGORITHMS and isinstance(settings.get("algorithm"), dict):
        settings["algorithm"].pop(key, None)  # which would otherwise outrank it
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


def explain(problem: Mapping[str, Any]) -> str:
    where = tuple(map(str, problem["loc"]))
    key, given = ".".join(where), problem["input"]
    if problem["type"] == "extra_forbidden":
        return f"unknown key {short_repr(key)}; {_nearest_key(where)}"
    if problem["type"] == "value_error":
        return f"{key}: {problem['ctx']['error']}" if key else str(problem["ctx"]["error"])
    if key == "version" and isinstance(given, int) and given > FORMAT_VERSION:
        return f"it has version {short_repr(given)}, which needs a newer release of hearts-env"
    if problem["type"] == "literal_error":
        choices = problem["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return f"{key} cannot be {short_repr(given)}; {suggestion(given, choices)}"
    if problem["type"] in ("model_type", "dict_type"):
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
