"""Going back in a hand. A table remembers its deal and its moves, so it is its own record."""

from collections.abc import Iterable, Iterator

from hearts_env import Rules, Table, View
from hearts_env.cards import HEARTS, JACK, QUEEN, Card
from hearts_env.position import Position

YOU = 0
PASS_SIZE = 3


def as_dealt(table: Table, seat: int = YOU) -> Table:
    """Return the table before the hand's first move, turned so that `seat` is the player's."""
    seats = [(seat + place) % 4 for place in range(4)]
    return Table.from_dict(  # which takes any totals that play can reach, unlike the constructor
        {
            "rules": table.rules,
            "seed": table.seed,
            "hand_number": table.hand_number,
            "hands": [table.deal[other] for other in seats],
            "dealer": (table.dealer - seat) % 4,
            "scores": [table.scores[other] - table.points[other] * table.hand_over for other in seats],
        }
    )


def any_deal(view: View) -> Table:
    """Return a table that gives the player this view of a fresh deal. The other hands are made up."""
    unseen = [card for hand in Table(view.rules, 0).hands for card in hand if card not in view.hand]
    hands = [view.hand, unseen[0::3], unseen[1::3], unseen[2::3]]
    return Table(
        view.rules, 0, hand_number=view.hand_number, hands=hands, dealer=view.dealer, scores=view.scores
    )


def seen_from(table: Table, seat: int) -> Table:
    """Return the same finished hand with the seats renumbered, so that `seat` is the player's."""
    turned = as_dealt(table, seat)
    passes = [card for place in range(4) for card in table.passes[(seat + place) % 4]]
    for card in (*passes, *(play.card for play in table.plays)):
        turned.play(card)
    return turned


def moves(table: Table) -> Iterator[tuple[Table, Card]]:
    """Yield each move of the hand so far, with the table just before it."""
    before = as_dealt(table)
    for card in table.actions:
        yield before.copy(), card
        before.play(card)


def point_cards(cards: Iterable[Card], rules: Rules) -> list[Card]:
    special = (QUEEN, JACK) if rules.jack_of_diamonds else (QUEEN,)
    return sorted(card for card in cards if card // 13 == HEARTS or card in special)


def place(position: Position, seat: int) -> int:
    """Return the seat's rank by total, from 1. Tied seats share the better place."""
    return 1 + sum(total < position.scores[seat] for total in position.scores)
