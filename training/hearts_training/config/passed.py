"""Classes and functions that a script puts into a config in place of their names."""

import importlib.machinery
import sys
from collections.abc import Mapping
from typing import Any

from hearts_agents.bots.users_code import import_named

_HERE = "__main__"  # which other processes cannot import, so that a run keeps to one
_passed: dict[str, Any] = {}


def named(value: Any) -> Any:
    """Replace each class or function in a config's values by a name that `import_code` takes."""
    if isinstance(value, Mapping):
        return {key: named(item) for key, item in value.items()}
    if not (callable(value) and hasattr(value, "__qualname__")):
        return value
    module, name = value.__module__, value.__qualname__
    can_be_found = module != _HERE and importlib.machinery.PathFinder.find_spec(module.partition(".")[0])
    if can_be_found and getattr(sys.modules.get(module), name, None) is value:
        return f"{module}:{name}"
    _passed[f"{_HERE}:{value.__name__}"] = value
    return f"{_HERE}:{value.__name__}"


def import_code(spec: str) -> Any:
    return _passed[spec] if spec in _passed else import_named(spec)
