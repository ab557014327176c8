"""Finds the lessons' puzzles in hands between the levels, and checks each by a deep search.

A position is tried if `hard` is sure of some cards, and they are what a lesson teaches. It is kept if three
independent searches find those cards level and every other one clearly worse. Read what it finds before you
ship it as `hearts_game/coach/learning/puzzles.jsonl`, and delete any line that teaches the wrong thing.
"""

import argparse
import collections
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from measuring import print_table

from hearts_agents import load
from hearts_agents.bots.policy import PolicyBot
from hearts_agents.registry import RELEASES, scorer
from hearts_agents.search.advice import advice_from_trials
from hearts_agents.search.beliefs import shipped_beliefs
from hearts_agents.search.options import run_of
from hearts_agents.search.rollouts import Trials
from hearts_env import Table, Tables, View, Views
from hearts_env.cards import card_name, from_bitboard
from hearts_env.files import write_atomically
from hearts_game.coach.learning.ideas import IDEAS, idea_of
from hearts_game.positions.codes import code_of
from hearts_game.positions.hands import seen_from

LIKELY, UNLIKELY = 2.0, 4.0  # nats behind hard's choice; a position with a card between the two is unclear
SEARCHES, FIRST_LOOKS = 3, (48, 192)  # a look is so many deals
LEVEL, WORSE, CLEAR = 0.25, 0.7, 3.0  # points, points, and standard errors
MOON = 0.06  # the most that a right card may shoot it, outside the lessons on the moon and the score
FIGURES = ("loss", "points", "takes_queen", "concedes_moon", "shoots_moon", "win_chance")
TURNS_ON = {
    "stopping": ("concedes_moon", -0.1),
    "shooting": ("shoots_moon", 0.1),
    "score": ("win_chance", 0.04),
}
SOLVERS = ("easy", "normal", "hard-v1")  # none has a say in which positions are kept


class Candidate(NamedTuple):
    lesson: str
    table: Table
    right: frozenset[int]
    margin: float  # of hard's choice over the best of the other cards, in nats


def sure_choices(views: Views, hard: PolicyBot) -> Iterator[tuple[int, frozenset[int], float]]:
    """Yield the views in which `hard` divides the cards into likely ones and unlikely ones."""
    logs = np.log(hard.probabilities_batch(views) + 1e-30)
    behind, legal = logs.max(axis=1, keepdims=True) - logs, views.masks().view(bool)
    margins = np.where(legal & (behind > LIKELY), behind, np.inf).min(axis=1)
    for index in np.flatnonzero((margins > UNLIKELY) & (margins < np.inf)).tolist():
        view, right = views[index], np.flatnonzero(behind[index] <= LIKELY).tolist()
        if not view.passing:
            right = [twin for card in right for twin in from_bitboard(run_of(view, card))]
        if len(set(right)) < len(view.legal):
            yield index, frozenset(right), margins[index]


def pass_candidates(hands: int, hard: PolicyBot, rng: np.random.Generator) -> Iterator[Candidate]:
    """A pass is asked as its third card, so that every answer can be searched."""
    tables = Tables.of(Table(seed=int(rng.integers(2**62)), hand_number=n % 3) for n in range(hands))
    dealt, picks, asked = [tables.table(n) for n in range(hands)], [], []
    for _ in range(3):
        picks.append(hard.act_batch(tables.views()))
        tables.step(picks[-1])
    for table, cards in zip(dealt, np.transpose(picks).tolist(), strict=True):
        for held_back in cards:
            asked.append(table.copy())
            for card in sorted(set(cards) - {held_back}):
                asked[-1].play(card)
    for index, right, margin in sure_choices(Views.of(table.view() for table in asked), hard):
        yield Candidate("passing", asked[index], right, margin)


def play_candidates(hands: int, hard: PolicyBot, rng: np.random.Generator, late: bool) -> Iterator[Candidate]:
    """In a `late` hand the game is near its end."""

    def totals() -> list[int]:
        return rng.permutation([rng.integers(85, 99), *rng.integers(45, 85, 3)]).tolist() if late else [0] * 4

    seeds = rng.integers(2**62, size=hands).tolist()
    tables = Tables.of(Table(seed=seed, hand_number=n % 4, scores=totals()) for n, seed in enumerate(seeds))
    normal, is_normal = load("normal", 0), rng.random((hands, 4)) < 0.4
    lessons = ["score"] if late else [lesson for lesson in IDEAS if lesson not in ("passing", "score")]
    while len(live := tables.unfinished()):
        views = tables.views(live)
        for index, right, margin in sure_choices(views, hard):
            view = views[index]
            if not (view.passing or view.settled) and len(view.hand) > 2 and view.tricks:
                for lesson in (lesson for lesson in lessons if idea_of(lesson, view, right)):
                    yield Candidate(lesson, tables.table(live[index]), right, margin)
        weaker = is_normal[live, views.seats]
        tables.step(np.where(weaker, normal.act_batch(views), hard.act_batch(views)), live)


def search(view: View, deals: Sequence[int], seed: Sequence[int], pick: int) -> tuple[np.ndarray, np.ndarray]:
    """Return each legal card's figures and the error of its loss, from Expert's deals and rollouts."""
    first = [card if view.passing else from_bitboard(run_of(view, card))[0] for card in view.legal]
    tried = list(dict.fromkeys(first))
    options = [tuple(sorted((*view.passed, card))) if view.passing else (card,) for card in tried]
    player = PolicyBot(scorer(RELEASES["expert"]), "expert", 0)
    trials = Trials(view, options, player, shipped_beliefs("expert"), np.random.default_rng(seed))
    trials.extend([deals[view.legal.index(card)] for card in tried])
    advice = advice_from_trials(trials, tried.index(first[view.legal.index(pick)]), pick)
    rated = [advice.option(options[tried.index(card)]) for card in first]
    figures = [[getattr(option, name) for name in FIGURES] for option in rated]
    return np.array(figures), np.array([option.loss_error for option in rated])


