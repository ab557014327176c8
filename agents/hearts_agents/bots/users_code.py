"""Imports what a user names as `file.py:name` or `package.module:name`."""

import dataclasses
import hashlib
import importlib
import importlib.util
import operator
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from hearts_env.files import user_path


def names_python(spec: str) -> bool:
    """Say whether `spec` has one of those forms. A colon may also be a path's."""
    source, colon, attribute = spec.strip().lower().rpartition(":")
    if not colon or attribute.endswith((".onnx", ".py")) or _has_separator(attribute):
        return False
    return source.endswith(".py") or not _has_separator(source)


def _has_separator(text: str) -> bool:
    return "/" in text or "\\" in text


def import_named(spec: str) -> Any:
    """Return the object that `spec` names. The user's code may raise anything."""
    source, _, attribute = spec.rpartition(":")
    return operator.attrgetter(attribute)(_import(source))


@dataclasses.dataclass(frozen=True)
class PinnedFactory:
    """A factory in a file as it once read. The file may have changed since, or be on another machine."""

    path: Path
    text: bytes
    name: str

    def __call__(self) -> Any:
        return operator.attrgetter(self.name)(_import_file(self.path, self.text))()

    def __repr__(self) -> str:
        return f"{self.path.name}:{self.name}"


def _import(source: str) -> ModuleType:
    if source.lower().endswith(".py"):
        path = user_path(source).resolve(strict=True)
        return _import_file(path, path.read_bytes())
    _allow_imports_from(Path.cwd())  # as `python -m` would; an installed command does not
    return importlib.import_module(source)


def _import_file(path: Path, text: bytes) -> ModuleType:
    name = "_users_bot_" + hashlib.sha256(bytes(path) + text).hexdigest()[:12]
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, path)
        if spec is None or spec.loader is None:
            raise ImportError(f"{path} is not a Python file")
        _allow_imports_from(path.parent)
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            exec(compile(text, path, "exec", dont_inherit=True), vars(sys.modules[name]))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _allow_imports_from(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
