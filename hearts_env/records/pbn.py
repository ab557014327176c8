"""Deals in Portable Bridge Notation. North is seat 0, and the seats follow clockwise."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from hearts_env.cards import CLUBS, DIAMONDS, HEARTS, SPADES, Card, from_bitboard, to_bitboard
from hearts_env.checks import short_repr, whole_number
from hearts_env.errors import HeartsError
from hearts_env.records.lines import at_line, numbered_lines
from hearts_env.rules import PRESETS, Rules
from hearts_env.set_up import STORED_LIMITS, deck_of, four
from hearts_env.table import Table

_SEATS, _RANKS, _SUITS = "NESW", "23456789TJQKA", (SPADES, HEARTS, DIAMONDS, CLUBS)
_USED_TAGS = ("board", "dealer", "deal", "heartshand", "heartsscores")

_TAG = r'\[\s*(?P<name>\w+)\s*"(?P<value>(?:[^"\\]|\\.)*)"\s*\]'
_USED_TAG_START = rf"\[\s*(?:{'|'.join(_USED_TAGS)})\b"
_TOKEN = re.compile(
    rf"{_TAG}|(?P<broken>{_USED_TAG_START}|\[[^\[\]]*$)|;.*|\{{[^}}]*(?:\}}|(?P<open>$))", re.I
)
_BARE_DEAL = re.compile(r'\s*"?((?:[NESW]\s*:|[\w-]*(?:\.[\w-]*){3}\s)[^;{"]*)', re.I)
_START = re.compile(rf'\s*(?:%\s*PBN|\[\s*\w+\s*"|{_USED_TAG_START}|"?[NESW]\s*:.*\.)', re.I)


class _Tag(NamedTuple):
    line: int
    value: str


def is_start(line: str) -> bool:
    return bool(_START.match(line))


def read_positions(path: Path, rules: Rules | None) -> Iterator[Table]:
    for index, tags in enumerate(_games(path)):
        if "deal" not in tags:
            with at_line(path, min(tags.values()).line):
                raise HeartsError("this board has no Deal tag")
        fields: dict[str, object] = {}
        for name, tag in tags.items():
            with at_line(path, tag.line):
                fields[name] = _PARSERS[name](tag.value)
        number = fields.get("heartshand", index if fields.get("board") is None else fields["board"])
        with at_line(path, tags["deal"].line):
            table = _table(fields, number, rules)
        yield table


def deal_lines(tables: Iterable[Table]) -> Iterator[str]:
    for board, table in enumerate(tables, 1):
        tags = {"Board": board, "Dealer": _SEATS[table.dealer], "Vulnerable": "None"}
        tags["HeartsHand"] = table.hand_number
        if any(table.scores):
            tags["HeartsScores"] = " ".join(map(str, table.scores))
        tags["Deal"] = "N:" + " ".join(map(_spelled, table.deal))
        lines = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
        yield ("% PBN 2.1\n" if board == 1 else "\n") + lines


def _spelled(hand: tuple[Card, ...]) -> str:
    return ".".join(
        "".join(_RANKS[card % 13] for card in hand[::-1] if card // 13 == suit) for suit in _SUITS
    )


def _games(path: Path) -> Iterator[dict[str, _Tag]]:
    """Yield each game's tags. One ends at a blank line after its deal, or where a tag comes again."""
    tags: dict[str, _Tag] = {}
    earlier: dict[str, str] = {}
    for number, name, value in _tags(path):
        if name in tags or (not name and "deal" in tags):
            yield tags
            tags = {}
        if name:
            earlier[name] = earlier.get(name, value) if value == "#" else value.removeprefix("##")
            tags[name] = _Tag(number, earlier[name])
    if tags:
        yield tags