def checked(candidate: Candidate, view: View, deals: int, seed: int) -> np.ndarray | None:
    """Return the figures by legal card, if the search bears the lesson out. The first looks only screen."""
    right, pick = np.isin(view.legal, list(candidate.right)), max(candidate.right)
    if view.passing:  # `hard` is surest of a pass that plans a moon, which its own rollouts soon show
        figures, _ = search(view, np.where(right, FIRST_LOOKS[0], 2).tolist(), (seed, SEARCHES), pick)
        if figures[right, FIGURES.index("shoots_moon")].max() > MOON:
            return None
    for look in FIRST_LOOKS:
        figures, errors = search(view, [min(look, deals)] * len(right), (seed, look), pick)
        if (figures[:, 0] + errors / 2)[~right].min() < WORSE:
            return None
    if not teaches(candidate.lesson, figures, right, slack=2):
        return None
    counts = np.where(~right & (figures[:, 0] > 4 * errors), max(deals // 2, 2), deals).tolist()
    searches = []
    for number in range(SEARCHES):
        searches.append(search(view, counts, (seed, number), pick))
        losses, errors = searches[-1][0][:, 0], searches[-1][1]
        if np.ptp(losses[right]) > 2 * LEVEL or (losses < np.maximum(errors, WORSE / 2))[~right].any():
            return None
    figures = np.mean([figures for figures, _ in searches], axis=0)
    errors = np.linalg.norm([errors for _, errors in searches], axis=0) / SEARCHES
    figures[:, 0] -= figures[right, 0].min()
    worse = figures[:, 0] > np.maximum(CLEAR * errors, WORSE)
    sound = figures[right, 0].max() <= LEVEL and worse[~right].all()
    return figures if sound and teaches(candidate.lesson, figures, right) else None


def teaches(lesson: str, figures: np.ndarray, right: np.ndarray, slack: float = 1) -> bool:
    """Say whether the right cards are better for the lesson's reason, and not for another."""
    gains = dict(zip(FIGURES, (figures[right].mean(axis=0) - figures[~right]).T, strict=True))
    if lesson in TURNS_ON:
        name, least = TURNS_ON[lesson]
        return bool((gains[name] / least).min() * slack >= 1)
    no_moon = figures[right, FIGURES.index("shoots_moon")].max() < MOON * slack
    return bool(no_moon and gains["points"].max() < 0 and gains["concedes_moon"].min() > -0.04 * slack)


def line(candidate: Candidate, view: View, figures: np.ndarray) -> dict[str, object]:
    table = candidate.table if view.passing else seen_from(candidate.table, view.seat)
    solved = [load(name).probabilities(view)[list(candidate.right)].sum() for name in SOLVERS]
    by_card = zip(view.legal, figures.round(2).tolist(), strict=True)
    return {
        "lesson": candidate.lesson,
        "code": code_of(table),
        "difficulty": round(1 - float(np.mean([*solved, len(candidate.right) / len(view.legal)])), 2),
        "right": [card_name(card, symbols=False) for card in sorted(candidate.right)],
        "figures": {card_name(card, symbols=False): row for card, row in by_card},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--ideas", nargs="+", help="by default, all of them")
    parser.add_argument("--puzzles", type=int, default=3, help="of each idea")
    parser.add_argument("--tries", type=int, default=30, help="the most positions to search for each idea")
    parser.add_argument("--hands", type=int, default=3000, help="of each kind")
    parser.add_argument("--deals", type=int, default=800, help="in each search")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    rng, hard, waiting = np.random.default_rng(options.seed), load("hard"), collections.defaultdict(list)
    plays = (one for late in (False, True) for one in play_candidates(options.hands, hard, rng, late))
    for one in (*pass_candidates(options.hands, hard, rng), *plays):
        idea = idea_of(one.lesson, one.table.view(), one.right)
        if idea and idea in (options.ideas or [idea]):
            waiting[idea].append(one)
    for candidates in waiting.values():
        candidates[:] = {
            one.table.seed: one for one in reversed(candidates)
        }.values()  # the first of each hand
        clear = np.quantile([one.margin for one in candidates], 0.9 if candidates[0].table.passing else 0.6)
        candidates.sort(key=lambda one: (one.margin < clear, one.table.seed))  # the clearer ones first
    found, tried, used, lines = collections.Counter(), collections.Counter(), set(), []
    for attempt in range(options.tries):
        for idea, candidates in waiting.items():
            if found[idea] < options.puzzles and attempt < len(candidates):
                one, tried[idea] = candidates[attempt], tried[idea] + 1
                view, seed = one.table.view(), one.table.seed
                if seed not in used and (figures := checked(one, view, options.deals, seed)) is not None:
                    found[idea] += 1
                    used.add(seed)
                    lines.append(line(one, view, figures))
        lines.sort(key=lambda one: (list(IDEAS).index(one["lesson"]), one["difficulty"]))
        write_atomically(options.out, "".join(json.dumps(one) + "\n" for one in lines))
        print(*(f"{idea} {found[idea]}/{len(waiting[idea])}" for idea in waiting), sep=", ", file=sys.stderr)
    rows = ([idea, *map(str, (len(waiting[idea]), tried[idea], found[idea]))] for idea in waiting)
    print_table(["idea", "positions", "searched", "puzzles"], rows)


if __name__ == "__main__":
    main()
