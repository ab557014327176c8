"""A DMC policy's file holds values, and everything that plays it must see logits."""

import json
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

from hearts_agents import load
from hearts_agents.loading import load_scorer
from hearts_env import OBSERVATION_SIZE, Table, Tables, Views
from hearts_training.search_models.rollout_policy import quantise

DMC = json.dumps({"train": {"algorithm": "dmc"}})
STOCK = Path(__file__).parents[1] / "samples/policy-v1.onnx"
POINTS = np.arange(52) % 13 * -0.1  # what each card is worth


def with_config(model, config, path):
    helper.set_model_props(model, {entry.key: entry.value for entry in model.metadata_props} | config)
    onnx.save(model, path)
    return path


def own_network(scores):
    weights = {"w": np.zeros((OBSERVATION_SIZE, 52)), "b": scores}
    graph = helper.make_graph(
        [helper.make_node("Gemm", ["observation", "w", "b"], ["logits"])],
        "fixed",
        [helper.make_tensor_value_info("observation", TensorProto.FLOAT, ["batch", OBSERVATION_SIZE])],
        [helper.make_tensor_value_info("logits", TensorProto.FLOAT, ["batch", 52])],
        [numpy_helper.from_array(value.astype(np.float32), name) for name, value in weights.items()],
    )
    return helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 18)])


def test_values_play_as_a_softmax_over_points(tmp_path):
    values = with_config(own_network(POINTS / 8), {"config": DMC}, tmp_path / "values.onnx")
    logits = with_config(own_network(POINTS / 0.15), {}, tmp_path / "logits.onnx")
    view = Table("small", 1).view()
    odds = np.where(np.isin(np.arange(52), view.legal), np.exp(POINTS / 0.15), 0)
    np.testing.assert_allclose(load(values).probabilities(view), odds / odds.sum(), atol=1e-5)

    same = Views.of([view] * 200)
    drawn = [load(path, 0, temperature=1).act_batch(same).tolist() for path in (values, logits)]
    assert drawn[0] == drawn[1]
    views = Tables(8, "small", seed=0).views()
    searched = [load("expert", 0, samples=8, policy=path).act_batch(views) for path in (values, logits)]
    assert searched[0].tolist() == searched[1].tolist()


def test_a_stock_network_and_its_int8_copy_give_logits(tmp_path):
    values, copy = with_config(onnx.load(STOCK), {"config": DMC}, tmp_path / "dmc.onnx"), tmp_path / "8.onnx"
    quantise(values, copy)
    rows = Table(seed=0).view()._row[None]
    logits = load_scorer(str(STOCK)).scores(rows) * 8 / 0.15
    np.testing.assert_allclose(load_scorer(str(values)).scores(rows), logits, rtol=1e-5)
    np.testing.assert_allclose(load_scorer(str(copy)).scores(rows), logits, atol=0.1 * np.abs(logits).max())


@pytest.mark.parametrize("config", ['{"train": {"algorithm": "ppo"}}', '{"train": 3}', "[]", "lr=0.1", ""])
def test_any_other_config_leaves_the_scores_alone(tmp_path, config):
    path = with_config(own_network(POINTS), {"config": config}, tmp_path / "other.onnx")
    view = Table(seed=0).view()
    np.testing.assert_allclose(load_scorer(str(path)).scores(view._row[None]), POINTS[list(view.legal)], 1e-6)
