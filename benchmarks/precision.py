"""How often the interval of `--precision` holds the true margin, on rounds drawn from real matches."""

import argparse

import numpy as np
from measuring import parse_options, print_table

import hearts_agents
from hearts_agents.arena.precision import StoppingRule
from hearts_agents.arena.results import Estimate, Reals


def run(population: Reals, precision: float, batch: int, rng: np.random.Generator) -> tuple[bool, int]:
    rule, drawn = StoppingRule(precision), []
    while rule.rounds_needed() != batch * len(drawn):
        drawn.append(rng.choice(population, batch))
        rule.add(drawn[-1], np.ones(batch))
    guess = Estimate.of(np.concatenate(drawn))
    return abs(guess.mean - population.mean()) <= guess.ci95, len(guess.pulls)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=4000, help="to simulate for each row")
    parser.add_argument("--deals", type=int, default=20_000, help="of each real match")
    options = parse_options(parser, runs=400)

    runs, rng, rows = options.runs, np.random.default_rng(0), []
    apart = hearts_agents.evaluate("heuristic", "low", deals=options.deals).per_deal
    nearly_easy = hearts_agents.load("easy", temperature=0.01)
    alike = hearts_agents.evaluate(nearly_easy, "easy", deals=options.deals).per_deal
    twins = f"`easy` at temperature 0.01 and at 0, which tie {np.mean(alike == 0):.0%} of deals"
    for label, population, precision, batch in (
        ("`heuristic` and `low`", apart, 0.1, 1024),
        ("`heuristic` and `low`", apart, 0.5, 4),
        ("`heuristic` and `low`", apart, 1.0, 4),
        (twins, alike, 0.1, 1024),
        (twins, alike, 0.25, 4),
    ):
        covered, rounds = np.mean([run(population, precision, batch, rng) for _ in range(runs)], axis=0)
        error = 1.96 * np.sqrt(covered * (1 - covered) / runs)
        rows.append([label, f"{precision:g}", f"{batch:,}", f"{rounds:,.0f}", f"{covered:.1%} ± {error:.1%}"])
    print_table(["rounds of", "X", "batch", "mean deals", "intervals that hold the true margin"], rows)


if __name__ == "__main__":
    main()
