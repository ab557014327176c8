"""Rebuilds a view's row from its fields.

It finds a deal that fits them and plays that on the engine, so every view is one that some table shows.
"""

from collections.abc import Mapping
from itertools import islice
from typing import Any

import numpy as np

from hearts_env.cards import Card, card_name, from_bitboard, parse_card, to_bitboard
from hearts_env.checks import short_repr, whole_number
from hearts_env.engine import layout as at
from hearts_env.engine import single
from hearts_env.errors import HeartsError
from hearts_env.position.holders import allowed_by_play
from hearts_env.position.public import Play
from hearts_env.position.set_up import STORED_LIMITS, card_list, deck_of, first_row, four, stored_rules
from hearts_env.rules import Rules

DEFINING_KEYS = ("rules", "hand_number", "dealer", "scores", "seat", "hand", "passed", "received", "plays")
# These follow from the keys above; only before the first play are `turn` and `pass_count` news.
DERIVED_KEYS = (
    *("turn", "legal", "passing", "pass_offset", "pass_count", "trick", "tricks", "taken", "points"),
    *("hearts_broken", "settled", "hand_over", "game_over", "shooter", "winners"),
)


def rebuilt_row(fields: Mapping[str, Any]) -> at.Row:
    if missing := [key for key in ("seat", "hand") if key not in fields]:
        raise HeartsError(f"this is not a view: it lacks {', '.join(missing)}")
    rules, seat = stored_rules(fields.get("rules", "standard")), whole_number("seat", fields["seat"], 0, 3)
    turn = whole_number("turn", fields.get("turn", seat), 0, 3)
    hand, passed, received = (card_list(key, fields.get(key, ())) for key in ("hand", "passed", "received"))
    plays = _plays(fields.get("plays", ()))
    number, dealer, scores = fields.get("hand_number", 0), fields.get("dealer", 0), fields.get("scores")
    row = first_row(rules, 0, number, None, dealer, scores, STORED_LIMITS)
    if len(plays) == deck_of(rules).bit_count():  # the totals already hold this hand's points
        points = four("points", fields.get("points"))
        row[at.TOTAL : at.TOTAL + 4] -= [whole_number("points", one, -100, 100) for one in points]

    kept = [*hand, *(card for player, card in plays if player == seat)]
    unseen = _unseen([*hand, *passed, *(card for _, card in plays if card not in passed)], rules)
    size, offset = deck_of(rules).bit_count() // 4, row.item(at.PASS_OFFSET)
    if (dealt := len(kept) + len(passed) - len(received)) != size:
        raise HeartsError(f"hand, passed, received and plays add up to {dealt} cards dealt, not {size}")
    if offset and not (received or plays):
        chosen = fields.get("pass_count", 3 * turn + len(passed) * (turn == seat))
        deal = [list(unseen[size * place : size * (place + 1)]) for place in range(3)]
        deal.insert(seat, [*passed, *hand])
        passes = [cards[:3] for cards in deal]
        actions = [Play(giver, card) for giver, cards in enumerate(passes) for card in cards]
        del actions[whole_number("pass_count", chosen, 0, 11) :]
    else:
        if {len(passed), len(received)} != {3 if offset else 0}:
            wanted = "three cards each, once the pass is over" if offset else "no cards: it has no pass"
            raise HeartsError(f"in hand number {number}, passed and received must have {wanted}")
        hands = _hands_after_pass(row, rules, seat, kept, passed, plays, plays[0].seat if plays else turn)
        deal, actions = _undo_pass(hands, seat, offset, passed, received)
        actions += plays
    view = _replayed(row, deal, actions, seat)
    if view[at.PASSED + seat] != to_bitboard(passed):
        raise HeartsError("passed does not fit the turn: seats choose their three cards in order, from 0")
    return view


def _plays(plays: Any) -> list[Play]:
    try:
        pairs = [(seat, card) for seat, card in islice(plays, 53)]
    except (TypeError, ValueError):
        raise HeartsError(f"plays must be a list of [seat, card] pairs, not {short_repr(plays)}") from None
    return [Play(whole_number("a play's seat", seat, 0, 3), parse_card(card)) for seat, card in pairs]


