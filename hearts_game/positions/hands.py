"""Going back in a hand. A table remembers its deal and its moves, so it is its own record."""

from collections.abc import Iterable, Iterator

from hearts_env import Rules, Table
from hearts_env.cards import HEARTS, JACK, QUEEN, Card
from hearts_env.options import MAX_GAME_HANDS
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


def seen_from(table: Table, seat: int) -> Table:
    """Return the same hand with the seats renumbered, so that `seat` is the player's."""
    turned = as_dealt(table, seat)
    if table.passing:
        return turned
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


def before_step(hand: Table, step: int) -> Table:
    """Return the table just before the player's pass, which is step 0, or before the hand's nth card."""
    table = as_dealt(hand)
    for card in hand.actions[: len(hand.actions) - len(hand.plays) + step - 1] if step else ():
        table.play(card)
    return table


def game_ended(position: Position) -> bool:
    """Say whether the game is won, or has reached the limit of hands and is scored as it stands."""
    return position.game_over or (position.hand_over and position.hand_number + 1 >= MAX_GAME_HANDS)


def point_cards(cards: Iterable[Card], rules: Rules) -> list[Card]:
    special = (QUEEN, JACK) if rules.jack_of_diamonds else (QUEEN,)
    return sorted(card for card in cards if card // 13 == HEARTS or card in special)


def place(position: Position, seat: int) -> int:
    """Return the seat's rank by total, from 1. Tied seats share the better place."""
    return 1 + sum(total < position.scores[seat] for total in position.scores)
