"""The checkpoint that a stopped run goes on from, and what may have changed since."""

from torch import Tensor

from hearts_agents.names import parse_bot
from hearts_env import FileError, HeartsError
from hearts_env.checks import short_repr
from hearts_training.config.loading import ConfigSource, Overrides, check_config, load_config, open_config
from hearts_training.config.schema import ALGORITHMS, Config, OpponentsConfig
from hearts_training.experience.users_payoff import UsersPayoff, baseline_hands
from hearts_training.runs.algorithms import algorithm_class, settings_of, with_settings
from hearts_training.runs.checkpoint import Checkpoint, copy_tensors
from hearts_training.runs.code_digest import code_digest, was_edited
from hearts_training.runs.folder import RunFolder
from hearts_training.runs.metrics import read_metrics
from hearts_training.runs.starting import first_checkpoint, resolved, suited_to_payoff
from hearts_training.runs.trust import code_in, refuse_links, was_started_by_user
from hearts_training.users_code import changed_code


def resumed_checkpoint(folder: RunFolder, passed: ConfigSource | None, overrides: Overrides) -> Checkpoint:
    """Return the last checkpoint, under the folder's config file with any edits made to it.

    `passed` is the config that the user gave, which counts only for the code that it names.
    """
    refuse_links(folder, [*folder.path.glob("*"), *folder.path.glob("snapshots/*")])
    last = Checkpoint.of(folder) if folder.checkpoint_path.exists() else None
    if last is None and (folder.policies() or any(read_metrics(folder))):
        raise FileError(
            f"the run in {folder.path} has lost its {folder.checkpoint_path.name}, so it cannot be resumed. "
            "To go on from one of its policies, name that in train.start_from, with another --out"
        )
    stored, config = (_folders_config(folder, last, changes) for changes in ((), overrides))
    if (code := code_in(stored) & code_in(config)) and not was_started_by_user(folder):
        _refuse_unless_named(code, folder, passed, overrides)
    if last is None:
        return first_checkpoint(config)
    if config.train.start_from:  # the command that began the run may set sizes, which were replaced then too
        sizes = last.config.network.model_dump(exclude={"factory", "options"})  # a header names no code
        config = config.changed("network", **sizes)
    config = config.changed("opponents", bots=[parse_bot(bot).current for bot in config.opponents.bots])
    config = config.changed("eval", bots=[parse_bot(bot).current for bot in config.eval.bots])
    config, payoff = _resumed_payoff(last, config)
    _refuse_changes(last.config, config)
    if was_edited(last.progress.algorithm_code, code_digest(algorithm_class(config))):
        raise changed_code(f"train.algorithm {config.train.algorithm!r}")
    progress = last.progress.model_copy(update={"critic_is_blank": _critic_is_still_blank(last)})
    tensors = {**last.without("pool/", "payoff/").tensors, **payoff, **_resized_pool(last, config.opponents)}
    return Checkpoint(resolved(with_settings(config, settings_of(config))), progress, tensors)


def _folders_config(folder: RunFolder, last: Checkpoint | None, overrides: Overrides) -> Config:
    if last is None or folder.config_path.exists():
        return load_config(folder.config_path, overrides)
    return check_config(last.config.model_dump(), overrides, str(folder.checkpoint_path))


def _refuse_unless_named(
    code: set[str], folder: RunFolder, passed: ConfigSource | None, overrides: Overrides
) -> None:
    if unnamed := code if passed is None else code - code_in(open_config(passed, overrides)):
        raise FileError(
            f"the run in {folder.path} would run {short_repr(min(unnamed))}, and you did not start it "
            f"here. If you trust that code, name it with --set, or give {folder.config_path} as the config"
        )


def _resumed_payoff(last: Checkpoint, config: Config) -> tuple[Config, dict[str, Tensor]]:
    """Keep what was fitted for a payoff of the user's, unless the config now asks for something else."""
    was = last.config
    if not config.train.has_users_payoff:
        return config, {}
    if config.train.payoff == was.train.payoff:
        payoff = UsersPayoff(config.train.payoff)
        if stored := last.part("payoff/"):
            copy_tensors(stored, payoff.state_dict())
            if not payoff.pays_as_remembered():
                raise changed_code(payoff.name)
        else:  # such a run has learned the payoff unscaled
            payoff.remember(baseline_hands(config))
        if (config.rules, config.mix, config.train.deal_file) == (was.rules, was.mix, was.train.deal_file):
            return config, payoff.state_dict(prefix="payoff/")
    # The network's inputs are fixed by now, so they are asked for afresh only to see whether they would do.
    network = type(config.network)(factory=config.network.factory)
    suited, tensors = suited_to_payoff(config.model_copy(update={"network": network}))
    if suited.network.card_identity and not was.network.card_identity and not was.train.has_users_payoff:
        raise HeartsError(
            f"train.payoff {config.train.payoff!r} tells apart cards that this run's network cannot; "
            "begin another run from it with train.start_from"
        )
    return suited.model_copy(update={"network": config.network}), tensors


def _refuse_changes(old: Config, new: Config) -> None:
    if old.network.factory and new.network.factory:  # its file may have a new place
        old = old.changed("network", factory=new.network.factory)
    if not ALGORITHMS.keys() & {old.train.algorithm, new.train.algorithm}:  # so may an algorithm's
        old = old.changed("train", algorithm=new.train.algorithm)
    if new.network != old.network:
        raise HeartsError("a resumed run cannot change its [network]")
    for key in ("algorithm", "optimiser"):
        if getattr(new.train, key) != getattr(old.train, key):
            raise HeartsError(f"a resumed run cannot change train.{key}; begin another with train.start_from")


def _critic_is_still_blank(last: Checkpoint) -> bool:
    """Judge by the length that the run had, so that a longer one does not freeze the policy again."""
    blank, source = last.progress.critic_is_blank, parse_bot(last.config.train.start_from)
    if blank is None:
        blank = source.release is not None or source.kind == "policy file"
    warm_up = last.config.algorithm_values().get("critic_warmup", 0)
    return bool(blank and last.progress.share_of(last.config) < warm_up)


def _resized_pool(last: Checkpoint, opponents: OpponentsConfig) -> dict[str, Tensor]:
    """Fill any new places in the pool with the past selves that there are."""
    return {
        f"pool/{place}.{name}": tensor
        for place in range(opponents.pool_size if opponents.pool else 0)
        for name, tensor in last.part(f"pool/{place % last.config.opponents.pool_size}.").items()
    }
