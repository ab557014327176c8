import numpy as np
import pytest

from hearts_agents import load
from hearts_agents.search.racing import race
from hearts_env import Table, Tables
from hearts_env.engine import layout as at


class NoisyTrials:
    """The second option gains 0.8 points a deal, give or take 7."""

    options = ((0,), (1,))

    def __init__(self, view):
        self.view = view

    def extend(self, counts):
        self.payoffs = [np.zeros(counts[0]), np.resize([7.8, -6.2], counts[1])]
        self.finished = [np.zeros((count, at.ROW_SIZE), np.int64) for count in counts]


def view_after(plays):
    table = Table({"passing": "none"}, seed=0)
    for _ in range(plays):
        table.play(table.legal[0])
    return table.view()


@pytest.mark.parametrize(("plays", "prior_is_hard", "pick"), [(4, True, 0), (28, True, 1), (4, False, 1)])
def test_weak_evidence_overrules_a_policy_unless_it_is_hard_early_in_a_hand(plays, prior_is_hard, pick):
    probabilities = np.array([1, np.exp(-8)])
    assert race(NoisyTrials(view_after(plays)), probabilities, 32, prior_is_hard) == pick


def test_expert_trusts_hard_early_in_a_hand_more_than_it_would_another_policy():
    hard, tables = load("hard"), Tables(40, {"passing": "none"}, seed=0)
    for _ in range(4):
        tables.step(hard.act_batch(tables.views()))

    def overruled(name):
        return (load(name, 0, samples=16).act_batch(tables.views()) != hard.act_batch(tables.views())).sum()

    assert 2 * overruled("expert") < overruled("expert@hard")
