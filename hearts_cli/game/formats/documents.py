"""Versioned JSON files, checked by pydantic."""

import json
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, PlainValidator, ValidationError

from hearts_env import FileError, Rules
from hearts_env.checks import short_repr
from hearts_env.files import read_text, write_atomically

VERSION = 1
MAX_BYTES = 32 * 1024 * 1024


class NewerFileError(FileError):
    """A file in a format that only a later release knows."""


def _rules(value: object) -> Rules:
    if not isinstance(value, Rules | dict):  # text could name another file
        raise ValueError("the rules must be a table of options")
    return Rules.of(value)


StoredRules = Annotated[Rules, PlainValidator(_rules), PlainSerializer(Rules.to_dict)]
BotName = Annotated[str, Field(min_length=1, max_length=4096, pattern=r"^[^\x00]*$")]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True, defer_build=True)


class Document(Model):
    version: Literal[1] = 1

    @classmethod
    def read(cls, path: Path) -> Self:
        text = read_text(path, MAX_BYTES)
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise FileError(f"{path} is damaged: it is not valid JSON ({error})") from None
        if not isinstance(fields, dict) or "version" not in fields:
            raise FileError(f"{path} is damaged: it has no version")
        if isinstance(fields["version"], int) and fields["version"] > VERSION:
            raise NewerFileError(
                f"{path} comes from a newer release of hearts-env (format {short_repr(fields['version'])})"
            )
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            first = error.errors()[0]
            place, fault = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
            raise FileError(f"{path} is damaged at {short_repr(place)}: {fault}") from None

    def write(self, path: Path) -> None:
        write_atomically(path, self.model_dump_json(indent=1) + "\n")
