"""Positions with a proven answer, and a bot's cards in them. `benchmarks/find_probes.py` found them."""

import functools
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hearts_agents.arena.entrant import Entrant
from hearts_agents.arena.lineup import Lineup
from hearts_agents.bench import protocol
from hearts_env import Table, parse_card
from hearts_env.engine import layout as at
from hearts_env.engine import row_of

PATH = Path(__file__).with_name(protocol.PROBES_FILE)


class Probe(NamedTuple):
    theme: str
    table: Table
    right: frozenset[int]


@functools.cache
def all_probes() -> tuple[Probe, ...]:
    return tuple(
        Probe(fields["theme"], Table.from_dict(fields), frozenset(map(parse_card, fields["right"].split())))
        for fields in map(json.loads, PATH.read_text(encoding="utf-8").splitlines())
    )


def cards_played(entrant: Entrant, numbers: range) -> at.Ints:
    """Ask the bot for one card in each of some probes, which it meets as new episodes."""
    rows = np.array([row_of(all_probes()[number].table) for number in numbers])
    lineup = Lineup([entrant], np.where(rows[:, [at.TURN]] == np.arange(4), 0, -1))
    seed, tables = protocol.FIRST_SEED + numbers.start, np.arange(len(rows))
    with lineup.seeded_globals(seed):
        lineup.reseed(seed)
        lineup.begin(rows, tables)
        return lineup.act(rows, tables)
