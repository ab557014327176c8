"""Whether a policy plays for the game: its wins against a ruler and against itself blind to the totals."""

import argparse
from collections.abc import Iterator

from measuring import print_table, share, win_share

from hearts_agents import evaluate, load
from hearts_agents.bots.policy import PolicyBot
from hearts_agents.loading import load_scorer
from hearts_env import Table, Views
from hearts_env.engine import layout as at


class ShownZeros:
    def __init__(self, policy: str) -> None:
        self._model = load_scorer(policy)

    def scores(self, rows: at.Rows) -> at.Floats:
        rows = rows.copy()
        rows[:, at.TOTAL : at.TOTAL + 4] = 0
        return self._model.scores(rows)


def losing_moons(policy: str, games: int, seed: int) -> int:
    """Count the games, with the policy in every seat, that end with a moon whose shooter loses."""
    bot, tables = load(policy), [Table(seed=seed * games + number) for number in range(games)]
    while live := [table for table in tables if not table.game_over]:
        for table in live:
            if table.hand_over:
                table.next_hand()
        for table, card in zip(live, bot.act_batch(Views.of([t.view() for t in live])), strict=True):
            table.play(card)
    return len([table for table in tables if table.shooter not in (None, *table.winners)])


def rows(policies: list[str], against: str, games: int, seed: int) -> Iterator[list[str]]:
    for policy in policies:
        rivals = (against, PolicyBot(ShownZeros(policy), "blind"))
        wins = [win_share(evaluate(policy, rival, games=games, seed=seed)) for rival in rivals]
        yield [f"`{policy}`", *wins, share(losing_moons(policy, games // 5, seed), games // 5)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policies", nargs="*", default=["hard"])
    parser.add_argument("--against", default="hard-v1")
    parser.add_argument("--games", type=int, default=10_000, help="for a win share; a fifth count the moons")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    header = [
        "policy",
        f"wins against `{options.against}`",
        "against itself shown totals of 0",
        "losing moons",
    ]
    print_table(header, rows(options.policies, options.against, options.games, options.seed))


if __name__ == "__main__":
    main()
