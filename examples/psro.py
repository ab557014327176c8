"""Policy-space response oracles (Lanctot et al., 2017), two seats against two.

Each round plays a tournament within the population, solves it for a Nash mixture, and trains a best response
to that mixture.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.optimize import linprog

import hearts_training
from hearts_agents import tournament


def meta_strategy(population: list[str], deals: int) -> list[float]:
    """Return a mixture that no member of the population gains on. Margins make a symmetric zero-sum game."""
    standings, size = tournament.play(population, deals=deals), len(population)
    margins = [[standings.between(a, b).margin if a != b else 0.0 for b in population] for a in population]
    mixture = linprog(np.zeros(size), A_ub=margins, b_ub=np.zeros(size), A_eq=np.ones((1, size)), b_eq=[1])
    return mixture.x.clip(min=0).tolist()


def psro(out: Path, rounds: int, hands: int, deals: int) -> dict[str, float]:
    population = ["random", "low"]
    for number in range(rounds):
        overrides = {
            "train.hands": hands,
            "train.seed": number,
            "train.processes": 1,
            "opponents.fixed": 1.0,
            "opponents.bots": population,
            "opponents.weights": meta_strategy(population, deals),
            "eval.times": 0,
        }
        response = hearts_training.train("quick", out / f"round-{number}", overrides=overrides, resume=True)
        population.append(str(response.path))
    return dict(zip(population, meta_strategy(population, deals), strict=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4, choices=range(1, 16), metavar="N")
    parser.add_argument("--hands", type=int, default=30_000, help="of training for each best response")
    parser.add_argument("--deals", type=int, default=1000, help="for each pair in a tournament")
    parser.add_argument("--out", type=Path, default="runs/psro", help="the same command goes on after a stop")
    for bot, weight in psro(**vars(parser.parse_args())).items():
        print(f"{weight:.2f}  {bot}")
