"""What the plain game prints of the play."""

from collections.abc import Sequence

from hearts_env import Table
from hearts_env.cards import card_name, card_names
from hearts_game.faces.plain.lines import style, tell
from hearts_game.positions.hands import point_cards
from hearts_game.table.events import CardPlayed
from hearts_game.text import words
from hearts_game.text.words import SEATS


def by_seat(values: Sequence[object]) -> str:
    names = (style().names[0], *SEATS[1:])  # `tell` names the others
    return ", ".join(f"{name} {value}" for name, value in zip(names, values, strict=True))


def tell_card(played: CardPlayed) -> None:
    view = played.view
    tell(f"{words.does(played.seat, 'lead' if len(view.trick) == 1 else 'play')} {card_name(played.card)}.")
    if not view.trick:
        tell(words.trick_taken(view.tricks[-1], view.rules), "")


def tell_hand_end(table: Table) -> None:
    tell("", f"Hand {table.hand_number + 1} is over. {words.moon(table)}".strip())
    for seat, name in enumerate(SEATS):
        taken = card_names(point_cards(table.taken[seat], table.rules)) or "no point cards"
        tell(f"  {name} took {taken}: {table.points[seat]} this hand, {table.scores[seat]} in all.")


def tell_score_sheet(hands: Sequence[Table], totals: Sequence[int]) -> None:
    for hand in hands:
        tell(f"Hand {hand.hand_number + 1}: {by_seat(hand.points)}.")
    tell(f"Totals: {by_seat(totals)}.")
