"""What the plain game prints of the play."""

from collections.abc import Sequence

from hearts_env import Rules, Table, View
from hearts_env.cards import card_names
from hearts_env.position.public import Trick
from hearts_game.faces.plain.lines import names, tell
from hearts_game.positions.knowledge import point_cards
from hearts_game.text import words
from hearts_game.text.titles import house_rules


def by_seat(values: Sequence[object]) -> str:
    return ", ".join(f"{name} {value}" for name, value in zip(names(), values, strict=True))


def trick_so_far(view: View) -> str:
    trick = f"On the table: {words.plays(view.trick, names())}" if view.trick else "You lead"
    return f"Trick {len(view.plays) // 4 + 1}. {words.hearts_state(view)}. {trick}."


def tell_trick(title: str, trick: Trick, rules: Rules) -> None:
    tell(f"{title}: {words.plays(trick.plays, names())}. {words.trick_taken(trick, rules, names())}")


def tell_house_rules(rules: Rules) -> None:
    if house := house_rules(rules):
        tell(f"House rules: {', '.join(house)}.")


def tell_hand_end(hand: View) -> None:
    tell("", f"Hand {hand.hand_number + 1} is over. {words.moon(hand, names())}".strip())
    for seat, (points, total) in enumerate(zip(hand.points, hand.scores, strict=True)):
        taken = card_names(point_cards(hand.taken[seat], hand.rules)) or "no point cards"
        tell(f"  {names().subject(seat)} took {taken}: {points} this hand, {total} in all.")


def tell_score_sheet(hands: Sequence[Table], totals: Sequence[int]) -> None:
    for hand in hands:
        tell(f"Hand {hand.hand_number + 1}: {by_seat(hand.points)}.")
    tell(f"Totals: {by_seat(totals)}.")
