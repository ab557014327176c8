"""Tells whether a user's algorithm has been edited: in its file, in one that it uses, or in a notebook."""

import dis
import hashlib
import inspect
import json
import sys
import sysconfig
import types
from collections.abc import Iterator
from typing import Any

from hearts_training.config.schema import AlgorithmSettings

_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
_OURS = ("hearts_env", "hearts_agents", "hearts_training")
_PYTHON = f"{sys.implementation.cache_tag}:"


def code_digest(algorithm: type) -> str:
    """Digest the bytecode of a class and of all the user's code that it names. Comments do not count."""
    text = "\n".join(_described(algorithm, _package(algorithm), set()))
    return _PYTHON + hashlib.sha256(text.encode()).hexdigest()[:16] if text else ""


def was_edited(before: str, now: str) -> bool:
    """Another Python has other bytecode, so it cannot tell."""
    return before.startswith(_PYTHON) and before != now


def _package(thing: Any) -> str:
    name = thing.__name__ if inspect.ismodule(thing) else thing.__module__
    return str(name).partition(".")[0]


def _is_users(thing: Any, own_package: str) -> bool:
    package = _package(thing)
    if package in _OURS or package in sys.stdlib_module_names:
        return False
    file = getattr(sys.modules.get(package), "__file__", None) or ""
    return package == own_package or not file.startswith(_LIBRARIES)


def _described(thing: Any, package: str, seen: set[int]) -> Iterator[str]:
    if isinstance(thing, staticmethod | classmethod | property):
        yield from _described(thing.fget if isinstance(thing, property) else thing.__func__, package, seen)
    elif isinstance(thing, bool | int | float | str | tuple | list | dict):
        yield json.dumps(thing, default=lambda part: type(part).__name__, skipkeys=True)
    elif inspect.isclass(thing) or inspect.isfunction(thing):
        thing = inspect.unwrap(thing) if inspect.isfunction(thing) else thing
        if id(thing) not in seen and _is_users(thing, package):
            seen.add(id(thing))
            if inspect.isfunction(thing):
                yield from _bytecode(thing.__code__)
            for part in _parts(thing, package):
                yield from _described(part, package, seen)


def _parts(thing: Any, package: str) -> list[Any]:
    """Return the members of a class, or what a function takes from outside itself."""
    if inspect.isclass(thing):
        if issubclass(thing, AlgorithmSettings):  # the run's config has their values
            return []
        members = vars(thing).items()
        return [*thing.__bases__, *(one for name, one in members if callable(one) or name[:2] != "__")]
    names = [name for code in _codes(thing.__code__) for name in code.co_names]
    steps = (step for code in _codes(thing.__code__) for step in dis.get_instructions(code))
    named = [thing.__globals__.get(step.argval) for step in steps if step.opname == "LOAD_GLOBAL"]
    modules = [one for one in named if inspect.ismodule(one) and _is_users(one, package)]
    in_modules = [vars(module).get(name) for module in modules for name in names]
    return [*named, *in_modules, thing.__defaults__, thing.__kwdefaults__]


def _codes(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _codes(inner)


def _bytecode(outer: types.CodeType) -> Iterator[str]:
    for code in _codes(outer):
        constants = [one for one in code.co_consts if not inspect.iscode(one)]
        ordered = [sorted(map(repr, one)) if isinstance(one, frozenset) else one for one in constants]
        yield repr((code.co_code, code.co_names, ordered))
