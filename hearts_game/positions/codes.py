"""A hand as a short code: its rules, totals, deal and play, but not the seed of the game's other deals.

The code is one mixed-radix number in base 32, behind its version and with a checksum.
"""

import base64
import binascii
import re
from collections.abc import Sequence
from typing import TypeVar

from hearts_env import HeartsError, Rules, Table
from hearts_env.cards import Card
from hearts_env.checks import short_repr
from hearts_env.options import MAX_TARGET
from hearts_env.rules import CHOICES
from hearts_game.positions.hands import as_dealt, moves
from hearts_game.positions.knowledge import deck

PREFIX = "h1-"
_LONGEST = 200
_MOST_OPTIONS, _MOST_CHOICES = 32, 8  # room for rules to come, which must be added after today's
_LOOKALIKES = str.maketrans("018", "OIB")  # base 32 has none of these digits
_Choice = TypeVar("_Choice")


class _Writer:
    def __init__(self) -> None:
        self.number, self._scale = 0, 1

    def pick(self, choice: _Choice, choices: Sequence[_Choice]) -> None:
        self.number += choices.index(choice) * self._scale
        self._scale *= len(choices)

    def count(self, value: int) -> None:
        """Write a number of any size, a hexadecimal digit at a time."""
        self.pick(value % 16, range(16))
        self.pick(value > 15, (False, True))
        if value > 15:
            self.count(value // 16)


class _Reader:
    def __init__(self, number: int) -> None:
        self.number = number

    def pick(self, choices: Sequence[_Choice]) -> _Choice:
        self.number, index = divmod(self.number, len(choices))
        return choices[index]

    def count(self) -> int:
        digit = self.pick(range(16))
        return digit + 16 * self.count() if self.pick((False, True)) else digit


def is_code(text: str) -> bool:
    """Say whether the text is meant as a code, whether or not it is a sound one."""
    return re.fullmatch(r"h\d+-[\w\s-]*", text.strip().strip("'\"`"), re.IGNORECASE) is not None


def code_of(hand: Table) -> str:
    """Return the code of a hand, with whatever has been played of it."""
    out, start, rules = _Writer(), as_dealt(hand), hand.rules
    choices = [values.index(getattr(rules, name)) for name, values in CHOICES.items()]
    out.count(sum(map(bool, choices)))
    for option, choice in enumerate(choices):
        if choice:
            out.pick(option, range(_MOST_OPTIONS))
            out.pick(choice, range(_MOST_CHOICES))
    out.pick(rules.target, range(MAX_TARGET + 1))
    out.count(hand.hand_number)
    out.pick(hand.dealer, range(4))
    for total in start.scores:
        out.count(2 * total if total >= 0 else -2 * total - 1)
    dealt: list[list[Card]] = [[], [], [], []]
    for card in deck(rules):
        seat = next(seat for seat, cards in enumerate(start.hands) if card in cards)
        out.pick(seat, _with_room(dealt, rules))
        dealt[seat].append(card)
    out.pick(len(hand.actions), range(65))
    for before, card in moves(hand):
        out.pick(card, before.legal)
    data = out.number.to_bytes(-(-out.number.bit_length() // 8), "little")
    return PREFIX + base64.b32encode(_checksum(data) + data).decode().rstrip("=").lower()


def hand_of(code: str) -> Table:
    """Return the hand that a code stands for. Letter case, quotes, spaces and line breaks do not matter."""
    if len(code) > _LONGEST or not is_code(code):
        raise HeartsError(f"{short_repr(code)} is not a hand's code, which begins with {PREFIX}")
    version, _, body = code.strip().strip("'\"`").upper().partition("-")
    if f"{version.lower()}-" != PREFIX:
        raise HeartsError("this code comes from a newer release of hearts-env")
    letters = re.sub(r"[\s-]", "", body).translate(_LOOKALIKES)
    try:
        data = base64.b32decode(letters + "=" * (-len(letters) % 8))
    except ValueError:
        data = b""
    if len(data) < 4 or data[:3] != _checksum(data[3:]):
        raise HeartsError("this code is mistyped or cut short; copy it again")
    try:
        return _read_hand(_Reader(int.from_bytes(data[3:], "little")))
    except (IndexError, ZeroDivisionError):
        raise HeartsError("this code has a rule or a play that this release does not know") from None


def _read_hand(source: _Reader) -> Table:
    options = {}
    for _ in range(source.count()):
        name = list(CHOICES)[source.pick(range(_MOST_OPTIONS))]
        options[name] = CHOICES[name][source.pick(range(_MOST_CHOICES))]
    rules = Rules(**options, target=source.pick(range(MAX_TARGET + 1)))
    hand_number, dealer = source.count(), source.pick(range(4))
    scores = [-(n + 1) // 2 if n % 2 else n // 2 for n in (source.count() for _ in range(4))]
    dealt: list[list[Card]] = [[], [], [], []]
    for card in deck(rules):
        dealt[source.pick(_with_room(dealt, rules))].append(card)
    table = Table(rules, 0, hand_number=hand_number, hands=dealt, dealer=dealer, scores=scores)
    for _ in range(source.pick(range(65))):
        table.play(source.pick(table.legal))
    return table


def _with_room(dealt: list[list[Card]], rules: Rules) -> list[int]:
    return [seat for seat, cards in enumerate(dealt) if len(cards) < len(deck(rules)) // 4]


def _checksum(data: bytes) -> bytes:
    return binascii.crc32(data).to_bytes(4)[:3]
