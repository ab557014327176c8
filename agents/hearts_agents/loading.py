"""Turns the name of a bot into the bot."""

from pathlib import Path

from hearts_agents import expert_folder, registry
from hearts_agents.bots.baselines import HeuristicBot, LowBot, RandomBot
from hearts_agents.bots.policy import PolicyBot, Scorer
from hearts_agents.bots.program import ProgramBot
from hearts_agents.bots.protocol import Bot, BotError
from hearts_agents.bots.users_code import import_named
from hearts_agents.names import GREEDY, SAMPLED, BotSpec, parse_bot
from hearts_agents.networks.onnx_model import OneByOne, OnnxModel
from hearts_agents.search.beliefs import Beliefs, shipped_beliefs
from hearts_agents.search.searcher import Searcher
from hearts_env.checks import MAX_SEED, short_repr, suggestion, whole_number

EXPERT_SAMPLES, PIMC_SAMPLES = 1024, 160

_BASELINES = {bot.name: bot for bot in (RandomBot, LowBot, HeuristicBot)}


def load(
    bot: str | Path,
    seed: int | None = None,
    *,
    temperature: float | None = None,
    samples: int | None = None,
    policy: str | Path | None = None,
) -> Bot:
    """Return the bot that a name, a path, `module:factory`, `file.py:factory` or `exec:COMMAND` stands for.

    `temperature` is for policies. By default it is 1 for `sampled:BOT` and for a file that is meant to be
    played so, and otherwise 0. `samples`, the budget of a search, is for `expert` and `pimc`.
    `policy` gives `expert` another policy to search with, as `expert@POLICY` does.

    >>> load("heuristic")
    <bot heuristic>
    """
    spec = _checked_spec(bot, policy)
    name, path = short_repr(spec.text), spec.policy_file()
    if temperature and path is None:
        raise BotError(f"only policies take a temperature, and {name} is not one")
    if spec.prefix and path is None:
        raise BotError(f"only a policy can follow {spec.prefix!r}, and {name} is not one")
    if spec.kind == "built-in" and spec.source == "pimc":
        prior, player = PolicyBot(HeuristicBot(0), "heuristic"), HeuristicBot(0)
        return Searcher("pimc", prior, player, None, seed, PIMC_SAMPLES if samples is None else samples)
    if spec.release and spec.release.beliefs:
        return _make_expert(spec.release, spec.policy, seed, EXPERT_SAMPLES if samples is None else samples)
    if samples is not None:
        raise BotError(f"only expert and pimc take a number of samples, not {name}")
    if path:
        return _seat_policy(spec, path, seed, temperature)
    if spec.kind == "built-in":
        return _BASELINES[spec.source](seed)
    if spec.runs_code:
        return _make_users_bot(spec, seed)
    if spec.path.suffix.lower() == ".py":
        example = short_repr(f"{spec.text}:MyBot")
        raise BotError(f"name the class or function that makes the bot, as in {example}")
    others = "A .onnx path, a run folder, package.module:factory, file.py:factory or exec:COMMAND works too"
    raise BotError(f"unknown bot {name} ({suggestion(spec.text, registry.NAMES)}). {others}")


def _seat_policy(spec: BotSpec, path: Path, seed: int | None, temperature: float | None) -> PolicyBot:
    if spec.release:
        scorer, name, is_sampled = registry.scorer(spec.release), spec.release.name, False
    else:
        model = OnnxModel.read(path)  # a card at one table must not depend on the other tables in a batch
        scorer, name, is_sampled = (
            OneByOne(model) if model.mixes_positions() else model,
            spec.text,
            model.is_sampled,
        )
    return _as_meant(scorer, spec, name, is_sampled, seed, temperature)


def _as_meant(
    scorer: Scorer, spec: BotSpec, name: str, is_sampled: bool, seed: int | None, temperature: float | None
) -> PolicyBot:
    """Play as the temperature says, or else the name's prefix, or else the file."""
    if temperature is None:
        temperature = 1.0 if spec.prefix == SAMPLED or (is_sampled and not spec.prefix) else 0.0
    if temperature:
        return PolicyBot(scorer, SAMPLED + name, seed, temperature)
    return PolicyBot(scorer, GREEDY + name if is_sampled else name, seed, temperature)


