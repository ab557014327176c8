"""Turns a file of one format into another. What the new format cannot carry is refused."""

from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from hearts_env.errors import HeartsError
from hearts_env.files import atomic_writer, check_output
from hearts_env.records import jsonl, open_spiel, pbn
from hearts_env.records.entries import Hand
from hearts_env.records.hands import HandRecord
from hearts_env.records.reading import entries, parsed, under_rules
from hearts_env.rules import Rules, RulesLike, rules_file

# Each takes a hand and its number in the file, from 1.
WRITERS: Mapping[str, Callable[[Hand, int], str]] = {
    "records": lambda hand, _: jsonl.spelled(hand),
    "open_spiel": lambda hand, _: open_spiel.spelled(hand),
    "pbn": pbn.spelled,
}


class Converted(NamedTuple):
    written: Counter[str]  # by kind: hand, position or deal
    passed_over: Counter[str]
    rules: Counter[Rules]


def convert(source: Path, out: Path, to: str, rules: RulesLike | None = None) -> Converted:
    """Keep each hand's rules and play. The new file appears whole, or not at all."""
    check_output(out, [source, *filter(None, [rules_file(rules)])])
    chosen, result = None if rules is None else Rules.of(rules), Converted(Counter(), Counter(), Counter())
    with atomic_writer(out) as file:
        for number, entry in enumerate(entries(source, result.passed_over), 1):
            hand = parsed(source, entry, chosen)
            try:
                hand = with_rules(hand, chosen)
                text = WRITERS[to](hand, number)
            except HeartsError as error:
                raise HeartsError(f"cannot convert hand {number:,} of {source}: {error}") from None
            file.write(text.encode())
            kind = "hand" if isinstance(hand, HandRecord) else "position" if hand.actions else "deal"
            result.written[kind] += 1
            result.rules[hand.rules] += 1
    return result


def with_rules(hand: Hand, rules: Rules | None) -> Hand:
    if not isinstance(hand, HandRecord):
        return under_rules(hand, rules)
    if rules not in (None, hand.rules):
        raise HeartsError(f"it names its own rules, and was played by {hand.rules}, not {rules}")
    return hand
