"""Checks that advice agrees with itself and with another seed's, and times it, in games of `normal`."""

import argparse
import time
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from hearts_agents import load
from hearts_env import Table, View


def decisions(seed: int) -> Iterator[View]:
    """Yield one in eight of the real choices of whole games, under standard and omnibus rules in turn."""
    player, rng = load("normal"), np.random.default_rng(seed)
    for game in count():
        table = Table(("standard", "omnibus")[game % 2], seed + game)
        while not table.game_over:
            view = table.view()
            if (
                len(view.legal) > 1
                and not (view.settled or (view.passing and view.passed))
                and rng.random() < 1 / 8
            ):
                yield view
            table.play(player.act(view))
            if table.hand_over and not table.game_over:
                table.next_hand()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", nargs="?", default="expert")
    parser.add_argument("--hints", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    first, second, rows = load(options.bot, options.seed), load(options.bot, options.seed + 1), []
    for view in islice(decisions(options.seed), options.hints):
        started = time.process_time()
        advice = first.advise(view)
        seconds = time.process_time() - started
        other = advice.option(second.advise(view).options[0].cards)
        beaten = any(option.loss < 0 for option in advice.options)
        rows.append((view.passing, seconds, beaten, other.loss <= 1))
    print("| choice | hints | pick beaten | second seed's pick within a point | mean CPU s | longest |")
    print("| --- | --- | --- | --- | --- | --- |")
    for label, passing in (("card", False), ("pass", True)):
        if some := [row[1:] for row in rows if row[0] == passing]:
            seconds, beaten, near = np.transpose(some)
            figures = f"{beaten.sum():.0f} | {near.sum():.0f} | {seconds.mean():.2f} | {seconds.max():.2f}"
            print(f"| {label} | {len(some)} | {figures} |")


if __name__ == "__main__":
    main()
