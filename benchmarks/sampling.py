"""The CPU time of `sample_tables` for one table, in batches, at each stage of a hand."""

import argparse
import time

from measuring import print_table

from hearts_agents import load, sample_tables
from hearts_env import Table, View

ACTIONS_BEFORE = {"passing": 9, "first trick": 13, "fifth trick": 30, "tenth trick": 50}


def microseconds(view: View, batch: int, calls: int, *, weighted: bool) -> float:
    sample_tables(view, 1, weighted=weighted)  # loads the kernels
    started = time.process_time()
    for seed in range(calls):
        sample_tables(view, batch, seed, weighted=weighted)
    return (time.process_time() - started) / calls / batch * 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batch", type=int, default=1000, help="tables in one call")
    parser.add_argument("--calls", type=int, default=50)
    options = parser.parse_args()

    table, player, rows = Table(seed=0), load("heuristic"), []
    for label, actions in ACTIONS_BEFORE.items():
        while len(table.actions) < actions:
            table.play(player.act(table.view()))
        uniform = microseconds(table.view(), options.batch, options.calls, weighted=False)
        weighted = microseconds(table.view(), options.batch, options.calls, weighted=True)
        rows.append([label, f"{uniform:.2f}", f"{weighted:.2f}"])
    print_table(["position", "uniform, µs", "weighted, µs"], rows)


if __name__ == "__main__":
    main()
