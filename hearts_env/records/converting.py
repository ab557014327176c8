"""Turns a file of one format into another."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from hearts_env.errors import FileError, HeartsError
from hearts_env.files import atomic_writer, check_output
from hearts_env.records import jsonl, open_spiel, pbn
from hearts_env.records.reading import Format, has_play, read, read_positions
from hearts_env.rules import Rules, RulesLike

_Writer = Callable[[Iterable[Any]], Iterator[str]]
_HAND_WRITERS: dict[Format, _Writer] = {"records": jsonl.hand_lines, "open_spiel": open_spiel.hand_lines}
_DEAL_WRITERS: dict[Format, _Writer] = {
    "records": jsonl.position_lines,
    "open_spiel": open_spiel.deal_lines,
    "pbn": pbn.deal_lines,
}


class Converted(NamedTuple):
    total: int
    played: bool  # whether finished hands were written, or only deals and positions
    rules: Rules  # of the last one


def convert(source: Path, out: Path, to: Format, rules: RulesLike | None = None) -> Converted:
    """Keep the play if both sides can hold it. The new file appears whole, or not at all."""
    check_output(out, [source])
    played = has_play(source) and to in _HAND_WRITERS
    total, last_rules = 0, Rules()

    def counted() -> Iterator[Any]:
        nonlocal total, last_rules
        for item in read(source, rules) if played else read_positions(source, rules):
            total, last_rules = total + 1, item.rules
            yield item

    with atomic_writer(out) as file:
        try:
            for line in (_HAND_WRITERS if played else _DEAL_WRITERS)[to](counted()):
                file.write(line.encode())
        except HeartsError as error:
            if isinstance(error, FileError) or not total:
                raise
            raise HeartsError(f"cannot convert hand {total:,} of {source}: {error}") from None
    return Converted(total, played, last_rules)
