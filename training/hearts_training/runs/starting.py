"""The checkpoint that a run starts from: blank, borrowed from other weights, or its own last."""

import dataclasses
import importlib.metadata
import json
import subprocess
import sys
from pathlib import Path

import torch.distributed as dist
from torch import Tensor

from hearts_agents.arena.cores import usable_cores
from hearts_agents.arena.entrant import Entrant
from hearts_agents.bots.users_code import names_policy_file
from hearts_agents.loading import policy_path
from hearts_agents.registry import LEVELS, RELEASES
from hearts_env import HeartsError
from hearts_env.checks import short_repr, suggestion
from hearts_env.files import user_path
from hearts_training.config.loading import Overrides, check_config, load_config
from hearts_training.config.schema import Config, NetworkConfig, OpponentsConfig
from hearts_training.distributed.hardware import uses_cuda
from hearts_training.models.critic import VALUE_UNIT
from hearts_training.models.growing import SIZES, grown
from hearts_training.runs.checkpoint import Checkpoint, Progress
from hearts_training.runs.export import read_exported
from hearts_training.runs.folder import RunFolder

_SCORE_LAYER = "policy/score_card.weight"


def first_checkpoint(config: Config) -> Checkpoint:
    progress = Progress(commit=_code_commit(), critic_is_blank=False)
    if not config.train.start_from:
        return Checkpoint(_resolved(config), progress, {})
    earlier = _earlier_weights(config).without("pool/", "start/", "games/")
    was, now = earlier.config.train, config.train
    # A user's network may now freeze other parameters than the optimiser's state is for.
    if (was.algorithm, was.optimiser) != (now.algorithm, now.optimiser) or earlier.config.network.factory:
        earlier = earlier.without("optimiser/")
    if was.algorithm == "dmc" != now.algorithm and not earlier.config.network.factory:
        # As logits its values would be nearly uniform. PPO's entropy bonus is a temperature in points.
        sharpened = earlier.tensors[_SCORE_LAYER] * VALUE_UNIT / max(config.ppo.entropy_start, 0.05)
        earlier = dataclasses.replace(earlier, tensors={**earlier.tensors, _SCORE_LAYER: sharpened})
    if config.train.algorithm != "ppo":
        earlier = earlier.without("critic/")
    progress.critic_is_blank = not earlier.part("critic/")
    inherited, tensors = _inherited(earlier.config.network, config.network), earlier.tensors
    if (network := _enlarged(inherited, config)) != inherited:
        tensors = grown(tensors, inherited, network, config.train.seed)
    return Checkpoint(_resolved(config.model_copy(update={"network": network})), progress, tensors)


def _enlarged(network: NetworkConfig, config: Config) -> NetworkConfig:
    """Give a stock network the config's encoding if that is newer, and its larger sizes if it is to grow."""
    if network.factory:
        return network
    keys = (*SIZES * config.train.grow, *("encoding",) * network.memory)
    return network.model_copy(
        update={key: max(getattr(network, key), getattr(config.network, key)) for key in keys}
    )


def _earlier_weights(config: Config) -> Checkpoint:
    source, folder = config.train.start_from, RunFolder(user_path(config.train.start_from))
    if source.lower() not in RELEASES and folder.path.is_dir():
        earlier = Checkpoint.of(folder)
    elif exported := policy_path(source):
        earlier = read_exported(exported)
        if (factory := earlier.config.network.factory) and not config.network.factory:
            raise HeartsError(
                f"{exported} holds a network that was built by {short_repr(factory)}. An ONNX file never "
                "has code imported, so name the network yourself in network.factory"
            )
    else:
        levels = suggestion(source, filter(policy_path, LEVELS))
        raise HeartsError(
            f"train.start_from {short_repr(source)} is not a run folder, .onnx file or level; {levels}"
        )
    if config.network.factory and not earlier.config.network.factory:
        raise HeartsError(
            f"train.start_from {short_repr(source)} is a stock network, which network.factory cannot use"
        )
    return earlier


def _inherited(earlier: NetworkConfig, wanted: NetworkConfig) -> NetworkConfig:
    """Return the network that the earlier weights fit. A factory named now stands, with its options."""
    if not wanted.factory:
        return earlier
    return earlier.model_copy(update={"factory": wanted.factory, "options": wanted.options})


def resumed_checkpoint(folder: RunFolder, overrides: Overrides) -> Checkpoint:
    """Return the last checkpoint, under the folder's config file with any edits made to it."""
    if not folder.checkpoint_path.exists():
        return first_checkpoint(load_config(folder.config_path, overrides))
    last = Checkpoint.of(folder)
    if folder.config_path.exists():
        config = load_config(folder.config_path, overrides)
    else:
        config = check_config(last.config.model_dump(), overrides, str(folder.checkpoint_path))
    if config.train.start_from:  # the command that began the run may set sizes, which were replaced then too
        config = config.model_copy(update={"network": _inherited(last.config.network, config.network)})
    _refuse_changes(last.config, config)
    progress = last.progress.model_copy(update={"critic_is_blank": _critic_is_still_blank(last)})
    tensors = {**last.without("pool/").tensors, **_resized_pool(last, config.opponents)}
    return Checkpoint(_resolved(config), progress, tensors)


def _refuse_changes(old: Config, new: Config) -> None:
    moved = {"factory": old.network.factory} if new.network.factory else {}  # its file may have a new place
    if new.network.model_copy(update=moved) != old.network or bool(new.network.factory) != bool(
        old.network.factory
    ):
        raise HeartsError("a resumed run cannot change its [network]")
    for key in ("algorithm", "optimiser"):
        if getattr(new.train, key) != getattr(old.train, key):
            raise HeartsError(f"a resumed run cannot change train.{key}; begin another with train.start_from")


def _critic_is_still_blank(last: Checkpoint) -> bool:
    """Judge by the length that the run had, so that a longer one does not freeze the policy again."""
    blank, source = last.progress.critic_is_blank, last.config.train.start_from
    if blank is None:
        blank = source.lower() in RELEASES or names_policy_file(source)
    return blank and last.progress.share_of(last.config) < last.config.ppo.critic_warmup


def _resized_pool(last: Checkpoint, opponents: OpponentsConfig) -> dict[str, Tensor]:
    """Fill any new places in the pool with the past selves that there are."""
    return {
        f"pool/{place}.{name}": tensor
        for place in range(opponents.pool_size if opponents.pool else 0)
        for name, tensor in last.part(f"pool/{place % last.config.opponents.pool_size}.").items()
    }


def _resolved(config: Config) -> Config:
    """Settle the number of processes, and fail now on a device or bot that would fail later."""
    for bot in (*config.opponents.bots, *config.eval.bots):
        Entrant(bot).close()
    train = config.train
    in_script = any(spec.startswith("__main__:") for spec in (config.network.factory, train.payoff))
    if in_script and train.processes > 1:
        raise HeartsError(
            "other processes cannot import __main__; move the code to a file, or set train.processes=1"
        )
    alone = uses_cuda(train) or in_script or sys.platform == "win32" or not dist.is_available()
    processes = train.processes or (1 if alone or usable_cores() < 2 * train.threads else 2)
    return config.model_copy(update={"train": train.model_copy(update={"processes": processes})})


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
