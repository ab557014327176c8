import numpy as np
import pytest
import torch

from hearts_agents import load
from hearts_agents.loading import load_scorer
from hearts_env import Rules, Table
from hearts_env.engine import from_row
from hearts_env.engine import layout as at
from hearts_training import Batch
from hearts_training.batch import positions
from hearts_training.distributed.hardware import CPU
from hearts_training.experience.card_rollouts import late_positions
from hearts_training.experience.deals import random_positions
from tiny_runs import iteration_of, tiny_learner

torch.set_num_threads(1)


@pytest.fixture(scope="module")
def late():
    rows = np.concatenate(list(random_positions(Rules(), hands=40)))
    return late_positions(rows[np.bitwise_count(rows[:, at.LEGAL]) > 1], 100, np.random.default_rng(0))


def test_about_as_many_late_positions_are_drawn_as_are_asked_for(late):
    assert 75 < len(late) < 125
    assert max(len(from_row(Table, row).view().hand) for row in late) == 7


def test_each_card_is_paid_what_playing_it_out_gives(late):
    learner, bot = tiny_learner("train.payoff=points", "train.merge_equivalent_cards=false"), load("easy")
    rolled_out = iteration_of(learner).late_rollouts(Batch(late, CPU), 28, load_scorer("easy"))
    assert 20 < len(rolled_out) < len(late)
    for row, payoffs in zip(positions(rolled_out), rolled_out.payoffs.numpy(), strict=True):
        start = from_row(Table, row)
        for card, payoff in zip(start.legal, payoffs, strict=False):
            table = start.copy()
            table.play(card)
            while not table.hand_over:
                table.play(bot.act(table.view()))
            assert payoff == np.mean(table.points) - table.points[start.turn]


def test_the_card_that_is_best_on_average_ends_ahead_of_the_one_that_is_best_most_often(late):
    ppo = tiny_learner("train.precision=float32").algorithm
    row = next(row for row in late if np.bitwise_count(row[at.LEGAL]) == 2)
    policy, batch = ppo.policy, Batch(np.tile(row, (5, 1)), CPU)
    cards = torch.tensor([[*from_row(Table, row).legal, *[0] * 11]] * 5)
    optimiser = torch.optim.Adam(policy.parameters(), 0.01)
    for risky in (0, 1):
        payoffs = torch.zeros(5, 13)
        payoffs[:, risky] = torch.tensor([1, 1, 1, 1, -13])
        batch.add(cards=cards, is_card=(torch.arange(13) < 2).expand(5, 13), payoffs=payoffs)
        for _ in range(60):
            optimiser.zero_grad()
            ppo.ranking_loss(batch).backward()
            optimiser.step()
        assert policy.scores(row[None]).argmin() == risky


def test_rollouts_change_what_is_learned():
    def weights(weight):
        learner = tiny_learner("ppo.rollouts_per_hand=3", f"ppo.rollout_weight={weight}")
        assert learner.iterate()["losses/ranking_loss"] > 0
        return learner.policy.network.score_card.weight

    assert not weights(0).equal(weights(4))
