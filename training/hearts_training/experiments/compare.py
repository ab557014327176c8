"""Measures finished runs and their snapshots afresh, and pools the seeds of each setting."""

import collections
import contextlib
import dataclasses
import functools
import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, NoReturn

import numpy as np

from hearts_agents import Result, evaluate
from hearts_agents.arena.entrant import Entrant
from hearts_agents.arena.results import Estimate
from hearts_agents.arena.schedule import death_during
from hearts_agents.arena.worker_pool import spread
from hearts_agents.bots.protocol import WorkerDiedError
from hearts_agents.names import SAMPLED, parse_bot
from hearts_agents.networks.onnx_model import SAMPLED_KEY, OnnxModel
from hearts_agents.public_names import public_name
from hearts_env import FileError, HeartsError, Rules
from hearts_env.checks import whole_number
from hearts_training.config.loading import load_config
from hearts_training.config.schema import TrainConfig
from hearts_training.runs.folder import RunFolder
from hearts_training.runs.metrics import read_metrics, went_past
from hearts_training.runs.status import LOG_SEED

MAX_RUNS, MOST_POINTS = 1000, 20
_DEEPEST = 3  # folders below the one named

# Keys that leave what is learned as it is, so that runs which differ only in them are seeds of one setting.
_NO_SETTING = ("train.seed", "train.checkpoint_seconds", "train.keep_every_hands", "eval.")


@dataclasses.dataclass(frozen=True)
class Point:
    hands: float
    seconds: float
    margin: float
    ci95: float


@dataclasses.dataclass(frozen=True)
class MeasuredRun:
    path: str
    eval_seed: int
    curve: list[Point]  # its snapshots, and last its latest policy
    sha256: Sequence[dict[str, str]] = ()  # of each point's policy


@dataclasses.dataclass(frozen=True)
class Group:
    """The seeds of one setting against one bot. With several, every interval is over the seeds."""

    name: str
    against: str
    final: Point
    runs: list[MeasuredRun]
    against_sha256: dict[str, str] = dataclasses.field(default_factory=dict)
    against_untrained_rules: tuple[str, ...] = ()

    def band(self, axis: str) -> list[Point]:
        """Return the mean curve by "hands" or by "seconds", over the stretch that all the seeds cover."""
        if len(self.runs) == 1:
            return self.runs[0].curve
        curves = [np.array([dataclasses.astuple(point) for point in run.curve]) for run in self.runs]
        column = ("hands", "seconds").index(axis)
        first, last = max(curve[0, column] for curve in curves), min(curve[-1, column] for curve in curves)
        if first >= last:
            return [self.final]
        return [
            _pooled(
                [Point(*(np.interp(x, curve[:, column], values) for values in curve.T)) for curve in curves]
            )
            for x in np.linspace(first, last, max(map(len, curves)))
        ]


class _Policy(NamedTuple):
    path: Path
    hands: int
    seconds: float
    rules: Rules
    deals: int
    seed: int


def compare(
    folders: Sequence[Path],
    against: Sequence[str],
    *,
    deals: int,
    curve_deals: int | None,
    seed: int,
    jobs: int | None,
    progress: Callable[[int, int], None],
) -> list[Group]:
    """Measure each run's latest policy and, unless `curve_deals` is None, its snapshots.

    The n-th seed of every setting meets the deals of `seed + n`. Settings therefore share their luck, while
    the spread between seeds includes that of the deals.
    """
    whole_number("--seed", seed, 0, LOG_SEED - MAX_RUNS)  # the runs' own logs use the next
    for bot in against:
        Entrant(bot).close()
    settings = _by_setting(folders)
    policies = {
        run: _policies(run, deals, curve_deals, seed + number)
        for runs in settings.values()
        for number, run in enumerate(runs)
    }
    matches = [
        (policy, bot) for bot in dict.fromkeys(against) for curve in policies.values() for policy in curve
    ]
    results: dict[tuple[_Policy, str], Result] = {}
    measure = functools.partial(_measure, matches)
    with contextlib.closing(spread(measure, range(len(matches)), jobs, on_death=_report_death)) as measured:
        for number, result in enumerate(measured):
            results[matches[number]] = result
            progress(number + 1, len(matches))
    groups = []
    for bot in dict.fromkeys(against):
        for name, runs in settings.items():
            curves = [_measured(run, {each: results[each, bot] for each in policies[run]}) for run in runs]
            way = SAMPLED if _origin(runs[0]).get(SAMPLED_KEY) == "true" else ""
            final, last = _pooled([run.curve[-1] for run in curves]), results[policies[runs[0]][-1], bot]
            opponent = last.sha256[1], last.untrained_rules[1]
            groups.append(Group(way + public_name(name), public_name(bot), final, curves, *opponent))
    return groups


