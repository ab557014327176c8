"""`hearts analyse`."""

import dataclasses
import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hearts_cli.commands.options import RulesOption

if TYPE_CHECKING:
    from hearts_game.coach.advice import Hint

_PASS_HELP = "left, right, across or none. By default left, or none if there are --plays but no --passed."
_LEADER_HELP = "Who opened: you, left, across or right. By default, what the cards show."
_SCORES_HELP = "The totals before this hand: yours, and then clockwise."


def _cards(text: str) -> Any:
    return typer.Option(metavar="CARDS", help=text, show_default=False)


def analyse(
    hand: Annotated[str, _cards('Your cards as dealt, such as "QS 10h 2c" or "S:AK2 H:T9".')],
    direction: Annotated[str | None, typer.Option("--pass", metavar="WAY", help=_PASS_HELP)] = None,
    passed: Annotated[str, _cards("The cards that you passed. Without --received, the pass is judged.")] = "",
    received: Annotated[str, _cards("The cards passed to you.")] = "",
    plays: Annotated[str, _cards("Every card played so far, in order, up to your turn.")] = "",
    leader: Annotated[str | None, typer.Option(metavar="SEAT", help=_LEADER_HELP)] = None,
    scores: Annotated[str | None, typer.Option(metavar="A,B,C,D", help=_SCORES_HELP)] = None,
    rules: RulesOption = "standard",
    seed: Annotated[int, typer.Option(metavar="N", help="Fixes the deals that are sampled.")] = 0,
    show: Annotated[bool, typer.Option("--show", help="Also play out one typical deal.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the options as JSON.")] = False,
) -> None:
    """Rate your options in a position from any game, with reasons."""
    from hearts_env import Rules
    from hearts_env.checks import MAX_SEED, whole_number
    from hearts_game.coach.example import typical_example
    from hearts_game.coach.search import Coach
    from hearts_game.faces.plain import coaching
    from hearts_game.positions.reported import Report, reported_view

    report = Report(hand, direction, passed, received, plays, scores, leader)
    view, in_mind = reported_view(report, Rules.of(rules))
    hint = Coach(whole_number("seed", seed, 0, MAX_SEED)).hint(view, in_mind)
    if as_json:
        print(json.dumps(_as_dict(hint), indent=2))
        return
    coaching.tell_position(view)
    coaching.tell_hint(hint, yours := hint.rated(in_mind))
    if show and (other := yours if yours and yours is not hint.pick else hint.runner_up):
        coaching.tell_example(typical_example(hint, other))


def _as_dict(hint: "Hint") -> dict[str, Any]:
    from hearts_env import card_name
    from hearts_game.faces.plain.lines import as_typed
    from hearts_game.text import advice
    from hearts_game.text.words import Names

    options = []
    for option in hint.advice.options:
        figures = {
            field.name: getattr(option, field.name) for field in dataclasses.fields(option) if field.repr
        }
        compared = hint.compare(option)
        said = advice.why(hint, Names()) if option is hint.pick else advice.remark(compared, Names())
        words = {
            "cards": [card_name(card, symbols=False) for card in option.cards],
            "level": not compared.is_mistake,
            "cause": compared.reason.cause or None if compared.reason else None,
            "reason": as_typed(said),
        }
        options.append(figures | words)
    return {"decision": advice.verb(hint.view.passing), "samples": hint.advice.samples, "options": options}
