"""Versioned JSON files, checked by pydantic."""

import functools
import json
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator, ValidationError

from hearts_agents.names import parse_bot
from hearts_env import FileError, Rules
from hearts_env.checks import short_repr
from hearts_env.files import read_text, write_atomically
from hearts_game.storage.bot_names import stored_name

MAX_BYTES = 32 * 1024 * 1024
MAX_BOT_NAME = 4096


class NewerFileError(FileError):
    """A file in a format that only a later release knows."""


def _rules(value: object) -> Rules:
    if not isinstance(value, Rules | dict):  # text could name another file
        raise ValueError("the rules must be a table of options")
    if isinstance(value, dict) and all(isinstance(option, str | int) for option in value.values()):
        return _known_rules(**value)
    return Rules.of(value)


@functools.lru_cache(maxsize=256, typed=True)  # the statistics repeat a few sets of rules many times
def _known_rules(**options: str | int) -> Rules:
    return Rules.of(options)


def _bot_name(value: object) -> str:
    """Check a name by hand, since pydantic refuses the text of a file name that is not UTF-8."""
    if not isinstance(value, str) or not 0 < len(value.strip()) <= MAX_BOT_NAME or "\0" in value:
        raise ValueError(f"a bot's name must be text of 1 to {MAX_BOT_NAME:,} characters")
    return parse_bot(value).current


StoredRules = Annotated[Rules, PlainValidator(_rules), PlainSerializer(Rules.to_dict)]
BotName = Annotated[str, PlainValidator(_bot_name), PlainSerializer(stored_name)]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True, defer_build=True)


class Document(Model):
    """Each version so far only adds fields, so an older file is read with their defaults."""

    VERSION: ClassVar[int]

    @classmethod
    def read(cls, path: Path) -> Self:
        text = read_text(path, MAX_BYTES)
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise FileError(f"{path} is damaged: it is not valid JSON ({error})") from None
        if not isinstance(fields, dict) or "version" not in fields:
            raise FileError(f"{path} is damaged: it has no version")
        version = fields.pop("version")
        if not isinstance(version, int | float) or not version >= 1:
            raise FileError(f"{path} is damaged: its version is {short_repr(version)}")
        if version > cls.VERSION:
            raise NewerFileError(
                f"{path} comes from a newer release of hearts-env (format {short_repr(version)})"
            )
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            first = error.errors()[0]
            place, fault = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
            raise FileError(f"{path} is damaged at {short_repr(place)}: {fault}") from None

    def write(self, path: Path) -> None:
        fields: dict[str, Any] = {"version": self.VERSION} | self.model_dump()
        text = json.dumps(fields, indent=1) + "\n"  # in ASCII, whose escapes can spell any file name
        if len(text) > MAX_BYTES:
            raise FileError(f"cannot write {path}: it would pass the limit of {MAX_BYTES:,} bytes")
        write_atomically(path, text)
