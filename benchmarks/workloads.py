"""Our side of each benchmark.

Stepping workloads replay random legal actions that were recorded beforehand, as the peers' do, so that
choosing an action is timed on neither side. Resets and deals are timed on both.
"""

import itertools
from typing import Any

import gymnasium
import numpy as np
from measuring import Workload
from numpy.typing import NDArray

import hearts_env

RULES = "open_spiel"
LONGEST_HAND = 12 + 52

Script = list[NDArray[np.intp]]


def random_actions(masks: NDArray[np.int8], rng: np.random.Generator) -> NDArray[np.intp]:
    actions: NDArray[np.intp] = (masks + rng.random(masks.shape, np.float32)).argmax(axis=-1)
    return actions


def whole_hands(count: int = 1024) -> Workload:
    tables, seeds = hearts_env.Tables(count, RULES), itertools.count()

    def play() -> int:
        seed = next(seeds)
        tables.reset(seed)
        tables.play_out_randomly(seed)
        return len(tables.points)

    return play


def step(tables: hearts_env.Tables, actions: NDArray[np.intp]) -> None:
    _, ended = tables.step(actions)
    if len(finished := ended.nonzero()[0]):
        tables.restart(finished)


def recorded_steps(count: int = 1024, hands: int = 4) -> Script:
    """Return the actions for `count` tables from seed 0, for long enough to finish `hands` at each."""
    tables, rng, script = hearts_env.Tables(count, RULES, seed=0), np.random.default_rng(0), []
    for _ in range(hands * LONGEST_HAND):
        script.append(random_actions(tables.views().masks(), rng))
        step(tables, script[-1])
    return script


def batched_steps(script: Script, *, observe: bool = True) -> Workload:
    tables = hearts_env.Tables(len(script[0]), RULES)

    def replay() -> int:
        tables.reset(0)
        for actions in script:
            if observe:
                tables.observe()
            step(tables, actions)
        return len(tables) * len(script)

    return replay


def steps_in_blocks(script: Script, count: int) -> Workload:
    """Step `count` batches in turn, so that only one batch's observations exist at a time."""
    blocks = [hearts_env.Tables(len(script[0]), RULES) for _ in range(count)]

    def replay() -> int:
        for tables in blocks:
            tables.reset(0)
        for actions in script:
            for tables in blocks:
                tables.observe()
                step(tables, actions)
        return sum(map(len, blocks)) * len(script)

    return replay


def vector_steps(count: int = 1024, calls: int = 256) -> Workload:
    envs = gymnasium.make_vec("hearts_agents:Hearts-v0", num_envs=count, opponents="random", rules=RULES)
    rng, recorded, steps = np.random.default_rng(0), [], 0
    skips_a_step = envs.metadata["autoreset_mode"] == gymnasium.vector.AutoresetMode.NEXT_STEP
    observations, _ = envs.reset(seed=0)
    ended = np.zeros(count, np.bool_)
    for _ in range(calls):
        # A table that spends the call on its reset takes no step.
        steps += int(np.count_nonzero(~ended)) if skips_a_step else count
        recorded.append(random_actions(observations["action_mask"], rng))
        observations, _, ended, _, _ = envs.step(recorded[-1])
    last_seen = observations["action_mask"].tobytes()

    def replay() -> int:
        envs.reset(seed=0)
        for actions in recorded:
            observations = envs.step(actions)[0]
        if observations["action_mask"].tobytes() != last_seen:
            raise RuntimeError("the replay left the recorded games")
        return steps

    return replay


def aec_steps(env: Any, hands: int) -> Workload:
    """The usual PettingZoo loop, for our environment and Shimmy's alike."""
    rng = np.random.default_rng(0)
    recorded: list[list[Any]] = []
    for seed in range(hands):
        env.reset(seed=seed)
        recorded.append([])
        for _ in env.agent_iter():
            observation, _, terminated, truncated, info = env.last()
            mask = (observation if isinstance(observation, dict) else info)["action_mask"]
            recorded[-1].append(None if terminated or truncated else random_actions(mask, rng))
            env.step(recorded[-1][-1])
    steps = len([action for actions in recorded for action in actions if action is not None])

    def replay() -> int:
        for seed, actions in enumerate(recorded):
            env.reset(seed=seed)
            for _, action in zip(env.agent_iter(), actions, strict=True):
                env.last()
                env.step(action)
        return steps

    return replay
