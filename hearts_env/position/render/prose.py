"""What one seat knows, in plain words, for people and for language models."""

from collections.abc import Iterable, Iterator, Sequence

from hearts_env.cards import card_name, card_names
from hearts_env.engine import layout as at
from hearts_env.position.public import Play, Position
from hearts_env.position.render.rulebook import rules_in_force
from hearts_env.rules import Rules

_PLACES = ("You", "Left", "Across", "Right")  # clockwise from the viewer


def describe(view: Position, seat: int) -> str:
    names = [_PLACES[(other - seat) % 4] for other in range(4)]
    dealer = "You are" if view.dealer == seat else f"{names[view.dealer]} is"
    lines = [
        f"You are playing Hearts in seat {seat}. Play goes round from you to Left, Across and Right.",
        *_rules(view.rules),
        f"This is hand {view.hand_number + 1}. {dealer} the dealer.",
        f"Game totals: {_by_place(view.scores, seat)}.",
        *_passing(view, seat, names),
        *(() if view.passing else _tricks(view, seat, names)),
        f"Your cards: {card_names(view._hands[seat]) or 'none'}.",
        *(_ending(view, names) if view.hand_over else _turn(view, seat, names)),
    ]
    return "\n".join(lines)


def _rules(rules: Rules) -> list[str]:
    standard = rules_in_force(Rules())
    changed = [f"- {title}: {text}" for title, text in rules_in_force(rules) if (title, text) not in standard]
    if changed:
        return ["The rules are the standard ones, except for these:", *changed]
    return [f"The rules are the standard ones, and the game ends when a total reaches {rules.target}."]


def _passing(view: Position, seat: int, names: Sequence[str]) -> Iterator[str]:
    taker, giver = (seat + view.pass_offset) % 4, (seat - view.pass_offset) % 4
    passed = card_names(view._passes[seat])
    if not view.pass_offset:
        yield "No cards are passed in this hand."
    elif view.passing:
        yield f"You pass three cards to {names[taker]}, and will then receive three from {names[giver]}."
        yield f"Chosen for your pass so far: {passed or 'none'}."
    else:
        received = card_names(view._passes[giver])
        yield f"You passed {passed} to {names[taker]}, and received {received} from {names[giver]}."


def _tricks(view: Position, seat: int, names: Sequence[str]) -> Iterator[str]:
    def played(plays: Iterable[Play]) -> str:
        return ", ".join(f"{names[player]} {card_name(card)}" for player, card in plays)

    for number, (plays, winner) in enumerate(view.tricks, 1):
        yield f"Trick {number}: {played(plays)}. {names[winner]} took it."
    if view.trick:
        yield f"Trick {len(view.tricks) + 1} so far: {played(view.trick)}."
    if view.hand_over:
        yield f"Scores for this hand, which the totals include: {_by_place(view.points, seat)}."
        return
    yield f"Points taken in this hand: {_by_place(view.points, seat)}."
    if view.rules.breaking != "none":
        yield "Hearts are broken." if view.hearts_broken else "Hearts are not broken."


def _turn(view: Position, seat: int, names: Sequence[str]) -> Iterator[str]:
    if view.passing:
        task = f"choose the {('first', 'second', 'third')[view._row.item(at.PASS_COUNT) % 3]} card to pass"
    else:
        task = "play to this trick" if view.trick else f"lead to trick {len(view.tricks) + 1}"
    if view.turn == seat:
        yield f"It is your turn to {task}."
        yield f"Legal cards: {card_names(view.legal)}."
    else:
        yield f"{names[view.turn]} is to {task}, so you have no legal card now."


def _ending(view: Position, names: Sequence[str]) -> Iterator[str]:
    if view.shooter is not None:
        yield f"{names[view.shooter]} shot the moon."
    winners = " and ".join(names[seat] for seat in view.winners)
    yield f"The game is over. {winners} won it." if view.game_over else "The hand is over."


def _by_place(values: Sequence[int], seat: int) -> str:
    return ", ".join(f"{name} {values[(seat + place) % 4]}" for place, name in enumerate(_PLACES))
