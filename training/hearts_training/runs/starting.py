"""The checkpoint that a new run starts from: blank, or with the weights of an earlier policy."""

import sys
from typing import Any

import loky
import torch.distributed as dist
from torch import Tensor

from hearts_agents.arena.entrant import Entrant
from hearts_agents.names import parse_bot
from hearts_agents.networks.onnx_model import logits_per_score
from hearts_agents.registry import LEVELS
from hearts_env import HeartsError
from hearts_env.checks import short_repr, suggestion
from hearts_env.files import user_path
from hearts_training.config.loading import load_config
from hearts_training.config.recipe import size_for, with_recipe
from hearts_training.config.schema import Config, NetworkConfig
from hearts_training.distributed.hardware import uses_cuda
from hearts_training.distributed.process_group import torchrun_group
from hearts_training.experience.users_payoff import UsersPayoff, baseline_hands
from hearts_training.models.more_inputs import with_more_inputs
from hearts_training.runs.algorithms import algorithm_class, settings_of, with_settings
from hearts_training.runs.checkpoint import Checkpoint, Progress
from hearts_training.runs.code_digest import code_digest
from hearts_training.runs.commit import code_commit
from hearts_training.runs.export import read_exported
from hearts_training.runs.folder import RunFolder
from hearts_training.runs.going_on import suited_to_start
from hearts_training.runs.trust import is_shipped_network, was_started_by_user


def first_checkpoint(config: Config) -> Checkpoint:
    processes = group.size if (group := torchrun_group()) else _processes(config)
    config = with_recipe(config, size_for(config, processes * config.train.threads))
    settings, algorithm = settings_of(config), algorithm_class(config)
    progress = Progress(commit=code_commit(), critic_is_blank=False, algorithm_code=code_digest(algorithm))
    config, tensors = suited_to_payoff(config)
    if config.train.start_from:
        earlier = _usable_part(earlier_policy(config.train.start_from, config.network), config)
        progress.blank = None
        settings, kept = suited_to_start(settings, config.train, earlier), earlier.config.network
        if (network := _enlarged(kept, config)) == kept:
            tensors |= earlier.tensors
        else:
            tensors |= with_more_inputs(earlier.tensors, network)
        scale = logits_per_score(earlier.progress.value_unit) / logits_per_score(algorithm.value_unit)
        config = config.model_copy(update={"network": network})
        config = config.changed("network", score_scale=network.score_scale * scale)
    return Checkpoint(resolved(with_settings(config, settings)), progress, tensors)


def suited_to_payoff(config: Config) -> tuple[Config, dict[str, Tensor]]:
    """Fit a payoff of the user's, and if it tells cards apart let the learner do so too."""
    if not config.train.has_users_payoff:
        return config, {}
    payoff, rows = UsersPayoff(config.train.payoff), baseline_hands(config)
    payoff.fit(rows, config)
    if payoff.tells_cards_apart(rows):
        config = config.changed("train", merge_equivalent_cards=False)
        if not config.network.factory and "card_identity" not in config.network.model_fields_set:
            config = config.changed("network", card_identity=True)
    return config, payoff.state_dict(prefix="payoff/")


def earlier_policy(source: str, wanted: NetworkConfig) -> Checkpoint:
    """Read what `train.start_from` names, with a network whose code, if it has any, may be run."""
    folder = RunFolder(user_path(source))
    is_folder = not parse_bot(source).release and folder.path.is_dir()
    if is_folder and folder.checkpoint_path.exists():
        earlier = Checkpoint.of(folder)
    elif exported := parse_bot(source).policy_file():
        earlier = read_exported(exported)
    else:
        levels = suggestion(source, (level for level in LEVELS if parse_bot(level).policy_file()))
        raise HeartsError(
            f"train.start_from {short_repr(source)} is not a run folder, .onnx file or level; {levels}"
        )
    network = earlier.config.network
    if wanted.factory and not network.factory:
        raise HeartsError(
            f"train.start_from {short_repr(source)} is a stock network, which network.factory cannot use"
        )
    if network.factory and not wanted.factory and not is_shipped_network(network.factory):
        if not (is_folder and was_started_by_user(folder)):
            raise HeartsError(
                f"{source} holds a network that was built by {short_repr(network.factory)}. That is code, "
                "which only you can ask for, so name the network yourself in network.factory"
            )
        wanted = load_config(folder.config_path).network  # which says where the code is now
    config = earlier.config
    if wanted.factory:
        config = config.changed("network", factory=wanted.factory, options=wanted.options)
    return Checkpoint(config, earlier.progress, earlier.tensors)


def resolved(config: Config) -> Config:
    """Settle the number of processes, and fail now on a device or bot that would fail later."""
    for bot in (*config.opponents.bots, *config.eval.bots):
        Entrant(bot).close()
    return config.changed("train", processes=_processes(config))


def _processes(config: Config) -> int:
    train = config.train
    code = config.network.factory, train.payoff, train.algorithm
    in_script = any(spec.startswith("__main__:") for spec in code)
    if in_script and train.processes > 1:
        raise HeartsError(
            "other processes cannot import __main__; move the code to a file, or set train.processes=1"
        )
    alone = uses_cuda(train) or in_script or sys.platform == "win32" or not dist.is_available()
    return train.processes or (1 if alone or loky.cpu_count() < 2 * train.threads else 2)


def _usable_part(earlier: Checkpoint, config: Config) -> Checkpoint:
    """Take the policy and, from a run of the same algorithm, its other modules and the optimiser's state."""
    was, now = earlier.config.train, config.train
    tensors = {f"policy/{name}": tensor for name, tensor in earlier.policy().items()}
    if was.algorithm == now.algorithm:
        unused = ["policy/", "pool/", "games/", "payoff/"]
        if was.optimiser != now.optimiser or earlier.progress.exported != "policy":
            unused.append("optimiser/")
        tensors |= earlier.without(*unused).tensors
    return Checkpoint(earlier.config, earlier.progress, tensors)


def _enlarged(network: NetworkConfig, config: Config) -> NetworkConfig:
    """Give a stock network any inputs that the config adds."""
    if network.factory:
        return network
    keys = ["card_identity"]
    if network.memory and not network.card_identity:  # new columns can only go at the end
        keys.append("encoding")
    larger: dict[str, Any] = {key: max(getattr(network, key), getattr(config.network, key)) for key in keys}
    return network.model_copy(update=larger)
