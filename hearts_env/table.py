"""One table: a game of Hearts, played card by card."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from typing import Any, Self

import numpy as np

from hearts_env.cards import Card, CardLike, card_name, from_bitboard, parse_card, to_bitboard
from hearts_env.checks import MAX_SEED, seed_word, short_repr, whole_number
from hearts_env.engine import layout as at
from hearts_env.engine import single
from hearts_env.engine.observing import TOTAL_LIMIT
from hearts_env.engine.rows import blank_rows, from_row
from hearts_env.errors import HeartsError, IllegalMoveError
from hearts_env.legality import why_illegal
from hearts_env.position import Position
from hearts_env.rules import Rules, RulesLike
from hearts_env.view import View

MAX_HAND_NUMBER = 1_000_000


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
        rules = Rules.of(rules)
        number = -1 if hand_number is None else whole_number("hand_number", hand_number, 0, MAX_HAND_NUMBER)
        self._row = blank_rows(rules, 1)[0]
        single.start(self._row, seed_word(seed), number)
        if scores is not None:
            self._row[at.TOTAL : at.TOTAL + 4] = [
                whole_number("a score", score, -TOTAL_LIMIT, TOTAL_LIMIT) for score in _four("scores", scores)
            ]
        if dealer is not None:
            self._row[at.DEALER] = whole_number("dealer", dealer, 0, 3)
        if hands is not None:
            self._row[at.HAND : at.HAND + 4] = _checked_deal(hands, rules)
        if dealer is not None or hands is not None:
            single.reopen(self._row)

    @property
    def seed(self) -> int:
        return self._row.item(at.SEED) & MAX_SEED

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """The cards that each seat holds now."""
        return self._cards_by_seat(at.HAND)

    @property
    def passes(self) -> tuple[tuple[Card, ...], ...]:
        """The cards that each seat has chosen to pass."""
        return self._cards_by_seat(at.PASSED)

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


def _four(name: str, values: Any) -> list[Any]:
    in_order = np.iterable(values) and not isinstance(values, str | Mapping | Set)
    if not in_order or len(four := list(islice(values, 5))) != 4:
        raise HeartsError(f"{name} must be a list of four, one for each seat, not {short_repr(values)}")
    return four


def card_list(name: str, cards: Any) -> list[Card]:
    """Parse a list of cards, or one string of them with spaces or commas between."""
    if isinstance(cards, str):
        cards = cards.replace(",", " ").split()
    if not np.iterable(cards):
        raise HeartsError(f"{name} must be a list of cards, not {short_repr(cards)}")
    return [parse_card(card) for card in cards]


def _checked_deal(hands: Sequence[Iterable[CardLike]], rules: Rules) -> list[int]:
    deck = at.SMALL_CARDS if rules.deck == "small" else at.CLASSIC_CARDS
    deal = [card_list("a hand", hand) for hand in _four("hands", hands)]
    seen = set()
    for seat, hand in enumerate(deal):
        for card in hand:
            if card in seen:
                raise HeartsError(f"hands has a duplicate card: {card_name(card)} is dealt twice")
            if not deck >> card & 1:
                raise HeartsError(f"hands has {card_name(card)}, which is not in the small deck")
            seen.add(card)
        if len(hand) != deck.bit_count() // 4:
            raise HeartsError(f"hands gives seat {seat} {len(hand)} cards, not {deck.bit_count() // 4}")
    return [to_bitboard(hand) for hand in deal]
