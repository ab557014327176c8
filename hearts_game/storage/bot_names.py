"""The names of opponents, as they are stored."""

import functools
import hashlib
import re
from pathlib import PurePath

from hearts_agents.bots.users_code import names_code, names_policy_file, names_program
from hearts_agents.loading import names_folder
from hearts_agents.registry import split_search
from hearts_env.files import user_path

PERSON = "person"  # in place of a bot's name


def canonical_name(bot: str) -> str:
    """Spell a bot so that it means the same from any working folder."""
    if names_program(bot):
        return bot.strip()
    bot, policy = split_search(bot.strip())
    if policy is not None:
        return f"{bot}@{canonical_name(policy)}"
    source, _, factory = bot.rpartition(":")
    if names_policy_file(bot) or names_folder(bot):
        return str(user_path(bot).absolute())
    if source.lower().endswith(".py"):
        return f"{user_path(source).absolute()}:{factory}"
    return bot if names_code(bot) else bot.lower()


@functools.cache
def stored_name(bot: str) -> str:
    """Leave out a program's command, which may hold a key. A slow digest tells one from another."""
    if not names_program(bot) or re.fullmatch(r"exec:\S* #[0-9a-f]{8}", bot):
        return bot
    program = next((word for word in bot.partition(":")[2].split() if "=" not in word), "")
    name = PurePath(program.strip("'\"")).name[:40]
    return f"exec:{name} #{hashlib.pbkdf2_hmac('sha256', ascii(bot).encode(), b'hearts', 100_000, 4).hex()}"
