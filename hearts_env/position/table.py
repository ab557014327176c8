"""One table: a game of Hearts, played card by card."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np

from hearts_env.cards import Card, CardLike, card_name, from_bitboard, parse_card
from hearts_env.checks import MAX_SEED, whole_number
from hearts_env.engine import layout as at
from hearts_env.engine import single
from hearts_env.engine.rows import from_row
from hearts_env.errors import HeartsError, IllegalMoveError
from hearts_env.position.legality import why_illegal
from hearts_env.position.public import Position
from hearts_env.position.render import html
from hearts_env.position.set_up import (
    DICT_VERSION,
    SET_UP_LIMITS,
    STORED_LIMITS,
    card_list,
    first_row,
    four,
    stored_fields,
    stored_rules,
    stored_seed,
)
from hearts_env.position.view import View
from hearts_env.rules import Rules, RulesLike

DICT_KEYS = ("rules", "seed", "hand_number", "dealer", "scores", "hands", "actions")


class Table(Position):
    """A game with every card known. The seed fixes the first dealer and all the deals.

    `hands` replaces the first deal, before passing; `dealer` and `scores` set that hand's dealer and the
    totals before it. `hand_number=None` draws the number from the seed, as a lone hand does.

    >>> table = Table("small", seed=1)
    >>> while not table.hand_over:
    ...     table.play(table.legal[0])
    >>> len(table.tricks)
    7
    """

    __slots__ = ()

    def __init__(
        self,
        rules: RulesLike = "standard",
        seed: int | None = None,
        *,
        hand_number: int | None = 0,
        hands: Sequence[Iterable[CardLike]] | None = None,
        dealer: int | None = None,
        scores: Sequence[int] | None = None,
    ) -> None:
        self._row = first_row(Rules.of(rules), seed, hand_number, hands, dealer, scores, SET_UP_LIMITS)

    @staticmethod
    def from_dict(fields: Mapping[str, Any]) -> "Table":
        """Return the table that `to_dict` describes. It needs `hands` or `seed`; the rest is optional."""
        given = stored_fields("table", fields, DICT_KEYS)
        if "hands" not in given and "seed" not in given:
            raise HeartsError("this is not a position: it has neither hands nor a seed")
        hands = (
            [card_list("a hand", hand) for hand in four("hands", given["hands"])] if "hands" in given else []
        )
        seed = stored_seed(given["seed"]) if "seed" in given else _seed_of(hands)
        start = given.get("hand_number", 0), hands or None, given.get("dealer"), given.get("scores")
        rules = stored_rules(given.get("rules", "standard"))
        table = from_row(Table, first_row(rules, seed, *start, STORED_LIMITS))
        play_actions(table, card_list("actions", given.get("actions", ())))
        return table

    def to_dict(self) -> dict[str, Any]:
        """Describe the table in JSON's types: this hand's start, and the actions since."""
        gained = self.points if self.hand_over else (0, 0, 0, 0)
        return {
            "version": DICT_VERSION,
            "rules": self.rules.to_dict(),
            "seed": self.seed,
            "hand_number": self.hand_number,
            "dealer": self.dealer,
            "scores": [total - points for total, points in zip(self.scores, gained, strict=True)],
            "hands": list(map(list, self.deal)),
            "actions": list(self.actions),
        }

    @property
    def seed(self) -> int:
        return self._row.item(at.SEED) & MAX_SEED

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """The cards that each seat holds now."""
        return self._hands

    @property
    def passes(self) -> tuple[tuple[Card, ...], ...]:
        """The cards that each seat has chosen to pass."""
        return self._passes

    @property
    def deal(self) -> tuple[tuple[Card, ...], ...]:
        """This hand's cards as they were dealt, before passing."""
        passed = self._row[at.PASSED : at.PASSED + 4]
        held = self._row[at.HAND : at.HAND + 4] | self._row[at.PLAYED : at.PLAYED + 4]
        return tuple(from_bitboard(cards) for cards in held & ~passed.sum() | passed)

    @property
    def actions(self) -> tuple[Card, ...]:
        """The passes and plays that lead from `deal` to here. Each seat's pass is in order of id."""
        return (*(card for cards in self.passes for card in cards), *(play.card for play in self.plays))

    def play(self, card: CardLike) -> None:
        """Pass or play one card for the seat whose turn it is. A refused card changes nothing."""
        card = parse_card(card)
        if single.try_move(self._row, card) == single.REFUSED:
            verb, reason = "pass" if self.passing else "play", why_illegal(self.view(), card)
            raise IllegalMoveError(f"seat {self.turn} cannot {verb} {card_name(card)}: {reason}")

    def next_hand(self) -> None:
        if self.game_over or not self.hand_over:
            raise HeartsError("the game is over" if self.game_over else "the hand is not over yet")
        single.next_hand(self._row)

    def view(self, seat: int | None = None) -> View:
        """Return what a seat knows; by default the seat to act."""
        seen = np.empty(at.ROW_SIZE, np.int64)
        single.view(self._row, self.turn if seat is None else whole_number("seat", seat, 0, 3), seen)
        return from_row(View, seen)

    def copy(self) -> Self:
        return from_row(type(self), self._row.copy())

    __copy__ = copy

    def __repr__(self) -> str:
        return f"<Table in hand {self.hand_number} after {len(self.plays)} plays, with rules {self.rules}>"

    def _repr_html_(self) -> str:
        return html.draw(self)


def play_actions(table: Table, cards: Iterable[CardLike], first_number: int = 1) -> None:
    """Play the cards in turn. A refusal says which of them it was."""
    for number, card in enumerate(cards, first_number):
        try:
            table.play(card)
        except HeartsError as error:
            raise type(error)(f"action {number}: {error}") from None


def _seed_of(deal: list[list[Card]]) -> int:
    """Return a seed that follows from the cards, so that a deal without one still reads alike every time."""
    cards = bytes(card for hand in deal for card in sorted(hand))
    return int.from_bytes(hashlib.sha256(cards).digest()[:8], "little")
