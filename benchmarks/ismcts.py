"""One of our bots against OpenSpiel's information-set MCTS."""

import argparse

import pyspiel
from measuring import margin

import hearts_agents
from hearts_agents.open_spiel import FromOpenSpiel


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", nargs="?", default="hard")
    parser.add_argument("--deals", type=int, default=180)
    parser.add_argument("--simulations", type=int, default=1000)
    parser.add_argument("--exploration", type=float, default=13.0, help="UCT's constant; returns span 26")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, help="one a core by default")
    options = parser.parse_args()

    def ismcts(game: pyspiel.Game, seed: int) -> pyspiel.Bot:
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        return pyspiel.ISMCTSBot(seed, rollouts, options.exploration, options.simulations, -1, most_visited)

    result = hearts_agents.evaluate(
        options.bot,
        FromOpenSpiel(ismcts),
        deals=options.deals,
        rules="open_spiel",
        seed=options.seed,
        jobs=options.jobs,
    )
    print(f"{result.bots[0]} over ISMCTS: {margin(result)} ({result.deals:,} deals)")


if __name__ == "__main__":
    main()
