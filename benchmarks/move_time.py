"""How long bots take over a move on one core, forced moves and passes included."""

import argparse
import time

import numpy as np
from measuring import print_table

import hearts_agents
from hearts_env import Table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=["hard", "pimc", "expert"])
    parser.add_argument("--hands", type=int, default=24)
    options = parser.parse_args()

    bots = {name: hearts_agents.load(name, 0) for name in options.bots}
    seconds = {name: [] for name in bots}
    for bot in bots.values():
        bot.act(Table(seed=0).view())  # loads the kernels
    for number in range(options.hands):  # the bots take turns, so that a slow spell slows them all
        for name, bot in bots.items():
            table = Table(seed=1, hand_number=number)
            while not table.hand_over:
                started = time.perf_counter()
                table.play(bot.act(table.view()))
                seconds[name].append(time.perf_counter() - started)
    rows = [
        [f"`{name}`", f"{len(times):,}", f"{1000 * np.mean(times):.1f}", f"{1000 * max(times):.0f}"]
        for name, times in seconds.items()
    ]
    print_table(["bot", "moves", "mean, ms", "longest, ms"], rows)


if __name__ == "__main__":
    main()
