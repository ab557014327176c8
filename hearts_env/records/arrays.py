"""Records as arrays, for imitation learning and offline RL."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hearts_env.checks import short_repr, suggestion
from hearts_env.engine import Reward, episode_spec, single
from hearts_env.engine import layout as at
from hearts_env.errors import HeartsError
from hearts_env.observation import OBSERVATION_SIZE
from hearts_env.records.episodes import deal_id, episodes_of
from hearts_env.records.hands import HandRecord, each_record
from hearts_env.records.reading import read
from hearts_env.records.schema import plain_record

MAX_DECISIONS = 1_000_000


class Transitions(NamedTuple):
    """A row for each card chosen. An episode is one seat's hand, and its rows follow each other."""

    observations: at.Floats
    masks: at.Bytes
    actions: at.Ints
    rewards: at.Floats  # all that the seat earns until its next card
    terminations: at.Flags  # true at an episode's last card
    seats: at.Ints
    deals: at.Ints  # the same wherever the same cards were dealt


def to_arrays(
    records: str | Path | Iterable[HandRecord], player: str | None = None
) -> tuple[at.Floats, at.Bytes, at.Ints]:
    """Return (observations, masks, actions) of a file or of some hands: every seat's, or one player's."""
    hands, size = _hands_of(records, player)
    observations = np.empty((size, OBSERVATION_SIZE), np.float32)
    masks, actions, filled = np.empty((size, 52), np.int8), np.empty(size, np.int64), 0
    for record, seats in hands:
        table = record.replay(0)
        for card in record.actions:
            if table.turn in seats:
                single.observe(table._row, table.turn, observations[filled], masks[filled])
                actions[filled] = card
                filled += 1
            table.play(card)
    return observations, masks, actions


def to_transitions(
    records: str | Path | Iterable[HandRecord],
    player: str | None = None,
    *,
    reward: Reward = "relative",
    dense: bool = False,
) -> Transitions:
    """Return the same decisions episode by episode, with the rewards that the environments would pay."""
    spec = episode_spec("hand", reward, dense)
    hands, size = _hands_of(records, player)
    observations, masks = np.empty((size, OBSERVATION_SIZE), np.float32), np.empty((size, 52), np.int8)
    rewards, terminations = np.empty(size, np.float32), np.zeros(size, np.bool_)
    (actions, seats, deals), end = np.empty((3, size), np.int64), 0
    for record, chosen in hands:
        for episode in episodes_of(record, chosen, spec):
            rows = slice(end, end := end + len(episode.actions))
            observations[rows], masks[rows] = episode.observations[:-1], episode.masks[:-1]
            actions[rows], rewards[rows], terminations[end - 1] = episode.actions, episode.rewards, True
            seats[rows], deals[rows] = episode.seat, deal_id(record)
    return Transitions(observations, masks, actions, rewards, terminations, seats, deals)


def _hands_of(
    records: str | Path | Iterable[HandRecord], player: str | None
) -> tuple[list[tuple[HandRecord, list[int]]], int]:
    """Return each hand with the player's seats, and the number of their decisions."""
    names: set[str] = set()
    hands, size = [], 0
    for record in (
        read(records) if isinstance(records, str | Path) else map(plain_record, each_record(records))
    ):
        names.update(record.players)
        if seats := seats_of(record, player):
            hands.append((record, seats))
            size += len(record.actions) // 4 * len(seats)
        if size > MAX_DECISIONS:
            raise HeartsError(
                f"at most {MAX_DECISIONS:,} decisions fit in one call; take fewer hands at a time"
            )
    if names and not hands:
        raise unknown_player(player, names)
    return hands, size


def unknown_player(player: str | None, names: Iterable[str]) -> HeartsError:
    return HeartsError(
        f"no seat was played by {short_repr(player)}; {suggestion(player, sorted(names)[:20])}"
    )


def seats_of(record: HandRecord, player: str | None) -> list[int]:
    """Return the seats that a player had, or all four for None."""
    wanted = None if player is None else tidy_name(str(player))
    return [seat for seat, name in enumerate(record.players) if wanted in (None, tidy_name(name))]


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip())  # macOS keeps a file name's accents apart
