"""Finds the probes of `hearts bench` in hands between bots of mixed skill, and proves each one's answer.

A released protocol's file never changes, so this is for making the next. No bot's answer has a say in
which positions are kept, except that neither the lowest card nor the highest may pass too many.
"""

import argparse
import collections
import contextlib
import itertools
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from measuring import print_table

import hearts_agents
from hearts_agents.bench import proof
from hearts_agents.bench.protocol import THEMES
from hearts_env import Table, Tables
from hearts_env.cards import HEARTS, QUEEN, card_names
from hearts_env.engine import layout as at
from hearts_env.engine import row_of, rows_of
from hearts_env.files import write_atomically

DUCK, STOP, FINISH, EXIT, GAME = THEMES
MOST_CARDS, LINES_ON_ONE_DEAL = 4, 2000
POINT, OWN_MOON, RIVALS_MOON = 4, 78, -26  # as `proof.worth` counts them
IN_THE_RUNNING = 13  # points behind the leader; further back, a game is hardly worth saving
SHARE_FOR_LOW, SHARE_FOR_HIGH = 1 / 4, 2 / 3


class Source(NamedTuple):
    themes: tuple[str, ...]
    players: tuple[str, ...]
    hands: int  # at a time, as a multiple of --hands


SOURCES = (  # the rarer a theme, the quicker its bots
    Source((DUCK, EXIT), ("hard-v2", "hard-v1", "hard-v1", "heuristic", "low"), 1),
    Source((GAME,), ("easy-v1", "heuristic", "heuristic", "low"), 2),
    Source((STOP, FINISH), ("easy-v1", "low", "random", "random"), 20),
)


def positions(source: Source, hands: int, rng: np.random.Generator) -> Iterator[tuple[int, Table]]:
    """Yield each choice in the last tricks of some hands, with the hand's number."""
    players = [hearts_agents.load(name, int(rng.integers(2**63))) for name in source.players]
    tables = Tables(hands, seed=int(rng.integers(2**63)))
    seating = rng.integers(len(players), size=(hands, 4))
    if GAME in source.themes:
        highest = rng.integers(85, 100, (hands, 1))
        totals = rng.permuted(np.hstack([highest, rng.integers(65, highest, (hands, 3))]), axis=1)
        tables = Tables.of(
            Table(seed=tables.table(n).seed, hand_number=n % 4, scores=totals[n]) for n in range(hands)
        )
    while len(live := tables.unfinished()):
        if STOP in source.themes:
            live = live[(tables.points[live] > 0).sum(axis=1) <= 1]
        if not len(live):
            return
        views = tables.views(live)
        cards_left = 52 - np.bitwise_count(rows_of(tables)[live, at.GONE])
        for index in live[(cards_left <= 4 * MOST_CARDS) & (views.masks().sum(axis=1) > 1)].tolist():
            if not (table := tables.table(index)).settled:
                yield index, table
        cards = np.empty(len(live), np.int64)
        for number, player in enumerate(players):
            if (own := seating[live, views.seats] == number).any():
                cards[own] = player.act_batch(tables.views(live[own]))
        tables.step(cards, live)


def in_the_running(table: Table, points: int) -> bool:
    """Say whether the seat would still be near the lead, with so many points from this hand."""
    rivals = np.delete(np.add(table.scores, table.points), table.turn)
    return table.scores[table.turn] + points - rivals.min() <= IN_THE_RUNNING


