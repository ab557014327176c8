"""The names of opponents."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import PurePath

from hearts_agents.bots.users_code import names_code, names_policy_file, names_program
from hearts_agents.loading import names_folder
from hearts_agents.registry import LEVELS, split_search
from hearts_env.files import user_path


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


def stored_name(bot: str) -> str:
    """Leave out a program's command, which may hold a key. A digest still tells one from another."""
    if not names_program(bot) or re.fullmatch(r"exec:\S* #[0-9a-f]{8}", bot):
        return bot
    program = next((word for word in bot.partition(":")[2].split() if "=" not in word), "")
    name = PurePath(program.strip("'\"")).name[:40]
    return f"exec:{name} #{hashlib.sha256(ascii(bot).encode()).hexdigest()[:8]}"


def bot_title(bot: str) -> str:
    if names_program(bot):
        return " ".join(PurePath(word.strip("'\"")).name for word in bot.partition(":")[2].split())
    search, policy = split_search(bot)
    if policy is not None:
        return f"{search.capitalize()}@{bot_title(policy)}"
    is_path = names_policy_file(bot) or names_code(bot) or PurePath(bot).is_absolute()
    return PurePath(bot).name if is_path else bot.capitalize()


def level_title(opponents: Sequence[str]) -> str:
    """Name a table's level: "Hard", or "Easy/Hard" where the seats differ."""
    return "/".join(dict.fromkeys(map(bot_title, sorted(opponents, key=level_order))))


def level_order(bot: str) -> tuple[int, str]:
    return (list(LEVELS).index(bot) if bot in LEVELS else len(LEVELS)), bot
