"""The names of opponents, as they are stored."""

import functools
import hashlib
import re
from pathlib import PurePath

from hearts_agents.names import parse_bot
from hearts_env.files import user_path

PERSON = "person"  # in place of a bot's name


def canonical_name(bot: str) -> str:
    """Spell a bot so that it means the same from any working folder."""
    spec = parse_bot(bot)
    if spec.prefix:
        return spec.prefix + canonical_name(spec.text)
    if spec.policy:
        return f"{spec.source}@{canonical_name(spec.policy.name)}"
    if spec.kind == "policy file" or spec.is_folder:
        return str(spec.path.absolute())
    if spec.kind == "python file":
        return f"{user_path(spec.source).absolute()}:{spec.factory}"
    return spec.text if spec.runs_code else spec.text.lower()


@functools.cache
def stored_name(bot: str) -> str:
    """Leave out a program's command, which may hold a key. A slow digest tells one from another."""
    spec = parse_bot(bot)
    if spec.kind != "program" or re.fullmatch(r"exec:\S* #[0-9a-f]{8}", bot):
        return bot
    program = next((word for word in spec.source.split() if "=" not in word), "")
    name = PurePath(program.strip("'\"")).name[:40]
    return f"exec:{name} #{hashlib.pbkdf2_hmac('sha256', ascii(bot).encode(), b'hearts', 100_000, 4).hex()}"
