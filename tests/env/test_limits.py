"""Episodes that are cut short: at the limit on a game's hands, and at a caller's limit on steps."""

import numpy as np
import pettingzoo
import pytest

import hearts_env
from hearts_env import HeartsError, Table, Tables
from hearts_env.options import MAX_GAME_HANDS
from rigging import ENDLESS_RULES, ENDLESS_START


def play_lowest(env):
    """Return the cards played, and what each agent is told at its end."""
    steps, endings = 0, {}
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last(observe=False)
        if terminated or truncated:
            endings[agent] = reward, terminated, truncated
            env.step(None)
        else:
            env.step(env.view(agent).legal[0])
            steps += 1
    return steps, endings


def test_the_environment_truncates_an_endless_game_and_pays_no_win():
    env = hearts_env.env(ENDLESS_RULES, episode="game", reward="win")
    env.reset(seed=0, options=ENDLESS_START)
    assert play_lowest(env) == (28 * MAX_GAME_HANDS, dict.fromkeys(env.possible_agents, (0, False, True)))
    env.reset(options={"scores": [999, 999, 999, 0], "hand_number": MAX_GAME_HANDS - 1})
    assert play_lowest(env)[1]["player_3"] == (1, True, False)


def endless_and_ending():
    tables = [Table(ENDLESS_RULES, 0, **ENDLESS_START), Table(ENDLESS_RULES, 1, scores=[990] * 4)]
    return Tables.of(tables, episode="game", reward="points")


def test_tables_cut_an_endless_game_having_paid_every_hand():
    tables, paid = endless_and_ending(), np.zeros((2, 4))
    before = tables.scores
    while len(which := tables.unfinished()):
        rewards, ended = tables.step(tables.views(which).masks().argmax(axis=1), which)
        paid[which] += rewards
    assert (ended.tolist(), tables.truncated.tolist()) == ([True], [True, False])
    assert tables.table(0).hand_number == ENDLESS_START["hand_number"] + MAX_GAME_HANDS - 1
    assert np.array_equal(paid, before - tables.scores)


def test_playing_out_stops_at_the_limit_which_a_restart_sets_afresh(monkeypatch):
    tables = endless_and_ending()
    tables.play_out_randomly(0)
    assert tables.truncated.tolist() == [True, False]
    monkeypatch.setattr("hearts_env.tables.MAX_GAME_HANDS", 3)
    tables.restart()
    tables.play_out_randomly(0)
    assert [tables.table(index).hand_number for index in range(2)] == [2, 2]


@pytest.mark.parametrize(("cycles", "steps", "truncated"), [(1, 4, True), (15, 60, True), (16, 64, False)])
def test_max_cycles_counts_four_cards_a_cycle(cycles, steps, truncated):
    env = pettingzoo.make("aec", "hearts_env/hearts-v0", max_cycles=cycles)
    for _ in range(2):
        env.reset(seed=0, options={"hand_number": 0})
        played, endings = play_lowest(env)
        assert (played, [ending[1:] for ending in endings.values()]) == (
            steps,
            [(not truncated, truncated)] * 4,
        )


@pytest.mark.parametrize("cycles", [0, 1.5, "3", True])
def test_a_wrong_max_cycles_is_refused(cycles):
    with pytest.raises(HeartsError, match="max_cycles must be"):
        hearts_env.env(max_cycles=cycles)
