"""How often the interval of `--precision` holds the true margin, on rounds drawn from real matches."""

import numpy as np
from measuring import print_table, quick_asked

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
    runs, rng, rows = 400 if quick_asked(__doc__) else 4000, np.random.default_rng(0), []
    apart = hearts_agents.evaluate("heuristic", "low", deals=20_000).per_deal
    alike = hearts_agents.evaluate(
        hearts_agents.load("easy", temperature=0.01), "easy", deals=20_000
    ).per_deal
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
