"""Hints, options, examples and readings. All but `note_at` are given one seat's view, and no hidden card."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from hearts_agents import OptionAdvice
from hearts_env import Table, View
from hearts_env.cards import Card
from hearts_game.coach.advice import Hint, Verdict
from hearts_game.coach.example import Example, typical_example
from hearts_game.coach.reading import read_table
from hearts_game.coach.reasons.shape import near_the_end
from hearts_game.coach.search import DEPTHS, Coach
from hearts_game.coach.speaking_up import objection
from hearts_game.faces.web.protocol import Json
from hearts_game.positions.knowledge import point_cards
from hearts_game.storage.verdicts import Cost, Note
from hearts_game.text import advice, reading, second_opinion
from hearts_game.text.words import Names

_coach = functools.cache(Coach)


class Question(NamedTuple):
    """A decision that the coach has been asked about."""

    view: View
    names: Names
    cards: tuple[Card, ...] = ()  # the person's own choice
    depth: int = 1
    probabilities: Mapping[tuple[Card, ...], float] | None = None  # of a bot that is compared


def warm_up() -> None:
    """Load Expert and its kernels, so that the first hint does not wait for them."""
    Coach(samples=2).hint(Table("small", seed=0, hand_number=3).view())


def figures(costs: Iterable[Cost], best: tuple[Card, ...]) -> list[Json]:
    """Return the tags for the cards."""
    others = [
        {"card": card, "text": f"{loss:+z.1f}", "tone": "bad" if is_clear else "level"}
        for card, loss, is_clear in costs
        if card not in best
    ]
    return [*others, *({"card": card, "text": "pick", "tone": "good"} for card in best)]


def hint_for(question: Question) -> Json:
    view, names = question.view, question.names
    hint = _coach().hint(view, depth=question.depth)
    remarks = [
        {"card": option.cards[0], "why": advice.remark(hint.compare(option), names)}
        for option in (() if view.passing else hint.shown[1:])
    ]
    return {
        "best": hint.best,
        "figures": figures(hint.costs, hint.best),
        "headline": advice.headline(hint),
        "why": advice.why(hint, names),
        "remarks": remarks,
    }


def note_at(hand: Table, seat: int, step: int, depth: int) -> Note:
    return _coach().verdict_at(hand, seat, step, depth).note()


def verdict_on(view: View, cards: Sequence[Card], depth: int) -> Verdict:
    return _coach().verdict(view, cards, depth)


def objection_to(question: Question) -> str:
    verdict = objection(_coach(), question.view, question.cards, question.depth)
    return reading.objection(verdict, question.names) if verdict else ""


def options_of(question: Question) -> tuple[Json, Note | None]:
    """Return every option with its reason, and the verdict on the person's own choice."""
    view, _, cards, depth, _ = question
    verdict = _coach().verdict(view, cards, depth) if cards else None
    hint = verdict or _coach().hint(view, depth=depth)
    yours = [verdict.yours] if verdict and verdict.yours not in hint.shown else []
    return {
        "headline": advice.headline(hint),
        "outlook": advice.outlook(hint),
        "depth": advice.depth(hint),
        "can_deepen": hint.depth < DEPTHS[-1],
        "options": [_option(hint, option, question) for option in (*hint.shown, *yours)],
        "legend": advice.LEGEND,
    }, verdict.note() if verdict else None


def _option(hint: Hint, option: OptionAdvice, question: Question) -> Json:
    standing, names, odds = hint.standing(option), question.names, question.probabilities
    if standing == "mistake":
        why = advice.because(hint.compare(option), names)
    else:
        why = advice.why(hint, names) if standing == "pick" else ""
    expected = (
        f"{option.win_chance:.0%} to win the game"
        if near_the_end(hint.view)
        else f"{option.points:z.1f} points"
    )
    return {
        "cards": option.cards,
        "standing": standing,
        "verdict": advice.STANDINGS[standing],
        "cost": advice.cost(option),
        "loss": round(option.loss, 2),
        "expected": expected,
        "odds": second_opinion.percent(odds[option.cards]) if odds else "",
        "yours": set(option.cards) == set(question.cards),
        "why": why,
    }


def example_of(question: Question, cards: list[Card]) -> Json | None:
    """Play out one imagined deal after an option, and after the pick."""
    hint, names = _coach().hint(question.view, question.cards, question.depth), question.names
    if (option := hint.rated(cards)) is None or option is hint.pick:
        return None
    example = typical_example(hint, option)
    return {
        "seat": question.view.seat,
        "names": list(names),
        "summary": advice.example_summary(example),
        "imagined": {
            "hands": example.holdings,
            "passes": advice.example_passes(example, names),
            "lines": [_line(example, side, names) for side in (0, 1)],
        },
    }


def _line(example: Example, side: int, names: Names) -> Json:
    hand = example.endings[side]
    tricks = [
        {"plays": plays, "winner": winner, "scores": bool(point_cards(dict(plays).values(), hand.rules))}
        for plays, winner in hand.tricks
    ]
    return {
        "title": advice.example_title(example, side),
        "result": advice.example_result(example, side, names),
        "first": example.first_trick + 1,
        "tricks": tricks[example.first_trick :],
    }


def reading_of(view: View, names: Names) -> Json:
    read = read_table(view)
    parts = [
        {"heading": heading, "why": text}
        for heading, text in reading.paragraphs(read, view, names)
        if "\n" not in text  # the cards still out, which a page draws
    ]
    return {"out": read.out, "parts": parts}
