"""The fields of a record, checked alike for reading and for writing."""

import dataclasses
import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from hearts_env.checks import MAX_SEED, short_repr, whole_number
from hearts_env.errors import HeartsError
from hearts_env.position.set_up import STORED_LIMITS, card_list, four, in_order, stored_rules, stored_seed
from hearts_env.records.hands import HandRecord, check_pass_is_given
from hearts_env.rules import PRESETS, Rules

KEYS = tuple(field.name for field in dataclasses.fields(HandRecord))


def checked_record(fields: Mapping[str, Any]) -> HandRecord:
    """Return the replayed hand that the fields spell, in plain types."""
    record = HandRecord(
        players=tuple(map(str.__str__, _by_seat(fields, "players", str, "strings"))),
        rules=stored_rules(fields["rules"]),
        seed=whole_number("seed", stored_seed(fields["seed"]), 0, MAX_SEED),
        hand_number=whole_number("hand_number", fields["hand_number"], 0, STORED_LIMITS.hand_number),
        dealer=whole_number("dealer", fields["dealer"], 0, 3),
        scores=tuple(map(int, _by_seat(fields, "scores", int | np.integer, "whole numbers"))),
        hands=tuple(tuple(card_list("a hand", hand)) for hand in four("hands", fields["hands"])),
        actions=tuple(card_list("actions", fields["actions"])),
        points=tuple(map(int, _by_seat(fields, "points", int | np.integer, "whole numbers"))),
    )
    try:
        record.replay()
    except HeartsError:
        preset = {"preset": str(record.rules)} if record.rules in PRESETS.values() else record.rules.to_dict()
        rules = json.dumps(preset | {"passing": "none"})
        check_pass_is_given(record.replay(0), record.actions, f'set "rules": {rules}')
        raise
    return record


def plain_record(record: HandRecord) -> HandRecord:
    """Check a record that a program built, with any spelling of its rules, numbers and cards."""
    return checked_record(vars(record) | {"rules": Rules.of(record.rules)})


def _by_seat(fields: Mapping[str, Any], key: str, kind: Any, plural: str) -> list[Any]:
    values = list(fields[key]) if in_order(fields[key]) else []
    if len(values) != 4 or not all(isinstance(one, kind) and not isinstance(one, bool) for one in values):
        raise HeartsError(
            f"{key} must be a list of four {plural}, one for each seat, not {short_repr(fields[key])}"
        )
    return values