def _checked_spec(bot: object, policy: object) -> BotSpec:
    """Parse `load`'s arguments. An expert's folder, or a `policy`, comes back as `expert@POLICY` does."""
    if not isinstance(bot, str | Path):
        raise BotError(f"a bot is named by text or a path, not by {short_repr(bot)}")
    spec = parse_bot(bot)
    if spec.current != spec.name:
        raise BotError(f"{spec.source} has been retired; use {short_repr(spec.current)}")
    if policy is None:
        return (
            BotSpec(spec.text, "search", "expert", policy=spec)
            if spec.is_expert_folder and not spec.prefix
            else spec
        )
    if not isinstance(policy, str | Path):
        raise BotError(f"a policy is named by text or a path, not by {short_repr(policy)}")
    if spec.kind != "built-in" or spec.source not in registry.EXPERTS:
        raise BotError(f"only expert takes a policy to search with, not {short_repr(spec.text)}")
    return BotSpec(spec.text, "search", spec.source, policy=parse_bot(policy))


def _make_expert(release: registry.Release, policy: BotSpec | None, seed: int | None, samples: int) -> Bot:
    if policy and policy.is_expert_folder:
        return _open_expert(release, policy, seed, samples)
    beliefs = shipped_beliefs(release.name)
    if policy is None:
        prior, player = load_policy(str(release.prior)), PolicyBot(registry.scorer(release), release.name, 0)
        return Searcher(release.name, prior, player, beliefs, seed, samples, prior_is_hard=True)
    scorer, name = load_scorer(policy.text), policy.release.name if policy.release else policy.text
    player = _as_meant(scorer, policy, name, isinstance(scorer, OnnxModel) and scorer.is_sampled, 0, None)
    return Searcher(f"{release.name}@{player.name}", player, player, beliefs, seed, samples)


def _open_expert(release: registry.Release, folder: BotSpec, seed: int | None, samples: int) -> Bot:
    files = expert_folder.files_of(folder.path)
    path = files / expert_folder.MANIFEST
    manifest = expert_folder.Manifest.read(path) if path.exists() else None  # version 1 has none
    model = OnnxModel.read(files / expert_folder.ROLLOUTS)
    player = _as_meant(
        model, folder, folder.text, manifest.sampled if manifest else model.is_sampled, 0, None
    )
    prior = PolicyBot(OnnxModel.read(files / expert_folder.PRIOR), folder.text, 0) if manifest else player
    name, beliefs = f"{release.name}@{player.name}", Beliefs.read(files / expert_folder.BELIEFS)
    is_trusted = bool(manifest and manifest.trusted_prior)
    return Searcher(name, prior, player, beliefs, seed, samples, is_trusted, manifest)


def load_policy(name: str, seed: int | None = 0, temperature: float = 0.0) -> PolicyBot:
    """Return the policy that a level, a `.onnx` path or a run folder stands for, for rollouts.

    It always scores whole batches, in which an int8 network's positions sway each other. `load` seats one.
    """
    release = parse_bot(name).release
    return PolicyBot(load_scorer(name), release.name if release else name, seed, temperature)


def load_scorer(name: str) -> Scorer:
    """Return the network behind a policy, with any safeguards of its level."""
    spec = parse_bot(name)
    if (path := spec.policy_file()) is None:
        raise BotError(
            f"{short_repr(name)} is not a policy; name easy, normal, hard, a .onnx file or a run folder"
        )
    return registry.scorer(spec.release) if spec.release else OnnxModel.read(path)


def _make_users_bot(spec: BotSpec, seed: int | None) -> Bot:
    if seed is not None:
        seed = whole_number("seed", seed, 0, MAX_SEED)
    name, program = short_repr(spec.text), ProgramBot.of(spec.source) if spec.kind == "program" else None
    try:
        bot = program or import_named(spec.text)()
        if seed is not None and hasattr(bot, "reset"):
            bot.reset(seed)
    except (Exception, SystemExit) as error:  # the user's code may raise anything
        raise BotError(f"cannot load the bot {name}: {type(error).__name__}: {error}") from error
    if not isinstance(bot, Bot):
        raise BotError(f"{name} made {short_repr(bot)}, which has no act(view) method")
    return bot
