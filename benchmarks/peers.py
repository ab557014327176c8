"""OpenSpiel's side of each benchmark, on its default game of Hearts."""

import itertools
import random

import pyspiel
from measuring import Workload
from open_spiel.python.observation import make_observation

GAME = pyspiel.load_game("hearts")


def whole_hands(count: int = 200) -> Workload:
    """Deal and play entirely in C++, with one call from Python a hand."""
    bots, seeds = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)], itertools.count()

    def play() -> int:
        for seed in itertools.islice(seeds, count):
            pyspiel.evaluate_bots(GAME.new_initial_state(), bots, seed)
        return count

    return play


def steps(hands: int = 32) -> Workload:
    """Step from Python, filling one reused tensor. The deal is recorded too, so no chance is drawn."""
    observation = make_observation(GAME, pyspiel.IIGObservationType(perfect_recall=True))
    rng, recorded = random.Random(0), []
    for _ in range(hands):
        state, deal, moves = GAME.new_initial_state(), list[int](), list[int]()
        while not state.is_terminal():
            action = rng.choice(state.legal_actions())
            (deal if state.is_chance_node() else moves).append(action)
            state.apply_action(action)
        recorded.append((deal, moves))
    count = sum(len(moves) for _, moves in recorded)

    def replay() -> int:
        for deal, moves in recorded:
            state = GAME.new_initial_state()
            for action in deal:
                state.apply_action(action)
            for action in moves:
                observation.set_from(state, state.current_player())
                state.legal_actions_mask()
                state.apply_action(action)
            state.returns()
        return count

    return replay
