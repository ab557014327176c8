"""Turns the name of a bot into the bot."""

import hashlib
import importlib
import importlib.util
import operator
import sys
from pathlib import Path
from types import ModuleType

from hearts_agents import shipped
from hearts_agents.baselines import HeuristicBot, LowBot, RandomBot
from hearts_agents.bots import Bot, BotError
from hearts_agents.onnx_model import OnnxModel
from hearts_agents.policy import PolicyBot
from hearts_agents.search import Expert, Pimc
from hearts_env.checks import MAX_SEED, shown, suggestion, whole_number
from hearts_env.files import user_path

LEVELS = ("easy", "normal", "hard", "expert")
NEWEST = {"easy": "easy-v1", "normal": "normal-v1", "hard": "hard-v1", "expert": "expert-v1"}

_POLICIES = ("easy-v1", "normal-v1", "hard-v1")
_EXPERT_BELIEFS = {"expert-v1": "beliefs-v1"}  # an expert's own file is an int8 copy of its policy
_BASELINES = {bot.name: bot for bot in (RandomBot, LowBot, HeuristicBot)}
NAMES = (*_BASELINES, "pimc", *NEWEST, *_POLICIES, *_EXPERT_BELIEFS)


def load(
    bot: str | Path, seed: int | None = None, *, temperature: float = 0.0, samples: int | None = None
) -> Bot:
    """Return the bot that a name, a `.onnx` path, `package.module:factory` or `file.py:factory` stands for.

    `temperature` is for policies, and `samples`, the budget of a search, for `expert` and `pimc`.

    >>> load("heuristic")
    <bot heuristic>
    """
    if not isinstance(bot, str | Path):
        raise BotError(f"a bot is named by text or a path, not by {shown(bot)}")
    spec = str(bot).strip()
    name, path = NEWEST.get(spec.lower(), spec.lower()), policy_path(spec)
    if temperature and path is None:
        raise BotError(f"only policies take a temperature, and {shown(spec)} is not one")
    if name == "pimc":
        return Pimc(seed, samples)
    if name in _EXPERT_BELIEFS:
        return Expert(name, shipped.model(name), shipped.beliefs(_EXPERT_BELIEFS[name]), seed, samples)
    if samples is not None:
        raise BotError(f"only expert and pimc take a number of samples, not {shown(spec)}")
    if name in _POLICIES:
        return PolicyBot(shipped.model(name), name, seed, temperature)
    if path is not None:
        return PolicyBot(OnnxModel.read(path), spec, seed, temperature)
    if name in _BASELINES:
        return _BASELINES[name](seed)
    if ":" in spec:
        return _make_users_bot(spec, seed)
    if name.endswith(".py"):
        raise BotError(f"name the class or function that makes the bot, as in {shown(spec + ':MyBot')}")
    others = "A .onnx path, package.module:factory or file.py:factory works too"
    raise BotError(f"unknown bot {shown(spec)} ({suggestion(spec, NAMES)}). {others}")


def policy_path(spec: str) -> Path | None:
    """Return the ONNX file that `spec` names, if it names one."""
    name = NEWEST.get(spec.lower(), spec.lower())
    if name in _POLICIES:
        return shipped.path(name)
    return user_path(spec) if name.endswith(".onnx") else None


def _make_users_bot(spec: str, seed: int | None) -> Bot:
    if seed is not None:
        seed = whole_number("seed", seed, 0, MAX_SEED)
    source, _, attribute = spec.rpartition(":")
    try:
        bot = operator.attrgetter(attribute)(_import(source))()
        if seed is not None and hasattr(bot, "reset"):
            bot.reset(seed)
    except (Exception, SystemExit) as error:  # the user's code may raise anything
        raise BotError(f"cannot load the bot {shown(spec)}: {type(error).__name__}: {error}") from error
    if not isinstance(bot, Bot):
        raise BotError(f"{shown(spec)} made {shown(bot)}, which has no act(view) method")
    return bot


def _import(source: str) -> ModuleType:
    if source.lower().endswith(".py"):
        return _import_file(user_path(source).resolve(strict=True))
    _allow_imports_from(Path.cwd())  # as `python -m` would; an installed command does not
    return importlib.import_module(source)


def _import_file(path: Path) -> ModuleType:
    name = "_users_bot_" + hashlib.sha256(bytes(path) + path.read_bytes()).hexdigest()[:12]
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, path)
        if spec is None or spec.loader is None:
            raise ImportError(f"{path} is not a Python file")
        _allow_imports_from(path.parent)
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _allow_imports_from(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
