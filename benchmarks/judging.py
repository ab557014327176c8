"""The pieces of work of the coach's benchmark. Each is kept as a file, so that a stopped run goes on."""

import hashlib
import importlib.resources
import json
import random
from collections.abc import Callable, Sequence
from concurrent.futures import as_completed
from pathlib import Path
from typing import Any

import numpy as np
from loky import get_reusable_executor

import hearts_agents
from hearts_agents import OptionAdvice
from hearts_env import Table
from hearts_env.cards import card_names
from hearts_env.files import write_atomically
from hearts_game.coach import search
from hearts_game.coach.advice import Hint
from hearts_game.coach.search import Coach, hards_choice
from hearts_game.positions.codes import code_of, hand_of
from hearts_game.positions.hands import as_dealt, choice_at, decisions, view_at
from hearts_game.storage.verdicts import Comparison, Reason
from hearts_game.text import advice, words
from hearts_game.text.words import Names

DEEP_SEED = 1  # so that the deep search shares no deal with the coach's


def hand_played(level: str, seed: int) -> Table:
    """Draw one hand from a game of four `normal`s, and play it again with `level` in the first seat."""
    normal, own = hearts_agents.load("normal", 0), hearts_agents.load(level, 0)
    table, deals = Table(seed=seed), []
    while not table.game_over:
        if table.hand_over:
            table.next_hand()
        table.play(normal.act(table.view()))
        if table.hand_over:
            deals.append(as_dealt(table))
    table = random.Random(seed).choice(deals)
    while not table.hand_over:
        table.play((normal if table.turn else own).act(table.view()))
    return table


def judged(level: str, seed: int) -> dict[str, Any]:
    hand = hand_played(level, seed)
    return {"code": code_of(hand), "notes": [one.note().model_dump() for one in Coach().judge(hand, 0)]}


def rated(level: str, seed: int) -> dict[str, Any]:
    """Judge only what a rating needs. Hard's own choice adds exactly 0 to it, whatever the search finds."""
    hand, coach = hand_played(level, seed), Coach()
    steps = decisions(hand, 0)
    own = [
        step
        for step in steps[:-1]
        if set(choice_at(hand, 0, step)) != set(hards_choice(view_at(hand, 0, step)))
    ]
    notes = [coach.verdict_at(hand, 0, step).note().model_dump() for step in (*own, *steps[-1:])]
    return {"code": code_of(hand), "notes": notes}


def deeply_judged(code: str, step: int, depth: int) -> dict[str, Any]:
    return Coach(DEEP_SEED).verdict_at(hand_of(code), 0, step, depth).note().model_dump()


def explained(code: str, step: int, version: str) -> list[dict[str, Any]]:
    """Explain every mistake that could be made at a decision. `version` only keeps older reasons apart."""
    verdict = Coach().verdict_at(hand_of(code), 0, step)
    level = [option for option in verdict.shown if verdict.standing(option) in ("pick", "level")]
    found = []
    for option in verdict.advice.options:
        if (compared := verdict.compare(option)).is_mistake:
            reason = compared.reason if compared.reason and compared.reason.cause else None
            named = [part for part in (reason, reason and reason.also) if part]
            shared = any(is_shared(part, verdict, option, other) for part in named for other in level)
            facts = {"cause": reason.cause if reason else "", "shared": shared}
            found.append(facts | {"chosen": option is verdict.yours, "said": described(verdict, compared)})
    return found


def is_shared(reason: Reason, hint: Hint, mistake: OptionAdvice, level: OptionAdvice) -> bool:
    """Check a reason's claim against a level option by its cards and its advice, not as the coach does."""
    named, cards = {*reason.cards}, {*level.cards}
    figure = {
        "moon left open": "concedes_moon",
        "moon missed": "shoots_moon",
        "game lost": "win_chance",
        "game won": "win_chance",
        "jack": "takes_jack",
        "lead taken": "takes_trick",
        "no way out": "takes_trick",
    }.get(reason.cause)
    if figure:
        own, worse, best = (getattr(option, figure) for option in (level, mistake, hint.pick))
        return bool(abs(own - worse) < abs(own - best))
    if reason.cause in ("high card kept", "high spade", "queen kept"):
        return not named & cards
    if reason.cause == "void":
        return any(card // 13 == reason.suit and card not in cards for card in hint.view.hand)
    if reason.cause in ("risky suit", "smoking out"):
        return all(card // 13 != reason.cards[0] // 13 for card in cards)
    if reason.cause == "wrong target":  # whose points the advice does not give
        means = [
            np.mean([hand.points[reason.place or 0] for hand in option.rollouts])
            for option in (level, mistake, hint.pick)
        ]
        return bool(abs(means[0] - means[1]) < abs(means[0] - means[2]))
    return named <= cards  # the others blame a card that the mistake plays or passes


def described(hint: Hint, choice: Comparison) -> str:
    view, names = hint.view, Names()
    played = " / ".join(words.plays(trick.plays, names) for trick in view.tricks)
    costs = ", ".join(f"{card_names(one.cards)} {one.loss:.1f} {hint.standing(one)}" for one in hint.shown)
    return (
        f"Totals {view.scores}, points {view.points}. {words.PASSES[view.pass_offset]}. Played: {played}\n"
        f"Holding {card_names(view.hand)}, after {words.plays(view.trick, names) or 'no card'}. {costs}\n"
        f"{advice.remark(choice, names)}\n{advice.headline(hint)} {advice.why(hint, names)}"
    )


class Parts:
    """Does work on every core, but none that the folder already has from the same search."""

    def __init__(self, folder: Path, workers: int) -> None:
        verdicts = Coach(samples=16).judge(hand_played("easy", 0), 0)
        answers = [(one.standing(two), two.loss, two.loss_error) for one in verdicts for two in one.shown]
        searching = source_digest("hearts_agents.search")
        self.folder, self._workers = folder / digest(search.SAMPLES, searching, answers), workers

    def get(self, work: Callable[..., Any], calls: Sequence[tuple[Any, ...]]) -> list[Any]:
        paths = [self.folder / work.__name__ / f"{digest(*call)}.json" for call in calls]
        waiting = {path: call for path, call in zip(paths, calls, strict=True) if not path.exists()}
        if self._workers > 1:
            executor = get_reusable_executor(self._workers)
            futures = {executor.submit(work, *call): path for path, call in waiting.items()}
            results = ((futures[future], future.result()) for future in as_completed(futures))
        else:
            results = ((path, work(*call)) for path, call in waiting.items())
        for path, result in results:
            write_atomically(path, json.dumps(result))
        return [json.loads(path.read_text()) for path in paths]


def digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def source_digest(package: str) -> str:
    files = (file for file in importlib.resources.files(package).iterdir() if file.name.endswith(".py"))
    return digest(*sorted(file.read_bytes() for file in files))
