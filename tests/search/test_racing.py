import numpy as np
import pytest

from hearts_agents import load
from hearts_agents.search import searcher
from hearts_agents.search.racing import race
from hearts_env import Table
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


@pytest.mark.parametrize(("plays", "known_policy", "pick"), [(4, True, 0), (28, True, 1), (4, False, 1)])
def test_weak_evidence_overrules_a_policy_unless_it_is_hard_early_in_a_hand(plays, known_policy, pick):
    likings = np.array([1, np.exp(-8)])
    assert race(NoisyTrials(view_after(plays)), likings, 32, known_policy=known_policy) == pick


@pytest.mark.parametrize(("name", "known"), [("expert", True), ("expert@easy", False)])
def test_only_hard_is_a_known_policy(monkeypatch, name, known):
    told = []
    monkeypatch.setattr(searcher, "race", lambda *_, known_policy: told.append(known_policy) or 0)
    load(name, 0).act(view_after(4))
    assert told == [known]
