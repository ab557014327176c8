"""The CPU time of `sample_tables` for one table, in batches of 1,000, at each stage of a hand."""

import time

from hearts_agents import load, sample_tables
from hearts_env import Table

BATCH, CALLS = 1000, 50


def main() -> None:
    table, player = Table(seed=0), load("heuristic")
    print("| position | uniform, µs | weighted, µs |\n| --- | --- | --- |")
    for label, actions in (("passing", 9), ("first trick", 13), ("fifth trick", 30), ("tenth trick", 50)):
        while len(table.actions) < actions:
            table.play(player.act(table.view()))
        view, figures = table.view(), []
        for weighted in (False, True):
            sample_tables(view, 1, weighted=weighted)  # loads the kernels
            started = time.process_time()
            for seed in range(CALLS):
                sample_tables(view, BATCH, seed, weighted=weighted)
            figures.append(f"{(time.process_time() - started) / CALLS / BATCH * 1e6:.2f}")
        print(f"| {label} |", " | ".join(figures), "|")


if __name__ == "__main__":
    main()
