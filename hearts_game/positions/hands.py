"""Going back in a hand. A table remembers its deal and its moves, so it is its own record."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from hearts_env import Rules, Table, View
from hearts_env.cards import Card
from hearts_env.options import MAX_GAME_HANDS
from hearts_env.position.public import Position
from hearts_game.positions.knowledge import is_decided

PASS_SIZE = 3
SEATS = ("You", "West", "North", "East")  # clockwise from one's own

_Value = TypeVar("_Value")


def clockwise(by_seat: Sequence[_Value], first: int) -> tuple[_Value, ...]:
    """Return four values from that of the seat `first` on. Its negative turns them back."""
    return (*by_seat[first:], *by_seat[:first])


def as_dealt(table: Table, first: int = 0) -> Table:
    """Return the table before the hand's first move, with the seats numbered from `first`."""
    gained = table.points if table.hand_over else (0, 0, 0, 0)
    scores = [total - points for total, points in zip(table.scores, gained, strict=True)]
    return Table.from_dict(  # which takes any totals that play can reach, unlike the constructor
        {
            "rules": table.rules,
            "seed": table.seed,
            "hand_number": table.hand_number,
            "hands": clockwise(table.deal, first),
            "dealer": (table.dealer - first) % 4,
            "scores": clockwise(scores, first),
        }
    )


def seen_from(table: Table, seat: int) -> Table:
    """Return the same hand with the seats numbered from `seat`."""
    turned = as_dealt(table, seat)
    if table.passing:
        return turned
    passes = [card for cards in clockwise(table.passes, seat) for card in cards]
    for card in (*passes, *(play.card for play in table.plays)):
        turned.play(card)
    return turned


def moves(table: Table) -> Iterator[tuple[Table, Card]]:
    """Yield each move of the hand so far, with the table just before it."""
    before = as_dealt(table)
    for card in table.actions:
        yield before.copy(), card
        before.play(card)


def step_of(position: Position) -> int:
    """Number the decision at hand: 0 for the pass, and n for the hand's nth card."""
    return 0 if position.passing else len(position.plays) + 1


def before_step(hand: Table, step: int) -> Table:
    """Return the table before the pass, which is step 0, or before the hand's nth card."""
    table = as_dealt(hand)
    for card in hand.actions[: len(hand.actions) - len(hand.plays) + step - 1] if step else ():
        table.play(card)
    return table


def view_to_pass(table: Table, seat: int) -> View:
    return table_to_pass(table, seat).view(seat)


def table_to_pass(table: Table, seat: int) -> Table:
    """Return a table where a seat is to pass. The engine needs the seats before it to pass first."""
    dealt = as_dealt(table)
    while dealt.turn != seat:
        dealt.play(dealt.legal[0])
    return dealt


def view_at(hand: Table, seat: int, step: int) -> View:
    return before_step(hand, step).view(seat) if step else view_to_pass(hand, seat)


def choice_at(hand: Table, seat: int, step: int) -> tuple[Card, ...]:
    return (hand.plays[step - 1].card,) if step else tuple(hand.passes[seat])


def decisions(hand: Table, seat: int) -> list[int]:
    """Return the steps so far at which a seat had a choice that could matter."""
    turns = [before for before, _ in moves(hand) if before.turn == seat and not before.passing]
    real = [before for before in turns if len(before.legal) > 1 and not is_decided(before.view())]
    steps = [len(before.plays) + 1 for before in real]
    return [0, *steps] if hand.passes[seat] else steps


def game_ended(position: Position) -> bool:
    """Say whether the game is won, or has reached the limit of hands and is scored as it stands."""
    return position.game_over or (position.hand_over and position.hand_number + 1 >= MAX_GAME_HANDS)


def reaches_target(scores: Sequence[int], rules: Rules) -> bool:
    return max(scores) > rules.target if rules.end == "exceed" else max(scores) >= rules.target


def place(position: Position, seat: int) -> int:
    """Return the seat's rank by total, from 1. Tied seats share the better place."""
    return 1 + sum(total < position.scores[seat] for total in position.scores)
