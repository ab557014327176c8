"""One of our bots against OpenSpiel's information-set MCTS, on as many deals as fit in the time."""

import argparse
import itertools
import time

import numpy as np
import pyspiel

import hearts_agents
from hearts_agents.arena.results import Estimate
from hearts_env import Table

GAME = pyspiel.load_game("hearts")
SEATINGS = ({0, 2}, {0, 1}, {0, 3})


def to_open_spiel(card: int) -> int:
    return 4 * (card % 13) + card // 13


def from_open_spiel(action: int) -> int:
    return 13 * (action % 4) + action // 4


def open_spiel_state(table: Table) -> pyspiel.State:
    """Rebuild the position in OpenSpiel, which checks every move on the way.

    Its ISMCTS crashes when any seat but the first is to pass, so a passer is turned to seat 0. Passes are
    simultaneous, so this changes nothing that the bot may know.
    """
    first = table.turn if table.passing else 0
    deal = table.deal[first:] + table.deal[:first]
    actions = table.passes[first] if table.passing else table.actions
    state = GAME.new_initial_state()
    state.apply_action(table.pass_offset)
    for card in (*itertools.chain.from_iterable(zip(*deal, strict=True)), *actions):
        state.apply_action_with_legality_check(to_open_spiel(card))
    return state


def margin_of_hand(table: Table, ours: hearts_agents.Bot, our_seats: set[int], theirs: pyspiel.Bot) -> float:
    while not table.hand_over:
        if table.turn in our_seats:
            table.play(ours.act(table.view()))
        else:
            table.play(from_open_spiel(theirs.step(open_spiel_state(table))))
    return sum(-points if seat in our_seats else points for seat, points in enumerate(table.points)) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", nargs="?", default="hard")
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--simulations", type=int, default=1000)
    parser.add_argument("--exploration", type=float, default=13.0, help="UCT's constant; returns span 26")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    ours = hearts_agents.load(options.bot, options.seed)
    rollouts = pyspiel.RandomRolloutEvaluator(1, options.seed)
    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    theirs = pyspiel.ISMCTSBot(
        options.seed, rollouts, options.exploration, options.simulations, -1, most_visited, False, False
    )
    margins: list[float] = []
    deadline = time.monotonic() + 60 * options.minutes
    while time.monotonic() < deadline or len(margins) < 2:
        number = len(margins)
        table, seats = Table("open_spiel", options.seed, hand_number=number), SEATINGS[number % 3]
        plays = [margin_of_hand(table.copy(), ours, side, theirs) for side in (seats, {0, 1, 2, 3} - seats)]
        margins.append(sum(plays) / 2)
    margin = Estimate.of(np.array(margins))
    print(f"{options.bot} over ISMCTS: {margin.mean:+.2f} ± {margin.ci95:.2f} ({len(margins):,} deals)")


if __name__ == "__main__":
    main()