def _unseen(seen: list[Card], rules: Rules) -> tuple[Card, ...]:
    rest = deck_of(rules)
    for card in seen:
        if not rest >> card & 1:
            fault = "appears twice" if deck_of(rules) >> card & 1 else "is not in the small deck"
            raise HeartsError(f"{card_name(card)} {fault}")
        rest ^= 1 << card
    return from_bitboard(rest)


def _hands_after_pass(
    row: at.Row, rules: Rules, seat: int, kept: list[Card], passed: list[Card], plays: list[Play], opener: int
) -> list[list[Card]]:
    """Give the hidden cards to seats that can hold them."""
    from scipy.optimize import linear_sum_assignment  # slow to import

    deck = deck_of(rules)
    hands = [kept if one == seat else [card for player, card in plays if player == one] for one in range(4)]
    hidden = _unseen([card for cards in hands for card in cards], rules)
    allowed = allowed_by_play(_unchecked_view(row, seat, kept, passed, plays, opener))
    places = [other for other in range(4) for _ in range(deck.bit_count() // 4 - len(hands[other]))]
    clashes = np.array([~allowed[other] >> card & 1 for other in places for card in hidden], np.int64)
    clashes = clashes.reshape(len(places), len(hidden))
    matched = linear_sum_assignment(clashes)
    if len(places) != len(hidden) or clashes[matched].any():
        raise HeartsError("no deal fits this view: the other seats cannot hold the cards that are left")
    for place, index in zip(*matched, strict=True):
        hands[places[place]].append(hidden[index])
    return hands


def _unchecked_view(
    row: at.Row, seat: int, kept: list[Card], passed: list[Card], plays: list[Play], opener: int
) -> at.Row:
    """Make the plays on a table without hidden cards, whether or not some deal allows them."""
    view = row.copy()
    view[at.HAND : at.HAND + 4] = 0
    view[at.HAND + seat], view[at.PASSED + seat] = to_bitboard(kept), to_bitboard(passed)
    view[at.PHASE], view[at.VIEWER], view[at.TURN] = at.PLAYING, seat, opener
    for player, card in plays:
        _check_turn(view, player)
        view[at.LEGAL] = 1 << card
        single.try_move(view, card)
    return view


def _check_turn(row: at.Row, player: int) -> None:
    number, due = row[at.PLAY_COUNT] + 1, row[at.TURN]
    if player != due:
        raise HeartsError(f"play {number} is by seat {player}, but it is the turn of seat {due}")


def _undo_pass(
    hands: list[list[Card]], seat: int, offset: int, passed: list[Card], received: list[Card]
) -> tuple[list[list[Card]], list[Play]]:
    """Return a deal, and the passes that make these hands of it."""
    if not offset:
        return hands, []
    gifts = [cards[:3] for cards in hands]
    gifts[seat], gifts[(seat + offset) % 4] = received, passed
    if any(len({*gift} & {*cards}) != 3 for gift, cards in zip(gifts, hands, strict=True)):
        raise HeartsError("a card in passed or received is held or played by the wrong seat")
    passes = gifts[offset:] + gifts[:offset]
    deal = [[*({*hands[one]} - {*gifts[one]}), *passes[one]] for one in range(4)]
    return deal, [Play(giver, card) for giver, cards in enumerate(passes) for card in cards]


def _replayed(row: at.Row, deal: list[list[Card]], actions: list[Play], seat: int) -> at.Row:
    row[at.HAND : at.HAND + 4] = [to_bitboard(cards) for cards in deal]
    single.reopen(row)
    for player, card in actions:
        _check_turn(row, player)
        number = row[at.PLAY_COUNT] + 1
        if single.try_move(row, card) == single.REFUSED:
            raise HeartsError(f"play {number}: the rules do not let seat {player} play {card_name(card)}")
    view = np.empty_like(row)
    single.view(row, seat, view)
    return view