def theme_of(table: Table) -> str | None:
    """Say what a position would be about, from the points taken so far."""
    scorers = [seat for seat in range(4) if table.points[seat]]
    queen_taken = any(QUEEN in cards for cards in table.taken)
    if any(table.scores):
        highest = max(np.add(table.scores, table.points))
        may_end = highest < table.rules.target <= highest + 26 - sum(table.points)
        return GAME if may_end and in_the_running(table, table.points[table.turn]) else None
    if scorers == [table.turn]:
        return FINISH
    if len(scorers) == 1:
        return STOP if queen_taken and max(table.points) > 13 else None
    if not queen_taken:
        return DUCK if scorers else None
    return None if any(play.card // 13 == HEARTS for play in table.trick) else EXIT


def shows(table: Table, theme: str, cards: dict[int, proof.Bounds]) -> bool:
    """Say whether there is a right card, and every other one risks what the theme is about."""
    if not (right := proof.right_cards(cards)):
        return False
    best, wrong = cards[right[0]].sure, [bounds for card, bounds in cards.items() if card not in right]
    worth_saving = best == proof.WON or (best != RIVALS_MOON and in_the_running(table, (26 - best) // POINT))
    return {
        DUCK: all(best - bounds.sure >= 13 * POINT for bounds in wrong),
        STOP: all(bounds.sure == RIVALS_MOON for bounds in wrong),
        FINISH: best == OWN_MOON,
        EXIT: all(best - bounds.sure >= 2 * POINT for bounds in wrong),
        GAME: worth_saving and all(bounds.most == proof.LOST for bounds in wrong),
    }[theme]


def answer(table: Table, theme: str, barred: set[int]) -> list[int]:
    """Return the right cards, or none if the position is no probe or one of them is barred."""

    def right(cards: dict[int, proof.Bounds]) -> list[int]:
        found = proof.right_cards(cards)
        return found if shows(table, theme, cards) and barred.isdisjoint(found) else []

    with contextlib.suppress(proof.TooLargeError):
        if right(proof.bounds_by_card(row_of(table)[None], LINES_ON_ONE_DEAL)):  # a quick first look
            return right(proof.bounds_by_card(proof.fitting_deals(table)))
    return []


def line(table: Table, theme: str, right: list[int]) -> str:
    fields = {key: table.to_dict()[key] for key in ("hand_number", "dealer", "scores")}
    cards = {"hands": list(map(card_names, table.deal)), "actions": card_names(table.actions)}
    return (
        json.dumps({"theme": theme, "right": card_names(right)} | fields | cards, ensure_ascii=False) + "\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the .jsonl file to write")
    parser.add_argument("--themes", nargs="+", choices=THEMES, default=THEMES)
    parser.add_argument("--probes", type=int, default=50, help="of each theme")
    parser.add_argument("--hands", type=int, default=1000, help="to play at a time")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    low, passed = hearts_agents.load("low"), collections.Counter[tuple[str, str]]()
    found: dict[str, list[str]] = {theme: [] for theme in options.themes}
    limits = {"low": SHARE_FOR_LOW * options.probes, "high": SHARE_FOR_HIGH * options.probes}

    def wanted() -> set[str]:
        return {theme for theme, lines in found.items() if len(lines) < options.probes}

    rng, sources = np.random.default_rng(options.seed), itertools.cycle(SOURCES)
    while wanted():
        if wanted().isdisjoint((source := next(sources)).themes):
            continue
        used = set()  # one probe a hand, so that they are independent
        for hand, table in positions(source, source.hands * options.hands, rng):
            if hand in used or (theme := theme_of(table)) not in wanted().intersection(source.themes):
                continue
            rote = {"low": low.act(table.view()), "high": max(table.legal, key=lambda card: card % 13)}
            barred = {card for rule, card in rote.items() if passed[theme, rule] + 1 > limits[rule]}
            if right := answer(table, theme, barred):
                passed.update((theme, rule) for rule, card in rote.items() if card in right)
                found[theme].append(line(table, theme, right))
                used.add(hand)
        print(*(f"{theme} {len(lines)}" for theme, lines in found.items()), sep=", ", file=sys.stderr)
    write_atomically(options.out, "".join(itertools.chain(*found.values())))
    rows = (
        [theme, *map(str, (len(found[theme]), passed[theme, "low"], passed[theme, "high"]))]
        for theme in found
    )
    print_table(["theme", "probes", "the lowest card passes", "the highest passes"], rows)


if __name__ == "__main__":
    main()
