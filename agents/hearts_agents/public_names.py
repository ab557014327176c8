"""Names of bots for files that may be shared: without secrets or absolute paths, yet still distinct."""

import hashlib
import os
import shlex
from pathlib import Path

from hearts_agents.bots.process import split_command
from hearts_agents.bots.users_code import PROGRAM_PREFIX, names_code, names_program
from hearts_agents.registry import NAMES, split_search
from hearts_env.files import user_path


def public_name(bot: str) -> str:
    """Return a bot's name as it was typed or, where some must be left out, the rest and a tag for the whole.

    >>> public_name("runs/a"), public_name("exec:bot --key hunter2")
    ('runs/a', 'exec:bot [4be465]')
    """
    bot = bot.strip()
    if names_program(bot):
        return _program(bot)
    search, policy = split_search(bot)
    if policy is not None:
        return f"{search}@{public_name(policy)}"
    source, colon, factory = bot.rpartition(":") if names_code(bot) else (bot, "", "")
    if nearby := _nearby(source):
        return nearby + colon + factory
    return f"{Path(source).name}{colon}{factory} [{_tag(bot)}]"


def _program(bot: str) -> str:
    """Any argument may be a secret, so keep only the program and those that name files."""
    program, *arguments = words = [word.strip('"') for word in split_command(bot[len(PROGRAM_PREFIX) :])]
    files = [word for word in arguments if os.path.isfile(user_path(word))]  # noqa: PTH113
    kept = [_nearby(word) or Path(word).name for word in (program, *files)]
    return bot if kept == words else f"{PROGRAM_PREFIX}{' '.join(kept)} [{_tag(shlex.join(words))}]"


def _nearby(name: str) -> str | None:
    """Spell a path without its root, or return None if it lies outside the working folder."""
    if not (path := Path(name)).anchor:
        return name
    here = Path.cwd()
    shows_user = here in user_path("~").parents  # as a path from /home does
    if shows_user or not path.is_relative_to(here):
        return None
    relative = path.relative_to(here).as_posix()
    return f"./{relative}" if relative.lower() in NAMES else relative


def _tag(text: str) -> str:
    """Hash slowly and keep little, so that the tag is of little use for guessing a secret."""
    return hashlib.pbkdf2_hmac("sha256", os.fsencode(text), b"hearts-env", 100_000, dklen=3).hex()
