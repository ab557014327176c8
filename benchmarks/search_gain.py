"""What searches gain over a policy's own choices, judged on fresh samples. It is far cheaper than a match.

The policy plays the hands. Wherever a search would choose otherwise, both choices are rolled out on new
deals. Each gain supposes that the policy plays the rest, so their sum overstates a match's margin.
"""

import argparse
import time
from collections import Counter

import numpy as np
from measuring import mean, print_table

from hearts_agents import load, registry
from hearts_agents.loading import load_policy
from hearts_agents.search.beliefs import shipped_beliefs
from hearts_agents.search.rollouts import Trials
from hearts_env import Table


def whole_choice(bot, table: Table) -> tuple[int, ...]:
    table, cards = table.copy(), []
    for _ in range(3 if table.passing else 1):
        cards.append(bot.act(table.view()))
        table.play(cards[-1])
    return tuple(sorted(cards))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=["pimc", "expert"])
    parser.add_argument("--policy", default="hard")
    parser.add_argument("--hands", type=int, default=24)
    parser.add_argument("--samples", type=int, default=1000, help="for judging a decision")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    policy, bots = load(options.policy), [load(name, options.seed) for name in options.bots]
    player = load_policy(str(registry.weights_path(registry.RELEASES["expert"].policy)))
    gains, seconds, moves = np.zeros((len(bots), options.hands, 3)), Counter(), 0
    rng = np.random.default_rng(options.seed)
    for number in range(options.hands):
        table = Table(seed=options.seed, hand_number=number)
        while not table.hand_over:
            own, choices = whole_choice(policy, table), []
            for bot in bots:
                started = time.process_time()
                choices.append(whole_choice(bot, table))
                seconds[bot] += time.process_time() - started
            if len(tried := list(dict.fromkeys([own, *choices]))) > 1:
                trials = Trials(table.view(), tried, player, shipped_beliefs("expert"), rng)
                trials.extend([options.samples] * len(tried))
                stage = 0 if table.passing else 1 if len(table.tricks) < 5 else 2
                gains[:, number, stage] -= trials.behind(0)[0][list(map(tried.index, choices))] / 4
            for card in own:
                table.play(card)
            moves += len(own)
    rows = []
    for bot, gain in zip(bots, gains, strict=True):
        stages = (f"{stage:+.2f}" for stage in gain.mean(axis=0))
        sums = mean(gain.sum(axis=1)), mean((gain - gains[0]).sum(axis=1))
        rows.append([f"`{bot.name}`", *stages, *sums, f"{1000 * seconds[bot] / moves:.0f}"])
    print_table(["bot", "pass", "tricks 1 to 5", "later", "all", "over the first", "CPU ms a move"], rows)


if __name__ == "__main__":
    main()
