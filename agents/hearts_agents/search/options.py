"""What a seat may choose between: cards that differ, or whole passes, and a policy's probability of each."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np

from hearts_agents.bots.equivalent_cards import run_around
from hearts_agents.bots.policy import PolicyBot
from hearts_env import HeartsError, View, Views
from hearts_env.cards import CardLike, card_names, to_bitboard
from hearts_env.engine import from_row, from_rows, row_of
from hearts_env.engine import layout as at
from hearts_env.position.set_up import card_list

Option: TypeAlias = tuple[int, ...]  # one card to play, or a whole pass in order of id

PASS_SIZE = 3


def option_of(cards: CardLike | Iterable[CardLike]) -> Option:
    """Read one card or several, as ids or names."""
    return tuple(sorted(card_list("an option", cards if np.iterable(cards) else [cards])))


def checked_option(view: View, cards: CardLike | Iterable[CardLike]) -> Option:
    option = option_of(cards)
    if not view.passing and not (len(option) == 1 and option[0] in view.legal):
        raise HeartsError(
            f"include one legal card ({card_names(view.legal)}), not {card_names(option) or 'none'}"
        )
    held = {*view.passed} <= {*option} <= {*view.passed, *view.hand}
    if view.passing and not (held and len({*option}) == len(option) == PASS_SIZE):
        chosen = f", with {card_names(view.passed)} among them" if view.passed else ""
        raise HeartsError(
            f"include a pass of three of the seat's cards{chosen}, not {card_names(option) or 'none'}"
        )
    return option


def run_of(view: View, card: int) -> int:
    """Return the legal cards that are equivalent to one of them, as a bitboard."""
    return run_around(row_of(view), card)


def ranked_options(view: View, policy: PolicyBot) -> dict[Option, float]:
    """Return every option with the policy's chance of choosing it, the likeliest first.

    Of a run of cards, only the likeliest is an option.
    """
    if view.passing:
        chances = _pass_chances(view, policy)
        return {cards: chances[cards] for cards in sorted(chances, key=lambda cards: -chances[cards])}
    by_card, runs = policy.probabilities(view).tolist(), dict[int, int]()
    for card in sorted(view.legal, key=lambda card: -by_card[card]):
        runs.setdefault(run_of(view, card), card)
    return {(card,): by_card[card] for card in runs.values()}


def _pass_chances(view: View, policy: PolicyBot) -> dict[Option, float]:
    """Add up the chances of the orders in which each pass can be picked."""
    chances = {view.passed: 1.0}
    for _ in range(PASS_SIZE - len(view.passed)):
        next_cards = policy.probabilities_batch(from_rows(Views, _having_passed(view, chances))).tolist()
        longer: dict[Option, float] = {}
        for (cards, chance), odds in zip(chances.items(), next_cards, strict=True):
            for card in view.legal:
                if card not in cards:
                    grown = tuple(sorted((*cards, card)))
                    longer[grown] = longer.get(grown, 0.0) + chance * odds[card]
        chances = longer
    return chances


def before_passing(view: View) -> View:
    """Return the view of a seat that is passing, as it was before its first card."""
    return from_row(View, _having_passed(view, [()])[0])


def _having_passed(view: View, choices: Iterable[Option]) -> at.Rows:
    passed = np.array([to_bitboard(cards) for cards in choices], np.int64)
    rows = np.tile(row_of(view), (len(passed), 1))
    rows[:, at.HAND + view.seat] = rows[:, at.LEGAL] = to_bitboard((*view.hand, *view.passed)) ^ passed
    rows[:, at.PASSED + view.seat] = passed
    rows[:, at.PASS_COUNT] = PASS_SIZE * view.seat + np.bitwise_count(passed)
    return rows
