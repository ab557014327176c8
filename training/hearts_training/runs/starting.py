"""The checkpoint that a run starts from: blank, borrowed from other weights, or its own last."""

import dataclasses
import importlib.metadata
import json
import subprocess
from collections.abc import Sequence
from pathlib import Path

import torch.distributed as dist

from hearts_agents import load
from hearts_agents.arena.cores import usable_cores
from hearts_agents.loading import policy_path
from hearts_agents.registry import LEVELS
from hearts_env import HeartsError
from hearts_env.checks import short_repr, suggestion
from hearts_env.files import read_toml, user_path
from hearts_training.config.loading import check_config, load_config
from hearts_training.config.schema import Config
from hearts_training.distributed.hardware import uses_cuda
from hearts_training.runs.checkpoint import Checkpoint, Progress
from hearts_training.runs.export import read_exported
from hearts_training.runs.folder import RunFolder


def first_checkpoint(config: Config) -> Checkpoint:
    progress = Progress(commit=_code_commit())
    if not config.train.start_from:
        return Checkpoint(_resolved(config), progress, {})
    earlier = _earlier_weights(config.train.start_from)
    config = config.model_copy(update={"network": earlier.config.network})
    tensors = {name: t for name, t in earlier.tensors.items() if not name.startswith("pool/")}
    return Checkpoint(_resolved(config), progress, tensors)


def _earlier_weights(source: str) -> Checkpoint:
    if exported := policy_path(source):
        return read_exported(exported)
    if not (path := user_path(source)).is_dir():
        levels = suggestion(source, filter(policy_path, LEVELS))
        raise HeartsError(
            f"train.start_from {short_repr(source)} is not a run folder, .onnx file or level; {levels}"
        )
    return RunFolder(path).read()


def resumed_checkpoint(folder: RunFolder, overrides: Sequence[str]) -> Checkpoint:
    """Return the last checkpoint, under the folder's config file with any edits made to it."""
    if not folder.checkpoint_path.exists():
        return first_checkpoint(load_config(folder.config_path, overrides))
    last = folder.read()
    settings = read_toml(folder.config_path) if folder.config_path.exists() else last.config.model_dump()
    config = check_config(settings, overrides, str(folder.config_path))
    if config.network != last.config.network:
        raise HeartsError("a resumed run cannot change its [network]")
    if last.part("pool/") and config.opponents.pool_size > last.config.opponents.pool_size:
        raise HeartsError("a resumed run cannot raise opponents.pool_size")
    return dataclasses.replace(last, config=_resolved(config))


def _resolved(config: Config) -> Config:
    """Settle the number of processes, and fail now on a device or bot that would fail later."""
    for bot in (*config.opponents.bots, *config.eval.bots):
        load(bot)
    alone = uses_cuda(config.train) or not dist.is_available() or usable_cores() < 2 * config.train.threads
    processes = config.train.processes or (1 if alone else 2)
    return config.model_copy(update={"train": config.train.model_copy(update={"processes": processes})})


def _code_commit() -> str:
    """Return the commit of this code, if it runs from a checkout or was installed from a git URL."""
    root = Path(__file__).parents[3]
    try:
        if (root / ".git").exists() and (root / "training/hearts_training").is_dir():
            command = [
                "git",
                "-C",
                str(root),
                "describe",
                "--always",
                "--dirty",
                "--abbrev=40",
                "--exclude=*",
            ]
            return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
        origin = importlib.metadata.distribution("hearts-env").read_text("direct_url.json") or "{}"
        return str(json.loads(origin)["vcs_info"]["commit_id"])
    except (OSError, subprocess.CalledProcessError, KeyError, importlib.metadata.PackageNotFoundError):
        return "unknown"
