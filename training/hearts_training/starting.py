"""The checkpoint that a run starts from: blank, borrowed from other weights, or its own last."""

import dataclasses
import importlib.metadata
import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

import torch.distributed as dist

from hearts_agents import load
from hearts_agents.loading import policy_path
from hearts_env import HeartsError
from hearts_training.checkpoint import Checkpoint, Tally
from hearts_training.config import Config
from hearts_training.config_file import check_config
from hearts_training.export import read_exported
from hearts_training.hardware import uses_cuda
from hearts_training.run_folder import RunFolder
from hearts_training.team import torchrun_team


def first_checkpoint(config: Config) -> Checkpoint:
    tally, source = Tally(commit=_code_commit()), config.train.start_from
    if not source:
        return Checkpoint(_resolved(config), tally, {})
    exported = policy_path(source)
    earlier = read_exported(exported) if exported else RunFolder(Path(source).expanduser()).read()
    config = config.model_copy(update={"network": earlier.config.network})
    tensors = {name: t for name, t in earlier.tensors.items() if not name.startswith("pool/")}
    return Checkpoint(_resolved(config), tally, tensors)


def resumed_checkpoint(folder: RunFolder, overrides: Sequence[str]) -> Checkpoint:
    last = folder.read()
    config = check_config(last.config.model_dump(), overrides, f"the config of {folder.path}")
    if config.network != last.config.network:
        raise HeartsError("a resumed run cannot change its [network]")
    if last.part("pool/") and config.opponents.pool_size > last.config.opponents.pool_size:
        raise HeartsError("a resumed run cannot raise opponents.pool_size")
    return dataclasses.replace(last, config=_resolved(config))


def _resolved(config: Config) -> Config:
    """Settle the number of processes, and fail now on a device or bot that would fail later."""
    for bot in (*config.opponents.bots, *config.eval.bots):
        load(bot)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    alone = uses_cuda(config.train) or not dist.is_available() or cores < 2 * config.train.threads
    team = torchrun_team()
    processes = team.size if team else config.train.processes or (1 if alone else 2)
    return config.model_copy(update={"train": config.train.model_copy(update={"processes": processes})})


def _code_commit() -> str:
    """Return the commit of this code, if it runs from a checkout or was installed from a git URL."""
    root = Path(__file__).parents[2]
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
