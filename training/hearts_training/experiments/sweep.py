"""Runs every combination of some settings, for several seeds, over the cores or a cluster."""

import contextlib
import functools
import itertools
import json
import math
import re
import tempfile
import threading
import warnings
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, NamedTuple

import loky

from hearts_agents.arena.worker_pool import check_workers, spread
from hearts_agents.bots.protocol import WorkerDiedError
from hearts_env import FileError, HeartsError
from hearts_env.checks import short_repr, whole_number
from hearts_env.files import user_path
from hearts_training.api import Run
from hearts_training.config.loading import find_config, load_config, refuse_unread, warn_of_retired
from hearts_training.config.recipe import SIZES, Size, size_for, with_recipe
from hearts_training.config.schema import ALGORITHMS, SUITED_TO_THE_START, Config, NetworkConfig
from hearts_training.runs.folder import RunFolder
from hearts_training.runs.metrics import went_past
from hearts_training.runs.status import Listeners, Status

MAX_RUNS = 1000
_INHERITED = {f"network.{key}" for key in NetworkConfig.model_fields.keys() - {"factory", "options"}}
_COMMA_OUTSIDE_LIST = re.compile(r",(?![^\[]*\])")
_ONE_RUN = threading.Lock()  # torch's seed and the working folder are shared by a worker's threads


class Job(NamedTuple):
    config: Config
    folder: Path


def sweep(
    configs: str | Path | Sequence[str | Path],
    out: str | Path,
    *,
    vary: Mapping[str, Sequence[Any]] | None = None,
    seeds: int = 3,
    overrides: Mapping[str, Any] | None = None,
    jobs: int | None = 1,
    executor: Executor | None = None,
) -> list[Run]:
    """Do as `hearts sweep` does, with keys as "section.key". An error comes only once every run has ended."""
    if not all(isinstance(each, Mapping | None) for each in (vary, overrides)) or not all(
        isinstance(values, list | tuple | range) for values in (vary or {}).values()
    ):
        raise HeartsError(
            'vary is a dict such as {"ppo.clip": [0.1, 0.2]}, and overrides one of single values'
        )
    names = [configs] if isinstance(configs, str | Path) else configs
    axes = [f"{key}={','.join(map(_as_typed, values))}" for key, values in (vary or {}).items()]
    changes = [f"{key}={_as_typed(value)}" for key, value in (overrides or {}).items()]
    planned = plan(list(map(str, names)), axes, seeds, user_path(out), changes)
    ends = run_jobs(planned, jobs, executor)
    if failures := [f"\n{job.folder}: {end}" for job, end in ends if isinstance(end, str)]:
        raise HeartsError(f"{len(failures)} of the {len(planned)} runs failed:{''.join(failures)}")
    return [Run(job.folder) for job in planned]


def plan(
    configs: Sequence[str],
    vary: Sequence[str],
    seeds: int,
    out: Path,
    overrides: Sequence[str],
    warn: Callable[[str], None] = warnings.warn,
) -> list[Job]:
    """List the runs, seed by seed, so that a sweep that is stopped early has tried every setting."""
    if not configs:
        raise HeartsError("a sweep needs at least one config")
    paths, axes = list(map(find_config, configs)), list(map(_axis, vary))
    keys = [axis[0].partition("=")[0].lower() for axis in axes]
    if len(set(keys)) < len(keys) or "train.seed" in keys:
        raise HeartsError("--vary takes each key once, and not train.seed, which --seeds sets")
    count = whole_number("--seeds", seeds, 1, MAX_RUNS) * len(paths) * math.prod(map(len, axes))
    if count > MAX_RUNS:
        raise HeartsError(f"a sweep may have at most {MAX_RUNS:,} runs, not {count:,}")
    settings: dict[str, Config] = {}
    for path, changes in itertools.product(paths, itertools.product(*axes)):
        name = _folder_name(changes if len(paths) == 1 and axes else [path.stem, *changes])
        if name.lower() in map(str.lower, settings):
            raise HeartsError(f"two settings of the sweep would share the folder {out / name}")
        settings[name] = load_config(path, [*overrides, *changes])
        _in_full(settings[name])
        refuse_unread(changes, [_section_read(settings[name])])
        if settings[name].train.start_from and (inherited := _INHERITED.intersection(keys)):
            raise HeartsError(f"--vary cannot change {min(inherited)}, which train.start_from decides")
    refuse_unread(overrides, list(map(_section_read, settings.values())))
    for path in paths:
        warn_of_retired(path, warn)
    jobs = []
    for number, (name, config) in itertools.product(range(seeds), settings.items()):
        seed, processes = config.train.seed + number, config.train.processes or 1
        jobs.append(Job(config.changed("train", seed=seed, processes=processes), out / name / f"seed-{seed}"))
    is_whole = all(RunFolder(job.folder).config_path.exists() for job in jobs)
    for job in jobs:
        # Runs that are made longer keep their size, so no new one of another size may join them.
        cores = job.config.train.processes * job.config.train.threads
        _refuse_another_run(job, SIZES if is_whole else [size_for(job.config, cores)])
    return jobs


