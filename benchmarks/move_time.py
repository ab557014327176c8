"""How long bots take over a move on one core, forced moves and passes included."""

import argparse
import time

import numpy as np

import hearts_agents
from hearts_env import Table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=["hard", "pimc", "expert-v1", "expert"])
    parser.add_argument("--hands", type=int, default=24)
    options = parser.parse_args()

    print("| bot | moves | mean, ms | longest, ms |\n| --- | --- | --- | --- |")
    for name in options.bots:
        bot, seconds = hearts_agents.load(name, 0), []
        bot.act(Table(seed=0).view())  # loads the kernels
        for number in range(options.hands):
            table = Table(seed=1, hand_number=number)
            while not table.hand_over:
                started = time.perf_counter()
                table.play(bot.act(table.view()))
                seconds.append(time.perf_counter() - started)
        print(f"| `{name}` | {len(seconds):,} | {1000 * np.mean(seconds):.1f} | {1000 * max(seconds):.0f} |")


if __name__ == "__main__":
    main()