def _measure(matches: Sequence[tuple[_Policy, str]], number: int) -> Result:
    policy, bot = matches[number]
    return evaluate(policy.path, bot, deals=policy.deals, rules=policy.rules, seed=policy.seed)


def _report_death(_: int, error: WorkerDiedError) -> NoReturn:
    raise death_during("measuring the runs", error)


def _measured(run: RunFolder, results: dict[_Policy, Result]) -> MeasuredRun:
    curve = [Point(each.hands, each.seconds, result.margin, result.ci95) for each, result in results.items()]
    return MeasuredRun(
        str(run.path), [*results][-1].seed, curve, [each.sha256[0] for each in results.values()]
    )


def _pooled(points: Sequence[Point]) -> Point:
    if len(points) == 1:
        return points[0]
    hands, seconds, margins, _ = np.array([dataclasses.astuple(point) for point in points], float).T
    margin = Estimate.of(margins)
    return Point(float(hands.mean()), float(seconds.mean()), margin.mean, margin.ci95)


def _policies(run: RunFolder, deals: int, curve_deals: int | None, seed: int) -> list[_Policy]:
    latest, rules = run.policy_path.absolute(), load_config(run.config_path).rules
    snapshots, metadata = run.snapshots() if curve_deals else {}, _origin(run)
    last = int(metadata["hands"])
    seconds = {
        row["hands"]: row["seconds"] for row in read_metrics(run) if row["hands"] in (*snapshots, last)
    }
    kept = [hands for hands in snapshots if hands < last and hands in seconds]
    kept = kept[:: -(-len(kept) // MOST_POINTS) or 1]
    curve = [
        _Policy(snapshots[hands], hands, seconds[hands], rules, curve_deals or 0, seed) for hands in kept
    ]
    return [*curve, _Policy(latest, last, seconds.get(last, float(metadata["seconds"])), rules, deals, seed)]


def _by_setting(folders: Sequence[Path]) -> dict[str, list[RunFolder]]:
    """Group the runs by their configs, and name each group after its folder."""
    runs: dict[Path, RunFolder] = {}
    for folder in folders:
        if not (found := list(_runs_under(folder, _DEEPEST))):
            raise FileError(f"there is no run in {folder}")
        runs |= {run.path.resolve(): run for run in found}
    if len(runs) > MAX_RUNS:
        raise HeartsError(f"at most {MAX_RUNS:,} runs can be compared, not {len(runs):,}")
    groups: dict[tuple[str, str, int], list[RunFolder]] = {}
    seeds = collections.Counter[tuple[str, str, int]]()
    for run in runs.values():
        config, origin = load_config(run.config_path), _origin(run)
        settings = {key: value for key, value in config.settings().items() if not key.startswith(_NO_SETTING)}
        setting = json.dumps([settings, origin.get("code", "")], sort_keys=True)
        if mark := _other_length(run, config.train):
            setting += origin["hands"]
        seeds[setting, mark, config.train.seed] += 1  # a copy of a run is no further seed
        groups.setdefault((setting, mark, seeds[setting, mark, config.train.seed]), []).append(run)
    homes = [
        first.path.parent if first.path.name.startswith("seed-") else first.path
        for first, *_ in groups.values()
    ]
    marks = [mark for _, mark, _ in groups]
    firsts = [members[0].path for members in groups.values()]
    for stems in ([home.resolve().name for home in homes], homes, firsts):
        if len(
            names := dict.fromkeys(f"{stem}{mark}" for stem, mark in zip(stems, marks, strict=True))
        ) == len(groups):
            break
    return dict(zip(names, groups.values(), strict=True))


def _origin(run: RunFolder) -> dict[str, str]:
    return OnnxModel.read(Path(str(parse_bot(run.path.absolute()).policy_file()))).metadata


def _other_length(run: RunFolder, train: TrainConfig) -> str:
    """Mark a run that is not of the length that its config gives, so that it is pooled only with its like."""
    if went_past(run, train):
        return " (longer)"
    finished = any(train.share_done(row["hands"], row["seconds"]) >= 1 for row in read_metrics(run))
    return "" if finished else " (unfinished)"


def _runs_under(folder: Path, depth: int) -> Iterator[RunFolder]:
    if RunFolder(folder).checkpoint_path.is_file():
        yield RunFolder(folder)
    elif depth and folder.is_dir():
        for child in sorted(folder.iterdir(), key=_seeds_in_order):
            yield from _runs_under(child, depth - 1)


def _seeds_in_order(path: Path) -> tuple[int, Path]:
    return len(path.name) if path.name.startswith("seed-") else 0, path