def _tags(path: Path) -> Iterator[tuple[int, str, str]]:
    """Yield the line, name and value of each tag that matters here; a blank line has an empty name."""
    open_comment, tagged = 0, False
    # The standard's encoding is Latin-1, but all that is read here is ASCII.
    for number, line in numbered_lines(path, errors="replace"):
        if open_comment:
            line = "{" + line
        elif line.isspace():
            tagged = False
            yield number, "", ""
        elif line.lstrip().startswith(("%", "#")):
            continue
        elif not tagged and (bare := _BARE_DEAL.match(line)):
            yield number, "deal", bare[1].strip()
        opened, open_comment = open_comment, 0
        for token in _TOKEN.finditer(line.strip()):
            if token["broken"]:
                with at_line(path, number):
                    raise HeartsError(f'a tag reads [Name "value"], not {short_repr(line.strip())}')
            if token["open"] is not None:
                open_comment = opened if opened and not token.start() else number
            if name := (token["name"] or "").lower():
                tagged = True
                if name in _USED_TAGS:
                    yield number, name, token["value"].strip()
    if open_comment:
        with at_line(path, open_comment):
            raise HeartsError("the comment that opens here with { is never closed")


def _table(fields: dict[str, Any], number: Any, rules: Rules | None) -> Table:
    hands = fields["deal"]
    small = all(hand is None or len(hand) == 7 for hand in hands)
    rules = rules or PRESETS["small" if small else "standard"]
    size = deck_of(rules).bit_count() // 4
    for seat, hand in zip(_SEATS, hands, strict=True):
        if hand is not None and len(hand) != size:
            raise HeartsError(f"the hand of {seat} has {len(hand)} cards, not {size}")
    rest = from_bitboard(deck_of(rules) & ~to_bitboard(card for hand in hands for card in hand or ()))
    return Table.from_dict(
        {
            "rules": rules,
            "hand_number": number,
            "dealer": number % 4 if fields.get("dealer") is None else fields["dealer"],
            "scores": fields.get("heartsscores"),
            "hands": [rest if hand is None else hand for hand in hands],
        }
    )


def _deal(text: str) -> list[list[Card] | None]:
    """Return the hands from North's on. One may be left out, as a dash."""
    first, colon, rest = text.upper().partition(":")
    if not colon or len(first := first.strip()) != 1 or first not in _SEATS:
        raise HeartsError(f"a deal starts with N:, E:, S: or W:, not {short_repr(text)}")
    hands = [None if hand == "-" else _hand(hand) for hand in rest.split()]
    if len(hands) != 4 or hands.count(None) > 1:
        raise HeartsError(f"a deal needs four hands, and this gives {len(hands) - hands.count(None)}")
    north = -_SEATS.index(first) % 4
    return hands[north:] + hands[:north]


def _hand(text: str) -> list[Card]:
    suits = text.replace("10", "T").replace("-", "").split(".")
    if len(suits) != 4:
        raise HeartsError(f"a hand is spades.hearts.diamonds.clubs, not {short_repr(text)}")
    if wrong := [rank for rank in "".join(suits) if rank not in _RANKS]:
        raise HeartsError(f"{short_repr(wrong[0])} in {short_repr(text)} is not a rank")
    return [
        13 * suit + _RANKS.index(rank) for suit, ranks in zip(_SUITS, suits, strict=True) for rank in ranks
    ]


def _dealer(text: str) -> int | None:
    if text in ("", "?", "-"):
        return None
    for seat, name in enumerate(("north", "east", "south", "west")):
        if text.lower() in (name, name[0]):
            return seat
    raise HeartsError(f"Dealer must be N, E, S or W, not {short_repr(text)}")


def _number(text: str) -> int | str:
    return int(text) if re.fullmatch(r"[-+]?\d{1,10}", text) else text


def _board(text: str) -> int | None:
    """Return the hand number, unless the board has a name in place of a number."""
    board = _number(text)
    return board - 1 if isinstance(board, int) and 0 < board <= STORED_LIMITS.hand_number else None


def _scores(text: str) -> list[int]:
    most = STORED_LIMITS.score
    return [
        whole_number("a score", _number(word), -most, most) for word in four("HeartsScores", text.split())
    ]


_PARSERS: dict[str, Callable[[str], object]] = {
    "board": _board,
    "dealer": _dealer,
    "deal": _deal,
    "heartshand": lambda text: whole_number("HeartsHand", _number(text), 0, STORED_LIMITS.hand_number),
    "heartsscores": _scores,
}
