from pathlib import Path

import numpy as np

from hearts_agents import load, registry
from hearts_agents.networks.onnx_model import OnnxModel
from hearts_agents.search.beliefs import Beliefs
from hearts_env import Tables
from hearts_training.search_models.expert import make_expert


def views_in_play():
    tables, bot = Tables(200, seed=0), load("heuristic")
    for _ in range(21):
        tables.step(bot.act_batch(tables.views()))
    return tables.views()


def furthest_apart(first, second):
    views = views_in_play()
    return np.abs(load(first).probabilities_batch(views) - load(second).probabilities_batch(views)).max()


def test_an_experts_files_can_be_made_from_a_policy(tmp_path):
    policy = Path(__file__).parents[1] / "samples/policy-v1.onnx"
    make_expert(policy, tmp_path, hands=1, seed=0)
    assert 0 < furthest_apart(policy, tmp_path / "expert.onnx") < 0.1
    cards, lengths = Beliefs.read(tmp_path / "beliefs.onnx").odds(views_in_play()[0]._row)
    assert min(cards.min(), lengths.min()) > 0
    assert cards[cards != 1].std() > 0.02
    assert lengths[:, 0, :3].mean() > 1.2 * lengths[:, 2, :3].mean()  # players pass to make voids


def test_expert_v2_rolls_out_with_a_smaller_policy_that_sees_what_hard_sees():
    rollouts, hard = (registry.weights_path(name) for name in ("expert-v2", "hard-v2"))
    assert rollouts.stat().st_size < hard.stat().st_size / 8  # int8 alone would give a quarter
    assert len({OnnxModel.read(path).metadata["hearts_encoding"] for path in (rollouts, hard)}) == 1
