"""The coach: its verdicts against a deeper search, its reasons, its rating and its speed.

`--full` takes about two hours of one core, and uses every core that it is given. Finished work is kept in
`--folder`, so a run that is stopped goes on where it was. Times are process times.
"""

import argparse
import itertools
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from judging import Parts, deeply_judged, explained, hand_played, judged, rated, source_digest
from loky import cpu_count
from measuring import machine, mean, print_table, share

from hearts_game.coach.progress.rating import LEVEL_LOSSES, WINDOW, Rating
from hearts_game.coach.search import DEPTHS, Coach
from hearts_game.positions.hands import decisions
from hearts_game.storage.verdicts import JudgedHand, Note
from hearts_game.text import advice
from hearts_game.text.words import Names

FULL_SIZES = {
    "cards": 150,
    "passes": 50,
    "swept": 60,
    "reasons": 1000,
    "hands": 100,
    "trials": 10,
    "timed": 30,
}
LARGE_LOSS = 2.0  # points
ONE_IN = 4  # of the swept choices that were the pick or level with it, which seldom hide a large loss
MOST_HANDS = 5000  # of each level, in search of mistakes


class Decision(NamedTuple):
    code: str  # of its hand
    note: Note


def hands_of(
    parts: Parts, level: str, seed: int, count: int, work: Callable[..., Any] = judged
) -> list[list[Decision]]:
    hands = parts.get(work, [(level, number) for number in range(seed, seed + count)])
    return [[Decision(hand["code"], Note(**note)) for note in hand["notes"]] for hand in hands]


def mistakes(parts: Parts, options: argparse.Namespace) -> Iterator[Decision]:
    """Yield the mistakes of `normal` and `easy`, who between them err in all the ways that people do."""
    for first in range(options.seed, options.seed + MOST_HANDS, options.batch):
        pairs = zip(
            *(hands_of(parts, level, first, options.batch) for level in ("normal", "easy")), strict=True
        )
        yield from (one for pair in pairs for hand in pair for one in hand if one.note.is_mistake)


def measure_verdicts(parts: Parts, options: argparse.Namespace) -> None:
    def deeply(some: list[Decision]) -> list[Note]:
        return [
            Note(**note)
            for note in parts.get(deeply_judged, [(code, note.step, options.depth) for code, note in some])
        ]

    rows = []
    for kind, count in (("cards", options.cards), ("passes", options.passes)):
        found = (one for one in mistakes(parts, options) if (one.note.step == 0) == (kind == "passes"))
        rows.append((kind, [note.is_mistake for note in deeply(list(itertools.islice(found, count)))]))
    rows.append(("all", rows[0][1] + rows[1][1]))
    cells = [(kind, str(len(stand)), share(sum(stand), len(stand))) for kind, stand in rows]
    print_table(("mistakes", "checked", f"mistakes still, at depth {options.depth}"), cells)

    hands = (
        hand for level in ("normal", "easy") for hand in hands_of(parts, level, options.seed, options.swept)
    )
    swept, cells, large = [one for hand in hands for one in hand], [], []
    for standing in ("mistake", "close", "level", "pick"):
        all_of = [one for one in swept if one.note.standing == standing]
        checked = deeply(all_of if standing in ("mistake", "close") else all_of[::ONE_IN])
        found = sum(note.loss > LARGE_LOSS for note in checked)
        large.append((found, len(all_of) / max(len(checked), 1)))
        cells.append((standing, str(len(all_of)), str(len(checked)), str(found)))
    print_table(("verdict", "choices", "checked", f"that lose over {LARGE_LOSS:.0f} points"), cells)
    print(f"\nOf such losses in {2 * options.swept} hands, the coach flagged {first_share(large)}.")


def first_share(strata: list[tuple[int, float]]) -> str:
    """Show the first stratum's share of all finds, given each one's finds and how many a find stands for.

    The 95% interval is from Jeffreys' prior on each count. To scale the counts up first would narrow it.
    """
    found, weights = np.array(strata).T
    if not found.any():
        return "-"
    drawn = np.random.default_rng(0).gamma(found + 0.5, size=(100_000, len(strata))) * weights
    low, high = np.quantile(drawn[:, 0] / drawn.sum(axis=1), (0.025, 0.975))
    seen = found[0] * weights[0] / (found @ weights)
    return f"{seen:.1%} ({min(low, seen):.1%} to {max(high, seen):.1%})"


def measure_reasons(parts: Parts, options: argparse.Namespace) -> None:
    waiting, version = mistakes(parts, options), source_digest("hearts_game.coach.reasons")
    found: list[dict[str, Any]] = []
    while sum(bool(one["cause"]) for one in found) < options.reasons:
        calls = [(code, note.step, version) for code, note in itertools.islice(waiting, options.batch)]
        if not calls:
            break
        found += itertools.chain.from_iterable(parts.get(explained, calls))
    chosen, rows = [one for one in found if one["chosen"]], []
    for name, some in (("that were made", chosen), ("that could have been made there", found)):
        named = [one for one in some if one["cause"]]
        rows.append(
            (name, str(len(some)), share(len(named), len(some)), str(sum(one["shared"] for one in named)))
        )
    print_table(("mistakes", "count", "with a cause", "causes that a level option shares"), rows)
    causes = Counter(one["cause"] or "none" for one in chosen)
    print_table(("cause", "mistakes"), [(cause, str(count)) for cause, count in causes.most_common()])
    for one in random.Random(0).sample(chosen, min(options.explanations, len(chosen))):
        print(f"\n{one['said']}")


