"""Whose code a run folder may run. A folder that somebody sent is data.

A run that the user starts is signed with a key of theirs. The signature covers the folder's place, so a
copy of it in any other folder proves nothing.
"""

import contextlib
import hmac
import os
import secrets
from collections.abc import Iterable
from pathlib import Path

import filelock

from hearts_agents.names import parse_bot
from hearts_env import FileError
from hearts_env.files import read_bytes, write_atomically
from hearts_env.home import home_folder
from hearts_training.config.loading import load_config, shipped_configs
from hearts_training.config.schema import Config
from hearts_training.runs.folder import RunFolder


def code_in(config: Config) -> set[str]:
    """Return the Python and the programs that a run would start, other than the shipped networks."""
    train, bots = config.train, [*config.opponents.bots, *config.eval.bots]
    names = {config.network.factory, train.payoff, train.algorithm, *bots}
    return {name for name in names if parse_bot(name).runs_code and not is_shipped_network(name)}


def is_shipped_network(factory: str) -> bool:
    return any(factory == load_config(path).network.factory for path in shipped_configs().values())


def refuse_links(folder: RunFolder, written: Iterable[Path]) -> None:
    """Writing follows links, with which a sender could have any file of the user's replaced."""
    for path in written:
        if not path.resolve().is_relative_to(folder.path.resolve()) and not was_started_by_user(folder):
            raise FileError(f"{path} is a link that leads out of a run which you did not start; remove it")


def sign(folder: RunFolder) -> None:
    with contextlib.suppress(OSError, FileError):  # a job with no home folder names its code to resume
        write_atomically(folder.signature_path, _signature(folder))


def was_started_by_user(folder: RunFolder) -> bool:
    """Say whether the folder's config.toml is the user's own. A checkpoint's header never is."""
    try:
        return folder.config_path.exists() and read_bytes(folder.signature_path, 64) == _signature(folder)
    except (OSError, FileError):
        return False


def _signature(folder: RunFolder) -> bytes:
    key = home_folder() / "training.key"
    key.parent.mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(key.with_suffix(".lock")):
        key.touch(mode=0o600)
        if not key.stat().st_size:
            write_atomically(key, secrets.token_bytes(32))
        return hmac.digest(key.read_bytes(), os.fsencode(folder.path.resolve()), "sha256")
