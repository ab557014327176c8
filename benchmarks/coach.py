"""The coach: its hints' agreement and time, its named causes, the levels' points lost, and History's speed.

One seat is played by each level, on the same deals and against `normal`. Times are process times.
"""

import argparse
import asyncio
import itertools
import random
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

import numpy as np
from measuring import machine, mean, print_table

import hearts_agents
from hearts_env import Rules, Table, View
from hearts_env.cards import card_names
from hearts_game.coach.advice import Verdict
from hearts_game.coach.progress import background
from hearts_game.coach.search import Coach
from hearts_game.faces.tui import warm_up
from hearts_game.faces.tui.app import HeartsApp
from hearts_game.positions.hands import decisions, view_at
from hearts_game.storage.saves import Save
from hearts_game.storage.statistics import Result, Statistics
from hearts_game.storage.store import GAMES, STATISTICS, Store
from hearts_game.table.game import Game
from hearts_game.table.launch_options import LaunchOptions
from hearts_game.table.lobby import Lobby
from hearts_game.text import advice
from hearts_game.text.words import Names

FULL_SIZES = {"hints": 100, "hands": 30, "more_hands": 100, "games": 10_000}
CLOSE_LEVELS = ("normal", "hard")  # which take more hands to tell apart


def hands_of(level: str, first_seed: int) -> Iterator[Table]:
    bots = [hearts_agents.load(name, 0) for name in (level, "normal", "normal", "normal")]
    for seed in itertools.count(first_seed):
        table = Table(seed=seed)
        while not table.game_over:
            if table.hand_over:
                table.next_hand()
            table.play(bots[table.turn].act(table.view()))
            if table.hand_over:
                yield table.copy()


def measure_hints(views: list[View]) -> None:
    coach, second = Coach(0), Coach(1)
    coach.hint(views[0])  # loads the kernels
    beaten, agreed, seconds = 0, 0, {"card": [], "pass": []}
    for view in views:
        started = time.process_time()
        hint = coach.hint(view)
        advice.why(hint, Names())
        seconds["pass" if view.passing else "card"].append(time.process_time() - started)
        if any(option.loss < 0 for option in hint.advice.options):
            beaten += 1
        other = second.hint(view).best
        rating = hint if hint.rated(other) else coach.hint(view, other)
        if rating.rated(other).loss - rating.rated(hint.best).loss <= 1:
            agreed += 1
    print(f"\nOf {len(views)} hints, an option beats the pick in {beaten}.")
    print(f"A second seed's pick is rated within a point in {agreed}.")
    rows = [
        (kind, str(len(times)), f"{np.mean(times):.2f}", f"{max(times):.2f}")
        for kind, times in seconds.items()
        if times
    ]
    print_table(("hint, with its reason", "count", "mean, s", "longest, s"), rows)


def describe(verdict: Verdict) -> str:
    view, note = verdict.view, verdict.note()
    played = " / ".join(card_names(card for _, card in trick.plays) for trick in view.tricks)
    return (
        f"\nTotals {view.scores}, points {view.points}, pass offset {view.pass_offset}. Played: {played}\n"
        f"Holding {card_names(view.hand)}, after {card_names(card for _, card in view.trick) or 'no card'}\n"
        f"{advice.choice_made(note)} {advice.explanation(note, Names())} [{note.cause}]"
    )


def measure_levels(options: argparse.Namespace) -> None:
    coach, rows, mistakes = Coach(), [], []
    for level in options.levels:
        counts = sorted({options.hands, options.more_hands}) if level in CLOSE_LEVELS else [options.hands]
        losses, own = [], []
        for hand in itertools.islice(hands_of(level, options.seed), counts[-1]):
            verdicts = list(coach.judge(hand, 0))
            losses.append(sum(max(verdict.yours.loss, 0.0) for verdict in verdicts))
            own.append(sum(verdict.yours.points - verdict.pick.points for verdict in verdicts))
            if level == "normal":
                mistakes += [
                    (verdict.note().cause or "none", describe(verdict))
                    for verdict in verdicts
                    if verdict.is_mistake
                ]
        rows += [(f"`{level}`", str(count), mean(losses[:count]), mean(own[:count])) for count in counts]
    print_table(("level", "hands", "points lost per hand, 95%", "own points alone"), rows)
    causes = Counter(cause for cause, _ in mistakes)
    print(f"\n{len(mistakes) - causes['none']} of `normal`'s {len(mistakes)} mistakes have a named cause.")
    print_table(("cause", "mistakes"), [(cause, str(count)) for cause, count in causes.most_common()])
    for _, description in random.Random(0).sample(mistakes, min(options.explanations, len(mistakes))):
        print(description)


def fill_home(folder: Path, games: int) -> None:
    """Store one whole game under many names."""
    game, bot = Game(Save.new(Rules(), ("normal",) * 3, 0)), hearts_agents.load("normal", 0)
    while not game.over:
        if game.table.hand_over:
            game.deal()
        else:
            game.advance(bot.act(game.table.view()))
    game.to_save().write(folder / "model")
    text, result = (folder / "model").read_text(), Result.of(game.to_save(), game.finished_hands)
    ids = [f"2026-01-01-120000-{number:05}" for number in range(games)]
    (folder / GAMES).mkdir()
    for name in ids:
        (folder / GAMES / f"{name}.json").write_text(text.replace(game.id, name))
    Statistics(results=[result.model_copy(update={"id": name}) for name in ids]).write(folder / STATISTICS)


async def measure_history(folder: Path, games: int) -> None:
    warm_up.engine()
    warm_up.bots()
    rows = []
    # No hand is judged in the background, since that thread's time would be counted.
    with mock.patch.object(background, "RECENT_HANDS", 0), Lobby(Store(folder), LaunchOptions()) as lobby:
        async with HeartsApp(lobby).run_test(size=(120, 40)) as pilot:
            for key, name in (("i", "History"), ("t", "Statistics")):
                await pilot.pause()
                started = time.process_time()
                await pilot.press(key)
                while type(pilot.app.screen).__name__ != f"{name}Screen":
                    await asyncio.sleep(0.01)
                await pilot.pause()
                rows.append((name, f"{time.process_time() - started:.2f}"))
                await pilot.press("escape")
    print_table((f"with {games:,} games", "from the key to the painted screen, s"), rows)


def main() -> None:
    parts = ("hints", "levels", "history")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="the sizes that the docs quote")
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--levels", nargs="+", default=["easy", "normal", "hard", "expert"])
    parser.add_argument("--hints", type=int, default=8)
    parser.add_argument("--hands", type=int, default=2, help="to judge for each level")
    parser.add_argument("--more-hands", type=int, default=4, help="to judge for normal and hard")
    parser.add_argument("--games", type=int, default=1000, help="to list in History")
    parser.add_argument("--seed", type=int, default=100, help="of the first game")
    parser.add_argument("--explanations", type=int, default=0, help="print so many, drawn at random")
    if parser.parse_args().full:
        parser.set_defaults(**FULL_SIZES)
    options = parser.parse_args()

    asked = [options.only] if options.only else parts
    print(machine("onnxruntime"))
    if "hints" in asked:
        hands = itertools.islice(hands_of("normal", options.seed), options.hints)
        views = [view_at(hand, 0, step) for hand in hands for step in decisions(hand, 0)]
        measure_hints(random.Random(0).sample(views, options.hints))
    if "levels" in asked:
        measure_levels(options)
    if "history" in asked:
        with tempfile.TemporaryDirectory() as folder:
            fill_home(Path(folder), options.games)
            asyncio.run(measure_history(Path(folder), options.games))


if __name__ == "__main__":
    main()