def run_jobs(
    jobs: Sequence[Job], at_once: int | None, executor: Executor | None = None
) -> Generator[tuple[Job, Status | str], None, None]:
    """Train or resume each run, and yield its status or why it failed. A failure stops no other run."""
    if at_once is None:
        cores_a_run = max(job.config.train.processes * job.config.train.threads for job in jobs)
        at_once = max(loky.cpu_count() // cores_a_run, 1)
    check_workers(at_once, executor)
    out = jobs[0].folder.parents[1].absolute()
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".sweep-", dir=out) as beacon:
        task = functools.partial(_run_job, jobs, Path.cwd(), Path(beacon))
        ends = spread(task, range(len(jobs)), at_once, executor, known_slow=True, on_death=_why_it_died)
        with contextlib.closing(ends):
            yield from zip(jobs, ends, strict=True)


def _why_it_died(_: int, error: WorkerDiedError) -> Status | str:
    return f"{error}; memory may have run out, in which case fewer --jobs help"


def _run_job(jobs: Sequence[Job], here: Path, beacon: Path, number: int) -> Status | str:
    """A worker that cannot see the `beacon` has another disk. When that goes, the sweep has been stopped."""
    from hearts_training import runner  # torch is slow to import, and a plan may be refused

    config, folder = jobs[number]
    length = (
        {"train.hands": config.train.hands} if config.train.hands else {"train.minutes": config.train.minutes}
    )
    listeners = Listeners(callback=lambda _: not beacon.exists())
    try:
        with _ONE_RUN:
            if not (beacon.exists() and here.exists()):
                return f"its worker must share {beacon.parent} and {here} with this machine, and does not"
            with contextlib.chdir(here):
                status = runner.train(
                    config.model_dump(exclude_unset=True), folder, length, listeners, resume=True
                )
    except Exception as error:  # whatever it is, the other runs can go on
        return str(error) if isinstance(error, HeartsError) else repr(error)
    assert status is not None
    if status.interrupted:
        raise KeyboardInterrupt
    return status


def _as_typed(value: Any) -> str:
    """Spell a value as it would be on the command line."""
    if callable(value) or isinstance(value, Mapping):
        raise HeartsError(f"a sweep takes plain values, and code by its name, not {short_repr(value)}")
    return json.dumps(value, default=str) if isinstance(value, list | tuple) else str(value)


def _axis(text: str) -> list[str]:
    key, equals, values = text.partition("=")
    choices = [value.strip() for value in _COMMA_OUTSIDE_LIST.split(values)]
    if not equals or not all(choices):
        raise HeartsError(f"--vary takes section.key=a,b and so on, not {short_repr(text)}")
    return [f"{key.strip()}={choice}" for choice in choices]


def _folder_name(parts: Sequence[str]) -> str:
    """Keep to what every file system takes, and to the end of a long value, where paths differ."""
    tidy = (re.sub(r"[^\w.=+-]+", "_", part).partition("=") for part in parts)
    return ",".join(key + equals + value[-40:] for key, equals, value in tidy).rstrip(".")


def _refuse_another_run(job: Job, sizes: Sequence[Size]) -> None:
    """Only the length may have changed, or the folder would not hold what its name says."""
    folder = RunFolder(job.folder)
    if folder.config_path.exists():
        stored = load_config(folder.config_path).settings()
        free = {"train.hands", "train.minutes", *_chosen_by_the_run(job.config)}
        wanted = (_in_full(with_recipe(job.config, size)).settings() for size in sizes)
        differences = [
            sorted(key for key in (stored.keys() | one.keys()) - free if stored.get(key) != one.get(key))
            for one in wanted
        ]
        if fewest := min(differences, key=len):
            raise FileError(f"{job.folder} holds a run with another {fewest[0]}; choose another --out")
        if went_past(folder, job.config.train):
            raise FileError(f"{job.folder} holds a longer run than is asked for; choose another --out")


def _in_full(config: Config) -> Config:
    """Check and fill in the settings that only the algorithm's class knows."""
    if not config.algorithm and config.train.algorithm in Config.model_fields:
        return config
    from hearts_training.runs.algorithms import settings_of, with_settings  # torch is slow to import

    return with_settings(config, settings_of(config))


def _section_read(config: Config) -> str:
    if config.train.algorithm in ALGORITHMS:
        return config.train.algorithm
    from hearts_training.runs.algorithms import algorithm_class  # torch is slow to import

    return algorithm_class(config).section


def _chosen_by_the_run(config: Config) -> set[str]:
    keys = set()
    if config.train.start_from:
        sections = config.model_dump(exclude_unset=True, include={"algorithm", *ALGORITHMS})
        unset = set(SUITED_TO_THE_START).difference(*sections.values())
        keys |= _INHERITED | {f"{section}.{key}" for section in ("algorithm", *ALGORITHMS) for key in unset}
    if config.train.has_users_payoff:
        keys |= {"train.merge_equivalent_cards", "network.card_identity"}
    return keys
