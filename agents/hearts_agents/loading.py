"""Turns the name of a bot into the bot."""

import os
from pathlib import Path

from hearts_agents import registry
from hearts_agents.bots.baselines import HeuristicBot, LowBot, RandomBot
from hearts_agents.bots.policy import PolicyBot, Scorer
from hearts_agents.bots.program import ProgramBot
from hearts_agents.bots.protocol import Bot, BotError
from hearts_agents.bots.users_code import (
    PROGRAM_PREFIX,
    import_named,
    names_code,
    names_policy_file,
    names_program,
)
from hearts_agents.networks.onnx_model import OneByOne, OnnxModel
from hearts_agents.search.beliefs import Beliefs, shipped_beliefs
from hearts_agents.search.searcher import Expert
from hearts_agents.search.searcher_v1 import ExpertV1, Pimc
from hearts_env.checks import MAX_SEED, short_repr, suggestion, whole_number
from hearts_env.files import user_path

LATEST_POLICY = "latest.onnx"
EXPERT_POLICY, EXPERT_BELIEFS = "expert.onnx", "beliefs.onnx"  # the files in an expert's folder

_BASELINES = {bot.name: bot for bot in (RandomBot, LowBot, HeuristicBot)}


def load(
    bot: str | Path,
    seed: int | None = None,
    *,
    temperature: float = 0.0,
    samples: int | None = None,
    policy: str | Path | None = None,
) -> Bot:
    """Return the bot that a name, a path, `module:factory`, `file.py:factory` or `exec:COMMAND` stands for.

    `temperature` is for policies, and `samples`, the budget of a search, for `expert` and `pimc`.
    `policy` gives `expert` another policy to search with, as `expert@POLICY` does.

    >>> load("heuristic")
    <bot heuristic>
    """
    if not isinstance(bot, str | Path):
        raise BotError(f"a bot is named by text or a path, not by {short_repr(bot)}")
    spec = str(bot).strip()
    search, policy = _search_and_policy(spec, policy)
    name, path = search.lower(), policy_path(spec) if policy is None else None
    release = registry.RELEASES.get(name)
    if temperature and path is None:
        raise BotError(f"only policies take a temperature, and {short_repr(spec)} is not one")
    if name == "pimc":
        return Pimc(seed, samples)
    if release and release.beliefs:
        return _make_expert(release, policy, seed, samples)
    if samples is not None:
        raise BotError(f"only expert and pimc take a number of samples, not {short_repr(spec)}")
    if path is not None:
        return load_policy(spec, seed, temperature) if release else _seated(path, spec, seed, temperature)
    if name in _BASELINES:
        return _BASELINES[name](seed)
    if names_code(spec):
        return _make_users_bot(spec, seed)
    if name.endswith(".py"):
        raise BotError(f"name the class or function that makes the bot, as in {short_repr(spec + ':MyBot')}")
    others = "A .onnx path, a run folder, package.module:factory, file.py:factory or exec:COMMAND works too"
    raise BotError(f"unknown bot {short_repr(spec)} ({suggestion(spec, registry.NAMES)}). {others}")


def _seated(path: Path, name: str, seed: int | None, temperature: float) -> PolicyBot:
    """Return a file's policy, whose card at one table never depends on the other tables that it plays."""
    model = OnnxModel.read(path)
    return PolicyBot(OneByOne(model) if model.mixes_positions() else model, name, seed, temperature)


def _search_and_policy(spec: str, policy: str | Path | None) -> tuple[str, str | None]:
    """Return the bot's own name and, if it searches with a policy that is not its own, that policy's."""
    if policy is None:
        return ("expert", spec) if _is_expert_folder(spec) else registry.split_search(spec)
    if not isinstance(policy, str | Path):
        raise BotError(f"a policy is named by text or a path, not by {short_repr(policy)}")
    if not (release := registry.RELEASES.get(spec.lower())) or not release.beliefs:
        raise BotError(f"only expert takes a policy to search with, not {short_repr(spec)}")
    return spec, str(policy).strip()


