"""Recorded hands as a Minari dataset of `Hearts-v0`: an episode for each seat of each hand."""

import dataclasses
import itertools
import os
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium
import minari
import numpy as np
from minari.data_collector import EpisodeBuffer
from minari.dataset.minari_storage import MinariStorage

from hearts_env import PRESETS, FileError, HeartsError, Rules, __version__
from hearts_env.engine import episode_spec
from hearts_env.files import check_output, user_path
from hearts_env.records import HandRecord, reading
from hearts_env.records.arrays import seats_of, unknown_player
from hearts_env.records.converting import with_rules
from hearts_env.records.episodes import Episode, deal_id, episodes_of
from hearts_env.records.lines import at_line
from hearts_env.rules import RulesLike

EPISODE_BYTES = 72_000  # on disk, at most
_AT_ONCE = 500  # episodes
_ID = re.compile(r"(?:[-\w]{2,}/)*[-\w]+-v\d+")


class Survey(NamedTuple):
    rules: Rules
    players: set[str]
    hands: int
    episodes: int
    passed_over: Counter[str]


def write_dataset(
    source: Path,
    out: Path,
    player: str | None = None,
    rules: RulesLike | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> tuple[str, Survey]:
    """Make `out` a dataset's folder, whole or not at all. Return what `load_dataset` takes, and counts."""
    if os.path.lexists(out) and (not out.is_dir() or any(out.iterdir())):
        raise FileError(f"{out} exists already, and a dataset replaces nothing; name a new folder")
    out, assumed = out.resolve(), None if rules is None else Rules.of(rules)
    check_output(out / "data")
    dataset_id, address = _names(out)
    nearest = next(folder for folder in (out, *out.parents) if folder.exists())
    found = _survey(source, player, assumed, shutil.disk_usage(nearest).free)

    hands = (hand for _, hand in _hands(source, assumed, Counter()))
    spec = episode_spec("hand", "relative", False)
    episodes = ((hand, one) for hand in hands for one in episodes_of(hand, seats_of(hand, player), spec))
    episodes_seen = itertools.islice(episodes, found.episodes)  # a game may be adding to the file
    with tempfile.TemporaryDirectory(prefix=".", suffix=".part", dir=nearest) as draft:
        storage, done = _new_storage(Path(draft, "data"), dataset_id, found), 0
        while batch := list(itertools.islice(episodes_seen, _AT_ONCE)):
            storage.update_episodes(itertools.starmap(_buffer, batch))
            storage.update_episode_metadata(itertools.starmap(_labels, batch), range(done, done + len(batch)))
            progress(done := done + len(batch), found.episodes)
        out.mkdir(parents=True, exist_ok=True)
        Path(draft, "data").rename(out / "data")
    return address, found


def _names(out: Path) -> tuple[str, str]:
    """Return the dataset's id, and how to load it: by that id within Minari's own folder, or else by path."""
    root = user_path(os.environ.get("MINARI_DATASETS_PATH", "~/.minari/datasets")).resolve()
    if not out.is_relative_to(root):
        name = re.sub(r"[^-\w]", "-", out.name)
        return name if _ID.fullmatch(name) else f"{name}-v0", str(out)
    if not _ID.fullmatch(name := out.relative_to(root).as_posix()):  # Minari could then list no dataset
        raise FileError(f"in Minari's own folder a dataset needs a name such as {root / 'hearts/mine-v0'}")
    return name, name


def _hands(source: Path, rules: Rules | None, passed_over: Counter[str]) -> Iterator[tuple[int, HandRecord]]:
    for entry in reading.entries(source, passed_over):
        with at_line(source, entry.line):
            hand = with_rules(entry.parse(rules), rules)
        if isinstance(hand, HandRecord):
            yield entry.line, hand
        else:
            passed_over["unfinished hand" if hand.actions else "deal"] += 1


def _survey(source: Path, player: str | None, rules: Rules | None, free_bytes: int) -> Survey:
    """Check the whole file first, since writing is far slower than reading."""
    passed_over, everybody, chosen = Counter[str](), set[str](), set[str]()
    first_rules, hands, episodes = None, 0, 0
    for line, hand in _hands(source, rules, passed_over):
        everybody.update(hand.players)
        if not (seats := seats_of(hand, player)):
            passed_over["other player's hand"] += 1
            continue
        first_rules = first_rules or hand.rules
        if hand.rules != first_rules:
            raise FileError(
                f"{source}, line {line}: these rules are {hand.rules}, but those before are {first_rules}. "
                "A dataset has one environment, so split the file by its rules"
            )
        chosen.update(hand.players[seat] for seat in seats)
        hands, episodes = hands + 1, episodes + len(seats)
        if episodes * EPISODE_BYTES > free_bytes:
            raise FileError(
                f"the disk has {free_bytes / 1e9:,.1f} GB free, which holds only the first {hands - 1:,} "
                f"hands of {source}; take fewer, or one --player's"
            )
    if not everybody:
        raise HeartsError(f"{source} holds no finished hand, only {reading.counted(passed_over)}")
    if first_rules is None:
        raise unknown_player(player, everybody)
    return Survey(first_rules, chosen, hands, episodes, passed_over)


def _new_storage(folder: Path, dataset_id: str, found: Survey) -> Any:
    rules = str(found.rules) if found.rules in PRESETS.values() else found.rules.to_dict()
    spec = dataclasses.replace(gymnasium.spec("Hearts-v0"), kwargs={"rules": rules})
    storage = MinariStorage.new(folder, env_spec=spec)
    storage.update_metadata(
        {
            "dataset_id": dataset_id,
            "minari_version": minari.__version__,
            "algorithm_name": ", ".join(sorted(found.players)[:20]),
            "description": f"Hearts, with the rules {found.rules}. An episode is one seat's hand.",
            "requirements": ["hearts-env"],
            "hearts_env_version": __version__,
        }
    )
    return storage


def _buffer(hand: HandRecord, episode: Episode) -> Any:
    """The options deal the hand again, with the seats numbered from the episode's."""
    steps, seat = len(episode.actions), episode.seat
    return EpisodeBuffer(
        options={
            "hands": np.roll(hand.hands, -seat, axis=0),
            "scores": np.roll(hand.scores, -seat),
            "dealer": (hand.dealer - seat) % 4,
            "hand_number": hand.hand_number,
        },
        observations={"observation": episode.observations, "action_mask": episode.masks},
        actions=episode.actions,
        rewards=episode.rewards,
        terminations=np.arange(steps) == steps - 1,
        truncations=np.zeros(steps, np.bool_),
        infos={"illegal_action": np.zeros(steps + 1, np.bool_)},
    )


def _labels(hand: HandRecord, episode: Episode) -> dict[str, Any]:
    player = re.sub("[\0\ud800-\udfff]", "\ufffd", hand.players[episode.seat])  # which HDF5 cannot store
    return {"player": player, "seat": episode.seat, "deal": deal_id(hand)}
