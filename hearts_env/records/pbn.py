"""Deals in Portable Bridge Notation. North is seat 0, and the seats follow clockwise."""

import dataclasses
import functools
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from hearts_env.cards import CLUBS, DIAMONDS, HEARTS, SPADES, Card, card_names, from_bitboard, to_bitboard
from hearts_env.checks import MAX_SEED, short_repr, whole_number
from hearts_env.errors import FileError, HeartsError
from hearts_env.position.set_up import STORED_LIMITS, card_list, deck_of, four
from hearts_env.position.table import Table
from hearts_env.records.entries import Entry, Hand, PassedOver
from hearts_env.records.hands import UNNAMED, HandRecord
from hearts_env.records.lines import at_line
from hearts_env.records.pbn_syntax import Game, games
from hearts_env.rules import PRESETS, Rules, parse_rules

_SEATS, _RANKS, _SUITS = "NESW", "23456789TJQKA", (SPADES, HEARTS, DIAMONDS, CLUBS)
_NO_CARDS = re.compile(r"(?:[NESW]\s*:)?[-?.\s]*", re.IGNORECASE)


def entries(path: Path) -> Iterator[Entry | PassedOver]:
    """Bridge programs write a title or a page of text as a board with an empty deal."""
    index = 0
    for game in games(path, _PARSERS):
        if "deal" not in game and "board" in game and _board(game["board"].value) is not None:
            raise FileError(f"{path}, line {game['board'].line}: this board has no Deal tag")
        if "deal" not in game or _NO_CARDS.fullmatch(game["deal"].value):
            yield PassedOver("empty board")
        else:
            yield Entry(game["deal"].line, functools.partial(_parsed, path, game, index))
            index += 1


def spelled(hand: Hand, board: int) -> str:
    """What bridge has no tag for goes in tags of our own, which other programs pass over."""
    start = hand.replay(0) if isinstance(hand, HandRecord) else hand
    tags = {"Board": board, "Dealer": _SEATS[start.dealer], "Vulnerable": "None"}
    tags |= {"HeartsRules": start.rules, "HeartsSeed": start.seed, "HeartsHand": start.hand_number}
    if any(start.scores):
        tags["HeartsScores"] = " ".join(map(str, start.scores))
    if isinstance(hand, HandRecord):
        tags["HeartsPlayers"] = ",".join(quote(name, " :@/", errors="surrogatepass") for name in hand.players)
    if hand.actions:
        tags["HeartsActions"] = card_names(hand.actions, symbols=False)
    tags["Deal"] = "N:" + " ".join(map(_spelled, start.deal))
    lines = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    return ("% PBN 2.1\n" if board == 1 else "\n") + lines


def _spelled(hand: tuple[Card, ...]) -> str:
    return ".".join(
        "".join(_RANKS[card % 13] for card in hand[::-1] if card // 13 == suit) for suit in _SUITS
    )


def _parsed(path: Path, game: Game, index: int, assumed: Rules | None) -> Hand:
    fields: dict[str, Any] = {}
    for name, tag in game.items():
        with at_line(path, tag.line):
            fields[name] = _PARSERS[name](tag.value)
    table = _table(fields, index, assumed)
    if not table.hand_over:
        return table
    record = HandRecord.of(table, fields.get("heartsplayers", UNNAMED))
    return dataclasses.replace(record, actions=tuple(fields["heartsactions"]))  # in the order of passing


def _table(fields: dict[str, Any], index: int, assumed: Rules | None) -> Table:
    hands = fields["deal"]
    small = all(hand is None or len(hand) == 7 for hand in hands)
    rules = fields.get("heartsrules") or assumed or PRESETS["small" if small else "standard"]
    size = deck_of(rules).bit_count() // 4
    for seat, hand in zip(_SEATS, hands, strict=True):
        if hand is not None and len(hand) != size:
            raise HeartsError(f"the hand of {seat} has {len(hand)} cards, not {size}")
    rest = from_bitboard(deck_of(rules) & ~to_bitboard(card for hand in hands for card in hand or ()))
    number = fields.get("heartshand", index if fields.get("board") is None else fields["board"])
    return Table.from_dict(
        {
            "rules": rules,
            "seed": fields.get("heartsseed"),
            "hand_number": number,
            "dealer": number % 4 if fields.get("dealer") is None else fields["dealer"],
            "scores": fields.get("heartsscores"),
            "hands": [rest if hand is None else hand for hand in hands],
            "actions": fields.get("heartsactions"),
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
    return int(text) if re.fullmatch(r"[-+]?\d{1,20}", text) else text


def _board(text: str) -> int | None:
    """Return the hand number, unless the board has a name in place of a number."""
    board = _number(text)
    return board - 1 if isinstance(board, int) and 0 < board <= STORED_LIMITS.hand_number else None


def _scores(text: str) -> list[int]:
    most = STORED_LIMITS.score
    return [
        whole_number("a score", _number(word), -most, most) for word in four("HeartsScores", text.split())
    ]


def _players(text: str) -> list[str]:
    try:
        return [unquote(name, errors="surrogatepass") for name in four("HeartsPlayers", text.split(","))]
    except UnicodeError:
        raise HeartsError(f"HeartsPlayers is not percent-encoded UTF-8: {short_repr(text)}") from None


_PARSERS: dict[str, Callable[[str], object]] = {
    "board": _board,
    "dealer": _dealer,
    "deal": _deal,
    "heartshand": lambda text: whole_number("HeartsHand", _number(text), 0, STORED_LIMITS.hand_number),
    "heartsscores": _scores,
    "heartsrules": parse_rules,
    "heartsseed": lambda text: whole_number("HeartsSeed", _number(text), 0, MAX_SEED),
    "heartsplayers": _players,
    "heartsactions": lambda text: card_list("HeartsActions", text),
}