def _make_expert(release: registry.Release, policy: str | None, seed: int | None, samples: int | None) -> Bot:
    name, beliefs = release.name, shipped_beliefs(release.name)
    if policy is None:
        player = PolicyBot(registry.scorer(release), name, 0)
    elif _is_expert_folder(policy):
        player = PolicyBot(OnnxModel.read(user_path(policy) / EXPERT_POLICY), policy, 0)
        beliefs = Beliefs(user_path(policy) / EXPERT_BELIEFS)
    else:
        player = load_policy(policy)
    title = name if policy is None else f"{name}@{player.name}"
    if name == "expert-v1":
        return ExpertV1(title, player, beliefs, seed, samples)
    prior = load_policy(release.prior) if release.prior and policy is None else player
    return Expert(title, prior, player, beliefs, seed, samples)


def names_folder(spec: str) -> bool:
    """Say whether `spec` is a folder's path. A built-in name is none, whatever folders there are."""
    return bool(spec) and spec.lower() not in registry.NAMES and os.path.isdir(user_path(spec))  # noqa: PTH112


def _is_expert_folder(spec: str) -> bool:
    folder = user_path(spec)
    return names_folder(spec) and (folder / EXPERT_POLICY).exists() and not (folder / LATEST_POLICY).exists()


def load_policy(spec: str, seed: int | None = 0, temperature: float = 0.0) -> PolicyBot:
    """Return the policy that a level, a `.onnx` path or a run folder stands for, for rollouts.

    It always scores whole batches, in which an int8 network's positions sway each other. `load` seats one.
    """
    release = registry.RELEASES.get(spec.lower())
    return PolicyBot(load_scorer(spec), release.name if release else spec, seed, temperature)


def load_scorer(spec: str) -> Scorer:
    """Return the network behind a policy, with any safeguards of its level."""
    if (path := policy_path(spec)) is None:
        raise BotError(
            f"{short_repr(spec)} is not a policy; name easy, normal, hard, a .onnx file or a run folder"
        )
    release = registry.RELEASES.get(spec.lower())
    return registry.scorer(release) if release else OnnxModel.read(path)


def policy_path(spec: str) -> Path | None:
    """Return the ONNX file that `spec` names, if it names one."""
    if release := registry.RELEASES.get(spec.lower()):
        return None if release.beliefs else registry.weights_path(release.policy)
    return _latest_policy(spec) or (user_path(spec) if names_policy_file(spec) else None)


def _latest_policy(spec: str) -> Path | None:
    """Return the policy that the trainer keeps up to date in a run folder."""
    folder = user_path(spec)
    if not names_folder(spec):
        return None
    if (folder / LATEST_POLICY).exists():
        return folder / LATEST_POLICY
    if (folder / EXPERT_POLICY).exists():
        raise BotError(f"{folder} holds a search, not a policy; its policy is {folder / EXPERT_POLICY}")
    if (folder / "checkpoint.safetensors").exists():
        raise BotError(f"the run in {folder} has no {LATEST_POLICY} yet; `hearts export` on it writes one")
    raise BotError(f"{folder} is not a run folder: it has no {LATEST_POLICY}")


def _make_users_bot(spec: str, seed: int | None) -> Bot:
    if seed is not None:
        seed = whole_number("seed", seed, 0, MAX_SEED)
    program = ProgramBot.of(spec[len(PROGRAM_PREFIX) :].strip()) if names_program(spec) else None
    try:
        bot = program or import_named(spec)()
        if seed is not None and hasattr(bot, "reset"):
            bot.reset(seed)
    except (Exception, SystemExit) as error:  # the user's code may raise anything
        raise BotError(f"cannot load the bot {short_repr(spec)}: {type(error).__name__}: {error}") from error
    if not isinstance(bot, Bot):
        raise BotError(f"{short_repr(spec)} made {short_repr(bot)}, which has no act(view) method")
    return bot
