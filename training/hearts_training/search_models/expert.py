"""Makes an expert's folder from a policy, in stages that a stopped command goes on with."""

import contextlib
import hashlib
import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from hearts_agents import evaluate, load, registry
from hearts_agents.expert_folder import BELIEFS, FILES, MANIFEST, PRIOR, ROLLOUTS, UNFINISHED, WHOLE, Manifest
from hearts_agents.loading import load_policy
from hearts_agents.names import SAMPLED, parse_bot
from hearts_agents.networks.onnx_model import MAX_MODEL_BYTES, OnnxModel
from hearts_env import HeartsError, Rules
from hearts_env.checks import MAX_SEED, whole_number
from hearts_env.files import check_output, read_bytes, write_atomically
from hearts_training.runs.folder import RunFolder
from hearts_training.runs.status import LOG_SEED, Listeners
from hearts_training.search_models.beliefs import train_beliefs
from hearts_training.search_models.rollout_policy import distil, int8_copy, is_large

Stage: TypeAlias = Callable[[str], contextlib.AbstractContextManager[Listeners]]  # given what it does

_MAX_HANDS = 10**9
_STUDENTS_SHARE = 1.4  # hands of distilling, for each that the beliefs learn from
_HANDS_A_DEAL, _DEALS = 250, (32, 2000)  # of the match that decides how far the prior is trusted
_NEAR_HARD = 0.75  # points a hand


def make_expert(
    policy: str | Path,
    folder: Path,
    hands: int,
    seed: int,
    stage: Stage = lambda title: contextlib.nullcontext(Listeners()),
) -> bool:
    """Write the folder, which `load` takes as a bot. Return False if it already was that very bot.

    Until the last moment only the work folder inside it changes, so any bot that it holds still plays.
    """
    hands, seed = whole_number("hands", hands, 1, _MAX_HANDS), whole_number("seed", seed, 0, MAX_SEED)
    load_policy(str(policy))
    spec = parse_bot(policy)
    source = Path(str(spec.policy_file()))
    for name in FILES:
        check_output(folder / name, [source])
    data = read_bytes(source, MAX_MODEL_BYTES)
    model = OnnxModel(data, str(source))
    sampled = spec.prefix == SAMPLED if spec.prefix else model.is_sampled
    made_from = {"sha256": model.file_hash()[1], "sampled": sampled, "hands": hands, "seed": seed}

    with RunFolder(folder / UNFINISHED).locked():
        _install(folder)  # an earlier command may have been stopped there
        if is_new := not _holds(folder, made_from):
            work = folder / UNFINISHED / hashlib.sha256(json.dumps(made_from).encode()).hexdigest()[:12]
            prior, rules = work.absolute() / PRIOR, _trained_rules(model)
            write_atomically(prior, data)  # a run that is still training would change its own file
            if not (work / ROLLOUTS).exists():
                write_atomically(work / ROLLOUTS, _rollout_policy(prior, rules, hands, seed, stage))
            if not (work / BELIEFS).exists():
                with stage("Learning who holds which card") as listeners:
                    checkpoint = work / "beliefs.safetensors"
                    beliefs = train_beliefs(str(prior), rules, hands, seed, checkpoint, listeners.report)
                write_atomically(work / BELIEFS, beliefs)
            trusted = _is_near_hard(prior, rules, hands, stage)
            write_atomically(work / MANIFEST, Manifest.text(trusted, sampled, made_from))
            work.rename(folder / WHOLE)
            _install(folder)
    if not any(path.is_dir() for path in (folder / UNFINISHED).iterdir()):  # another command's work
        shutil.rmtree(folder / UNFINISHED, ignore_errors=True)
    return is_new


def _holds(folder: Path, made_from: object) -> bool:
    with contextlib.suppress(HeartsError):
        return Manifest.read(folder / MANIFEST).made_from == made_from and bool(load(folder.absolute()))
    return False


def _install(folder: Path) -> None:
    """Copy a whole new expert over the old one. Until its manifest is gone, `load` reads the new files."""
    whole = folder / WHOLE
    if (whole / MANIFEST).exists():
        for name in FILES:
            write_atomically(folder / name, read_bytes(whole / name, MAX_MODEL_BYTES))
        (whole / MANIFEST).unlink()
    shutil.rmtree(whole, ignore_errors=True)


def _trained_rules(model: OnnxModel) -> Rules:
    try:
        return Rules(**json.loads(model.metadata["rules"]))
    except (KeyError, ValueError, TypeError, RecursionError):  # trained elsewhere
        return Rules()


def _rollout_policy(policy: Path, rules: Rules, hands: int, seed: int, stage: Stage) -> bytes:
    if is_large(policy):
        with stage("Distilling a small policy for the rollouts") as listeners:
            run = policy.with_name("student")
            policy = distil(policy, rules, round(_STUDENTS_SHARE * hands), seed, run, listeners)
    with stage("Making an int8 copy for the rollouts") as listeners:
        if (copy := int8_copy(policy)) is None:
            listeners.warn("an int8 copy would play differently, so the rollouts use the original.")
    return copy or read_bytes(policy, MAX_MODEL_BYTES)


def _is_near_hard(policy: Path, rules: Rules, hands: int, stage: Stage) -> bool:
    """Say whether the search may trust it as far as the shipped expert trusts its own prior."""
    hard = str(registry.RELEASES["expert"].prior)
    deals = min(max(hands // _HANDS_A_DEAL, _DEALS[0]), _DEALS[1])
    with stage(f"Measuring the policy against {hard}") as listeners:
        result = evaluate(load_policy(str(policy)), hard, deals=deals, rules=rules, seed=LOG_SEED)
        is_near = result.margin - result.ci95 > -_NEAR_HARD
        listeners.announce(
            f"Its margin is {result.margin:+.2f} ± {result.ci95:.2f}, so the search will trust its early "
            f"choices {'as far as' if is_near else 'less than'} Expert trusts Hard's."
        )
    return is_near
