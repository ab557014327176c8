"""Names of bots for files that may be shared: without secrets or absolute paths, yet still distinct."""

import functools
import hashlib
import os
import shlex
from pathlib import Path

from hearts_agents.bots.process import split_command
from hearts_agents.bots.program import PROGRAM_PREFIX
from hearts_agents.names import BotSpec, parse_bot
from hearts_env.files import user_path


def public_name(bot: str) -> str:
    """Return a bot's name as it was typed or, where some must be left out, the rest and a tag for the whole.

    >>> public_name("runs/a"), public_name("exec:bot --key hunter2")
    ('runs/a', 'exec:bot [4be465]')
    """
    spec = parse_bot(bot)
    if spec.prefix:
        return spec.prefix + public_name(spec.text)
    if spec.kind == "program":
        return _program(spec)
    if spec.policy:
        return f"{spec.source}@{public_name(spec.policy.name)}"
    if spec.kind == "built-in":
        return spec.text
    factory = f":{spec.factory}" if spec.runs_code else ""
    if nearby := _nearby(spec.source):
        return nearby + factory
    return f"{Path(spec.source).name}{factory} [{_tag(spec.text)}]"


def _program(spec: BotSpec) -> str:
    """Any argument may be a secret, so keep only the program and those that name files."""
    program, *arguments = words = [word.strip('"') for word in split_command(spec.source)]
    files = [word for word in arguments if os.path.isfile(user_path(word))]  # noqa: PTH113
    kept = [_nearby(word) or Path(word).name for word in (program, *files)]
    return spec.text if kept == words else f"{PROGRAM_PREFIX}{' '.join(kept)} [{_tag(shlex.join(words))}]"


def _nearby(name: str) -> str | None:
    """Spell a path without its root, or return None if it lies outside the working folder."""
    if not (path := Path(name)).anchor:
        return name
    here = Path.cwd()
    shows_user = here in user_path("~").parents  # as a path from /home does
    if shows_user or not path.is_relative_to(here):
        return None
    relative = path.relative_to(here).as_posix()
    return f"./{relative}" if parse_bot(relative).kind == "built-in" else relative


@functools.cache
def _tag(text: str) -> str:
    """Hash slowly and keep little, so that the tag is of little use for guessing a secret."""
    return hashlib.pbkdf2_hmac("sha256", os.fsencode(text), b"hearts-env", 100_000, dklen=3).hex()
