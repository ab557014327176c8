"""Scores the game-value model, and the formula that the `blend` payoff uses, on fresh games."""

import argparse
import time

import numba
import numpy as np
from measuring import print_table

from hearts_agents.loading import load_policy
from hearts_agents.value.game_payoff import game_payoffs
from hearts_agents.value.game_value import game_values
from hearts_agents.value.payoff import win_chance
from hearts_env import Rules
from hearts_env.engine import blank_rows
from hearts_env.engine import layout as at
from hearts_training.search_models.game_value import play_games


@numba.njit
def formula_chances(rows):
    return np.array([[win_chance(row, seat) for seat in range(4)] for row in rows])


def microseconds(kernel, rows, *arrays):
    kernel(rows, *arrays)
    started = time.process_time()
    for _ in range(10):
        kernel(rows, *arrays)
    return (time.process_time() - started) / len(rows) * 1e5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--policy", default="hard-v1")
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=0, help="the model was fitted on seed 1")
    options = parser.parse_args()

    hands = play_games(load_policy(options.policy), options.games, np.random.default_rng(options.seed))
    games = np.cumsum(hands[:, at.HAND_NUMBER] == 0) - 1
    ends = hands[np.searchsorted(games, games, side="right") - 1]
    kept = (hands[:, at.WINNERS] == 0) & (ends[:, at.WINNERS] != 0)
    rows, ends, games = hands[kept], ends[kept], games[kept]
    won = ends[:, [at.WINNERS]] >> np.arange(4) & 1
    won = won / won.sum(axis=1, keepdims=True)
    chances, places, payoffs = np.empty((3, len(rows), 4), np.float32)
    value_time = microseconds(game_values, rows, chances, places)
    payoff_time = microseconds(game_payoffs, rows, np.zeros(len(rows), np.int64), payoffs)
    formula = formula_chances(rows)

    def interval(values, chosen):
        """The positions of one game share its outcome, so the error is over games."""
        owners = np.broadcast_to(games.reshape(-1, *[1] * (values.ndim - 1)), values.shape)[chosen]
        residuals = np.bincount(owners, values[chosen] - values[chosen].mean())
        return values[chosen].mean(), 1.96 * np.linalg.norm(residuals) / chosen.sum()

    totals, bits = rows[:, at.TOTAL : at.TOTAL + 4], rows[:, at.OPTIONS]
    classic, behind = bits & at.SMALL_DECK == 0, totals - totals.min(axis=1, keepdims=True)
    late = classic & (totals.max(axis=1) >= rows[:, at.TARGET] - 26)
    model_loss, formula_loss = (-(won * np.log(guess + 1e-9)).sum(axis=1) for guess in (chances, formula))
    print(f"{len(rows):,} positions of {len(set(games)):,} games")
    kinds = {
        "all": bits >= 0,
        "standard rules": (rows[:, at.OPTIONS :] == blank_rows(Rules(), 1)[:, at.OPTIONS :]).all(axis=1),
        "small deck": ~classic,
        "J♦": bits & at.JACK_COUNTS != 0,
        "no-trick bonus": bits & at.NO_TRICK_BONUS != 0,
        "a moon subtracts": bits & at.MOON_SUBTRACTS != 0,
        "no moon": bits & at.NO_MOON != 0,
        "classic deck, within 26 of the end": late,
    }
    lines = []
    for label, chosen in kinds.items():
        gain = "{:+.4f} ± {:.4f}".format(*interval(formula_loss - model_loss, chosen))
        lines.append([label, f"{model_loss[chosen].mean():.4f}", f"{formula_loss[chosen].mean():.4f}", gain])
    print_table(["log loss", "model", "formula", "gain"], lines)

    bands = {f"rated {low}% to {low + 20}%": chances // 0.2 == low // 20 for low in range(0, 100, 20)}
    for low, high in ((0, 0), (1, 6), (7, 13), (14, 20), (21, 26), (27, 52)):
        bands[f"{low} to {high} behind, within 26 of the end"] = (
            late[:, None] & (low <= behind) & (behind <= high)
        )
    lines = []
    for label, chosen in bands.items():
        truth = "{:.1%} ± {:.1%}".format(*interval(won, chosen))
        lines.append([label, truth, f"{chances[chosen].mean():.1%}", f"{formula[chosen].mean():.1%}"])
    print_table(["seats", "won", "model", "formula"], lines)

    final = ends[:, at.TOTAL : at.TOTAL + 4]
    placed = 2.5 + np.sign(final[:, :, None] - final[:, None, :]).sum(axis=2) / 2
    lines = []
    for place in range(1, 5):
        chosen = places.round() == place
        real = "{:.2f} ± {:.2f}".format(*interval(placed, chosen))
        lines.append([f"about {place}", real, f"{places[chosen].mean():.2f}"])
    print_table(["expected place", "real", "model"], lines)
    print(f"\nµs for four seats: {value_time:.2f} for the model, {payoff_time:.2f} for the game payoff")


if __name__ == "__main__":
    main()
