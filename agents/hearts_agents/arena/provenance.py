"""What a bot is made from: the hashes of its files, and the rules that its networks were trained on."""

import collections
import hashlib
import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from hearts_agents.bots.process import split_command
from hearts_agents.bots.program import ProgramBot
from hearts_agents.expert_folder import Manifest
from hearts_agents.names import BotSpec
from hearts_agents.networks.onnx_model import OnnxFile
from hearts_env import Rules
from hearts_env.files import user_path

_MOST_PARTS = 100  # of one container; a longer one holds data, not networks
_CODE_OR_WEIGHTS = re.compile(r"\.(py|[cm]?js|ts|jar|dll|wasm|sh|rb|lua|jl|R|onnx|pth?|safetensors|npz|bin)$")


def _files_in(bot: object, depth: int = 5) -> Iterator[OnnxFile | Manifest]:
    """Yield the files that a bot has loaded. Those bytes are what plays, whatever becomes of the files."""
    if isinstance(bot, OnnxFile | Manifest):
        yield bot
    elif depth:
        parts = bot.values() if isinstance(bot, dict) else bot if isinstance(bot, list | tuple) else None
        for part in list(getattr(bot, "__dict__", {}).values() if parts is None else parts)[:_MOST_PARTS]:
            if isinstance(part, dict | list | tuple) or type(part).__module__.startswith("hearts_agents."):
                yield from _files_in(part, depth - 1)


def network_hashes(bot: object) -> dict[str, str]:
    """Files that share a name, such as two runs' `latest.onnx`, are numbered."""
    hashes, seen = {}, collections.Counter[str]()
    for name, digest in dict.fromkeys(file.file_hash() for file in _files_in(bot)):
        seen[name] += 1
        hashes[f"{name} #{seen[name]}" if seen[name] > 1 else name] = digest
    return hashes


def code_hashes(spec: BotSpec, bot: object) -> dict[str, str]:
    if isinstance(bot, ProgramBot):
        return program_hashes(bot)
    if spec.kind == "python file":
        return _file_hashes([user_path(spec.source)])
    return module_hash(spec.source) if spec.kind == "module" else {}


def module_hash(name: str) -> dict[str, str]:
    return _file_hashes([Path(file)] if (file := getattr(sys.modules.get(name), "__file__", None)) else [])


def program_hashes(bot: ProgramBot) -> dict[str, str]:
    """Hash the program, with its scripts and weights. Any other argument may name a secret, or a log."""
    program, *arguments = (word.rpartition("=")[2].strip('"') for word in split_command(bot.process.command))
    return _file_hashes(list(map(user_path, [program, *filter(_CODE_OR_WEIGHTS.search, arguments)])))


def _file_hashes(paths: Sequence[Path]) -> dict[str, str]:
    hashes = {}
    for path in paths:
        if os.path.isfile(path) and os.access(path, os.R_OK):  # noqa: PTH113
            with path.open("rb") as file:
                hashes[path.name] = hashlib.file_digest(file, "sha256").hexdigest()
    return hashes


def untrained_rules(bot: object, rules: Rules) -> tuple[str, ...]:
    """List the options of `rules`, as `key=value`, that some network of the bot did not meet in training."""
    networks = (file for file in _files_in(bot) if isinstance(file, OnnxFile))
    unmet = {key for network in networks for key in _unmet(network.metadata, rules)}
    return tuple(f"{key}={str(value).lower()}" for key, value in rules.to_dict().items() if key in unmet)


def _unmet(metadata: dict[str, str], rules: Rules) -> list[str]:
    try:
        own = Rules(**json.loads(metadata["rules"]))
        config = json.loads(metadata["config"])
        if config.get("train", {}).get("algorithm") == "clone":  # it met whatever rules its records had
            return []
        mixed = config.get("mix", {}).get("other_rules", 0) > 0
    except (KeyError, ValueError, TypeError, AttributeError, RecursionError):  # trained elsewhere
        return []
    fixed = ["target"] if mixed else rules.to_dict()  # a mix varies every other option
    return [key for key in fixed if getattr(own, key) != getattr(rules, key)]
