"""What the name of a bot stands for. Nothing else takes such a name apart, and parsing one runs no code."""

import dataclasses
import os
from pathlib import Path
from typing import Literal, TypeAlias

from hearts_agents import expert_folder, registry
from hearts_agents.bots.program import PROGRAM_PREFIX
from hearts_agents.bots.protocol import BotError
from hearts_agents.bots.users_code import names_python
from hearts_env.files import user_path

LATEST_POLICY = "latest.onnx"  # which the trainer keeps up to date in a run folder

SAMPLED, GREEDY = "sampled:", "greedy:"  # by its probabilities, or always its likeliest card

# The last is a folder's path, or a mistake.
Kind: TypeAlias = Literal["built-in", "search", "policy file", "python file", "module", "program", "other"]


@dataclasses.dataclass(frozen=True)
class BotSpec:
    text: str  # as typed, without outer spaces or a prefix
    kind: Kind
    source: str  # a built-in name in lower case, a path, a module or a command
    factory: str = ""  # in the Python file or the module
    policy: "BotSpec | None" = None  # of a search, as in `expert@POLICY`
    prefix: str = ""  # SAMPLED or GREEDY, if the name says how a policy is to play

    @property
    def name(self) -> str:
        return self.prefix + self.text

    @property
    def runs_code(self) -> bool:
        """Whether it names somebody's Python or program."""
        return self.policy.runs_code if self.policy else self.kind in ("python file", "module", "program")

    @property
    def release(self) -> registry.Release | None:
        return registry.RELEASES.get(self.source) if self.kind in ("built-in", "search") else None

    @property
    def current(self) -> str:
        """The name, with a retired bot replaced by the one that took its place."""
        if self.kind not in ("built-in", "search") or self.source not in registry.RETIRED:
            return self.name
        successor = registry.RETIRED[self.source]
        return f"{successor}@{self.policy.name}" if self.policy else successor

    @property
    def path(self) -> Path:
        return user_path(self.text)

    @property
    def is_folder(self) -> bool:
        """A built-in name is none, whatever folders there are."""
        return bool(self.text) and self.kind not in ("built-in", "program") and os.path.isdir(self.path)  # noqa: PTH112

    @property
    def is_expert_folder(self) -> bool:
        if not self.is_folder or (self.path / LATEST_POLICY).exists():
            return False
        return (expert_folder.files_of(self.path) / expert_folder.ROLLOUTS).exists()

    def policy_file(self) -> Path | None:
        """Return the ONNX file of a level, a `.onnx` path or a run folder, or None for any other bot."""
        if self.release:
            return None if self.release.beliefs else registry.weights_path(self.release.policy)
        if not self.is_folder:
            return self.path if self.kind == "policy file" else None
        folder = self.path
        if (folder / LATEST_POLICY).exists():
            return folder / LATEST_POLICY
        if self.is_expert_folder:
            files = expert_folder.files_of(folder)
            own = expert_folder.PRIOR if (files / expert_folder.MANIFEST).exists() else expert_folder.ROLLOUTS
            raise BotError(f"{folder} holds a search, not a policy; its policy is {files / own}")
        if (folder / expert_folder.UNFINISHED).exists():
            raise BotError(
                f"the expert in {folder} is not finished; the same `hearts expert` goes on with it"
            )
        if (folder / "checkpoint.safetensors").exists():
            raise BotError(
                f"the run in {folder} has no {LATEST_POLICY} yet; `hearts export` on it writes one"
            )
        raise BotError(f"{folder} is not a run folder: it has no {LATEST_POLICY}")


def parse_bot(name: str | Path) -> BotSpec:
    """Read any name that `load` takes.

    >>> spec = parse_bot("Expert @ runs/a")
    >>> spec.kind, spec.source, spec.policy.text
    ('search', 'expert', 'runs/a')
    """
    text = str(name).strip()
    before, at_sign, policy = text.partition("@")
    search = before.strip().lower()
    if at_sign and search in registry.EXPERTS and not os.path.isfile(text):  # noqa: PTH113
        return BotSpec(text, "search", search, policy=_without_search(policy.strip()))
    return _without_search(text)


def _without_search(text: str) -> BotSpec:
    for prefix in (SAMPLED, GREEDY):
        if text.lower().startswith(prefix):
            return dataclasses.replace(_plain(text[len(prefix) :].strip()), prefix=prefix)
    return _plain(text)


def _plain(text: str) -> BotSpec:
    if text.lower().startswith(PROGRAM_PREFIX):
        return BotSpec(text, "program", text[len(PROGRAM_PREFIX) :].strip())
    if text.lower() in (*registry.NAMES, *registry.RETIRED):
        return BotSpec(text, "built-in", text.lower())
    if names_python(text):
        source, _, factory = text.rpartition(":")
        return BotSpec(text, "python file" if source.lower().endswith(".py") else "module", source, factory)
    return BotSpec(text, "policy file" if text.lower().endswith(".onnx") else "other", text)
