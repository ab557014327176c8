"""The files that a match reads, which none of its outputs may replace."""

import os
from collections.abc import Iterable
from pathlib import Path

from hearts_agents import expert_folder
from hearts_agents.bots.process import split_command
from hearts_agents.names import LATEST_POLICY, BotSpec, parse_bot
from hearts_env.files import check_output, user_path


def input_files(bots: Iterable[object], *paths: object) -> list[Path]:
    """Return the files that exist among those which the bots' names, and further paths, may stand for."""
    names = [str(path).strip() for path in paths if isinstance(path, str | Path)]
    names += [name for bot in bots if isinstance(bot, str | Path) for name in _named_in(parse_bot(bot))]
    return [path for path in map(user_path, names) if os.path.isfile(path)]  # noqa: PTH113


def check_record(record: str | Path | None, bots: Iterable[object], *paths: object) -> None:
    if record is not None:
        check_output(user_path(record), input_files(bots, *paths))


def _named_in(spec: BotSpec) -> list[str]:
    if spec.kind == "program":
        words = split_command(spec.source)
        return [name.strip('"') for word in words for name in (word, word.partition("=")[2])]
    bot = spec.policy or spec
    return [bot.source, *(f"{bot.text}/{name}" for name in (LATEST_POLICY, *expert_folder.FILES))]
