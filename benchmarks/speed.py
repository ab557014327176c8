"""Measure hearts-env beside OpenSpiel and Shimmy, in one run on one core."""

import argparse
from statistics import median
from typing import NamedTuple

import peers
import workloads
from measuring import Workload, machine, on_one_core, parse_options, print_table, rate, rounded
from shimmy import OpenSpielCompatibilityV0

import hearts_env


class Race(NamedTuple):
    work: str
    ours: Workload
    peer_name: str
    peer: Workload


def races() -> list[Race]:
    stepped = "OpenSpiel stepped from Python", peers.steps()
    return [
        Race("whole random hands", workloads.whole_hands(), "`pyspiel.evaluate_bots`", peers.whole_hands()),
        Race("four-seat batched steps", workloads.batched_steps(workloads.recorded_steps()), *stepped),
        Race("one-seat vector env steps", workloads.vector_steps(), *stepped),
        Race(
            "AEC `last()` and `step()`",
            workloads.aec_steps(hearts_env.env(workloads.RULES), hands=32),
            "Shimmy's OpenSpiel wrapper",
            workloads.aec_steps(OpenSpielCompatibilityV0(game_name="hearts"), hands=4),
        ),
    ]


def run(race: Race, repeats: int, seconds: float) -> list[str]:
    """Time the two sides in turn, so that a change in the machine's load reaches both."""
    race.ours(), race.peer()
    pairs = [(rate(race.ours, seconds), rate(race.peer, seconds)) for _ in range(repeats)]
    ours, peer = (rounded(median(rates)) for rates in zip(*pairs, strict=True))
    ratios = [our_rate / peer_rate for our_rate, peer_rate in pairs]
    ratio = f"{median(ratios):.0f}× ({min(ratios):.0f} to {max(ratios):.0f})"
    return [race.work, ours, race.peer_name, peer, ratio]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=9)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each timing")
    options = parse_options(parser, repeats=3, seconds=0.1)

    print(machine("open-spiel", "shimmy", "pettingzoo", "gymnasium"))
    header = ["work", "ours, a second", "peer", "peer, a second", "ratio (range)"]
    with on_one_core():
        print_table(header, [run(race, options.repeats, options.seconds) for race in races()])


if __name__ == "__main__":
    main()