def measure_rating(parts: Parts, options: argparse.Namespace) -> None:
    """A trial tells two levels apart if its interval leaves the other out, and it is nearer its own."""
    rows, trials, other_of = [], [], {"normal": "hard", "hard-v1": "normal", "hard": "normal"}
    for level in options.levels:
        count = max(options.hands, options.trials * options.window * (level in other_of))
        notes = ([note for _, note in hand] for hand in hands_of(parts, level, options.seed, count, rated))
        nearest = level.partition("-")[0]  # `hard-v1` plays about as well as Hard, but in its own way
        hands = [JudgedHand(number=0, notes=some) for some in notes if some]
        losses = [Rating("classic", [hand]).loss for hand in hands]
        rows.append((f"`{level}`", str(len(hands)), mean(losses), f"{LEVEL_LOSSES.get(level, '-')}"))
        for trial in range(options.trials * (level in other_of)):
            rating = Rating("classic", hands[trial * options.window :][: options.window])
            own, other = (abs(rating.loss - LEVEL_LOSSES[name]) for name in (nearest, other_of[level]))
            told = rating.is_comparable and other_of[level] not in rating.levels and own < other
            trials.append((level, told, nearest in rating.levels))
    print_table(("level", "hands", "points lost per hand against Hard", "as Progress has it"), rows)
    rows = [
        (f"`{level}`", str(len(some)), *(str(sum(trial[column] for trial in some)) for column in (1, 2)))
        for level in other_of
        if (some := [trial for trial in trials if trial[0] == level])
    ]
    print_table(("level", f"trials of {options.window} hands", "told from the other", "named"), rows)


def measure_speed(options: argparse.Namespace) -> None:
    """Time a hint with every sentence of it, and with the player's own pass rated too."""
    seconds: dict[str, list[float]] = {"card": [], "pass": []}
    Coach(samples=2).verdict_at(first := hand_played("easy", 0), 0, decisions(first, 0)[0])  # loads all
    for seed in range(options.seed, options.seed + options.timed):
        for step in decisions(hand := hand_played("easy", seed), 0):
            started = time.process_time()
            verdict = Coach().verdict_at(hand, 0, step)
            advice.why(verdict, Names())
            for option in verdict.advice.options:
                advice.remark(verdict.compare(option), Names())
            seconds["card" if step else "pass"].append(time.process_time() - started)
    rows = [(kind, str(len(s)), f"{np.mean(s):.2f}", f"{max(s):.2f}") for kind, s in seconds.items() if s]
    print_table(("hint, with its reasons", "count", "mean, s", "longest, s"), rows)


def main() -> None:
    sections = ("speed", "rating", "reasons", "verdicts")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="the full sizes")
    parser.add_argument("--only", nargs="+", choices=sections, default=sections)
    parser.add_argument("--folder", type=Path, default=Path("runs/coach"), help="for finished work")
    parser.add_argument("--jobs", type=int, default=cpu_count())
    parser.add_argument("--batch", type=int, default=4 * cpu_count(), help="pieces of work at a time")
    parser.add_argument("--seed", type=int, default=1000, help="of the first hand")
    parser.add_argument("--depth", type=int, choices=DEPTHS, default=DEPTHS[-1], help="of the deeper search")
    parser.add_argument("--cards", type=int, default=6, help="mistakes in play, to search deeper")
    parser.add_argument("--passes", type=int, default=2, help="mistaken passes, to search deeper")
    parser.add_argument("--swept", type=int, default=1, help="hands of normal and of easy, to search deeper")
    parser.add_argument("--reasons", type=int, default=20)
    parser.add_argument("--explanations", type=int, default=0, help="print so many, drawn at random")
    parser.add_argument("--levels", nargs="+", default=["easy", "normal", "hard-v1", "hard", "expert"])
    parser.add_argument("--hands", type=int, default=4, help="to rate each level by")
    parser.add_argument("--trials", type=int, default=0, help="of telling normal from hard, for each")
    parser.add_argument("--window", type=int, default=WINDOW, help="hands in a trial")
    parser.add_argument("--timed", type=int, default=2, help="hands in which to time every hint")
    if parser.parse_args().full:
        parser.set_defaults(**FULL_SIZES)
    options = parser.parse_args()

    print(machine("onnxruntime"))
    if "speed" in options.only:
        measure_speed(options)
    parts = Parts(options.folder, options.jobs)
    for name, measure in (
        ("rating", measure_rating),
        ("reasons", measure_reasons),
        ("verdicts", measure_verdicts),
    ):
        if name in options.only:
            measure(parts, options)


if __name__ == "__main__":
    main()
