"""Runs that start from a trained policy."""

import numpy as np
import pytest

from hearts_agents import load
from hearts_env import Rules, Views
from hearts_env.engine import from_rows, view_rows
from hearts_training.config.loading import open_config
from hearts_training.experience.deals import random_positions
from hearts_training.runs.starting import first_checkpoint
from tiny_runs import stored, train_tiny


def views():
    rows = np.concatenate(list(random_positions(Rules(), hands=10)))
    return from_rows(Views, view_rows(rows, np.arange(len(rows))))


def from_hard(*overrides, config="quick"):
    return first_checkpoint(open_config(config, ["train.start_from=hard", *overrides])).config.ppo


def test_the_rate_and_the_entropy_follow_the_start_and_the_length():
    short, long = from_hard("train.hands=10000"), from_hard("train.hands=1000000")
    assert long.learning_rate == pytest.approx(10 * short.learning_rate, rel=0.01)
    assert long.learning_rate < 6e-4  # that of the start's own run
    assert 0.03 == long.entropy_end < short.entropy_start < long.entropy_start < 0.05
    assert short.blank_learning_rate > 10 * short.learning_rate
    assert from_hard().learning_rate < 1e-4


def test_what_the_user_set_stands(tmp_path):
    chosen = from_hard("ppo.learning_rate=5e-3", "ppo.entropy_start=0.3")
    assert (chosen.learning_rate, chosen.entropy_start, chosen.entropy_end) == (5e-3, 0.3, 0.03)
    (tmp_path / "mine.toml").write_text("[train]\nhands = 1\n[ppo]\nlearning_rate = 2e-3\n")
    assert from_hard(config=tmp_path / "mine.toml").learning_rate == 2e-3


def test_a_short_run_leaves_a_good_policy_as_it_was(tmp_path):
    train_tiny(tmp_path, "train.start_from=hard-v1", "ppo.minibatches=12")
    before, after = (load(bot).probabilities_batch(views()) for bot in ("hard-v1", tmp_path))
    assert 0 < np.abs(before - after).sum(axis=1).mean() < 0.02


@pytest.mark.parametrize("network", [[], ["network.factory=users_training:Small"]])
def test_values_and_logits_are_turned_into_each_other(network, tmp_path):
    still = ["algorithm.learning_rate=1e-12"]
    train_tiny(tmp_path / "a", "train.algorithm=dmc", "dmc.tables=64", *network)
    train_tiny(tmp_path / "b", f"train.start_from={tmp_path / 'a'}", *still)
    train_tiny(tmp_path / "c", f"train.start_from={tmp_path / 'b'}", "train.algorithm=dmc", *still)
    first, *later = (load(tmp_path / name).probabilities_batch(views()) for name in "abc")
    assert all(np.allclose(first, chances, atol=1e-4) for chances in later)


def test_blank_modules_learn_at_their_own_rate_and_trained_ones_are_carried_on(tmp_path):
    def moved(before, after, module):
        return (
            before.tensors[f"{module}/read_table.bias"] - after.tensors[f"{module}/read_table.bias"]
        ).norm()

    nfsp = ["train.algorithm=nfsp", "algorithm.batch_size=32", "algorithm.replay_size=500"]
    short = train_tiny(tmp_path / "a", *nfsp, "train.start_from=easy", "train.hands=64")
    train_tiny(
        tmp_path / "b", *nfsp, "train.start_from=easy", "train.hands=64", "algorithm.blank_learning_rate=1e-9"
    )
    assert (short.progress.blank, moved(short, stored(tmp_path / "b"), "q") > 1e-4) == (["q"], True)
    later = train_tiny(
        tmp_path / "c", *nfsp[:2], f"train.start_from={tmp_path / 'a'}", "algorithm.learning_rate=1e-9"
    )
    assert (later.progress.blank, moved(short, later, "q") < 1e-6) == ([], True)
