"""Strength tables for docs/results.md: the ladder of levels, and `hard` with each option changed in turn."""

import argparse

from hearts_agents import evaluate
from hearts_env import Rules
from hearts_env.rules import CHOICES

LADDER = (("easy", "random"), ("normal", "easy"), ("hard", "normal"), ("hard", "hard-v1"))
PRESETS = ("standard", "omnibus", "small")
GAME_OPTIONS = ({"target": 50}, {"end": "exceed"}, {"ties": "share"}, {"moon": "conditional"})


def margin(a: str, b: str, rules: Rules | str, seed: int, **length: int) -> str:
    result = evaluate(a, b, rules=rules, seed=seed, jobs=None, **length)
    wins = f", {result.win_share:.1%} ± {result.win_share_ci95:.1%} of the wins" if result.games else ""
    return f"{result.margin:+.2f} ± {result.ci95:.2f}{wins}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    print("| margin of |", " | ".join(f"`{preset}`" for preset in PRESETS), "|\n| --- | --- | --- | --- |")
    for a, b in LADDER:
        cells = (margin(a, b, preset, options.seed, deals=options.deals) for preset in PRESETS)
        print(f"| `{a}` over `{b}` |", " | ".join(cells), "|", flush=True)

    print("\n| option | `hard` over `hard-v1` |\n| --- | --- |")
    changes = [{name: value} for name, values in CHOICES.items() for value in values[1:]]
    for change in [*(change for change in changes if change not in GAME_OPTIONS), *GAME_OPTIONS]:
        cell = margin("hard", "hard-v1", Rules(**change), options.seed, deals=options.deals)
        if change in GAME_OPTIONS:  # these act at the end of a game, which a lone hand never shows
            games = margin("hard", "hard-v1", Rules(**change), options.seed, games=options.deals // 4)
            cell += f"; in whole games {games}"
        [(name, value)] = change.items()
        print(f"| `{name} = {str(value).lower()}` | {cell} |", flush=True)


if __name__ == "__main__":
    main()
