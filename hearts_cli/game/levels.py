"""The names of opponents. Nothing here loads one, so the home screen does not wait for the bots."""

from collections.abc import Sequence
from pathlib import PurePath

from hearts_env.files import user_path

LEVELS = ("easy", "normal", "hard", "expert")


def is_policy_file(bot: str) -> bool:
    return bot.lower().endswith(".onnx")


def runs_code(bot: str) -> bool:
    """Say whether loading the bot would run somebody's Python."""
    return ":" in bot and not is_policy_file(bot)


def canonical_name(bot: str) -> str:
    """Spell a bot so that it means the same from any working folder."""
    bot = bot.strip()
    source, _, factory = bot.rpartition(":")
    if is_policy_file(bot):
        return str(user_path(bot).absolute())
    if source.lower().endswith(".py"):
        return f"{user_path(source).absolute()}:{factory}"
    return bot if runs_code(bot) else bot.lower()


def bot_title(bot: str) -> str:
    return PurePath(bot).name if is_policy_file(bot) or runs_code(bot) else bot.capitalize()


def level_title(opponents: Sequence[str]) -> str:
    """Name a table's level: "Hard", or "Easy/Hard" where the seats differ."""
    return "/".join(dict.fromkeys(map(bot_title, sorted(opponents, key=level_order))))


def level_order(bot: str) -> tuple[int, str]:
    return (LEVELS.index(bot) if bot in LEVELS else len(LEVELS)), bot
