"""Finds the class that `train.algorithm` names, and its settings in the config."""

import inspect
from typing import Any

from pydantic import ValidationError

from hearts_env import HeartsError
from hearts_env.checks import short_repr, suggestion
from hearts_training.algorithm import Algorithm
from hearts_training.config.loading import explain
from hearts_training.config.passed import import_code
from hearts_training.config.schema import ALGORITHMS, AlgorithmSettings, Config, Section
from hearts_training.users_code import explained


def algorithm_class(config: Config) -> type[Algorithm]:
    spec = config.train.algorithm
    with explained(f"train.algorithm {spec!r} cannot be imported"):
        found = import_code(ALGORITHMS.get(spec, spec))
    if not (isinstance(found, type) and issubclass(found, Algorithm)):
        raise HeartsError(f"train.algorithm {spec!r} is not a subclass of hearts_training.Algorithm")
    if not (isinstance(found.Settings, type) and issubclass(found.Settings, AlgorithmSettings)):
        raise HeartsError(
            f"the Settings of {spec!r} must be a subclass of hearts_training.Algorithm.Settings"
        )
    return found


def settings_of(config: Config) -> AlgorithmSettings:
    """Read `[algorithm]`, on top of any section that the class has of its own."""
    algorithm = algorithm_class(config)
    section: Section = getattr(config, algorithm.section) if algorithm.section else Section()
    chosen, redeclared = section.model_fields_set, _declared_by_user(algorithm.Settings)
    values = {key: value for key, value in section if key in chosen or key not in redeclared}
    try:
        settings = algorithm.Settings.model_validate(values | config.algorithm)
    except ValidationError as error:
        problems = "".join(f"\n  {_explain(problem, algorithm)}" for problem in error.errors()[:10])
        raise HeartsError(f"cannot use the settings of {config.train.algorithm!r}:{problems}") from None
    return settings.model_construct(chosen | config.algorithm.keys(), **dict(settings))


def with_settings(config: Config, settings: AlgorithmSettings) -> Config:
    """Write every setting out, so that a run keeps its own when a default changes."""
    values = settings.model_dump(mode="json", exclude_none=True)
    if section := algorithm_class(config).section:
        own = {key: values[key] for key in type(getattr(config, section)).model_fields}
        config = config.changed(section, **own)
        values = {key: value for key, value in values.items() if key not in own}
    return config.model_copy(update={"algorithm": values})


def _declared_by_user(settings: type) -> set[str]:
    """A default that a subclass gives outranks the recipe's."""
    classes = (kind for kind in settings.__mro__ if not kind.__module__.startswith("hearts_training."))
    return {key for kind in classes for key in inspect.get_annotations(kind)}


def _explain(problem: Any, algorithm: type[Algorithm]) -> str:
    where = ("algorithm", *map(str, problem["loc"]))
    if problem["type"] == "extra_forbidden":
        nearest = suggestion(where[-1], algorithm.Settings.model_fields)
        return f"unknown key {short_repr('.'.join(where))}; {nearest}"
    if problem["type"] == "missing":
        return f"{'.'.join(where)} has no default, and must be set"
    return explain({**problem, "loc": where})
