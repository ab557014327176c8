import pickle
import random
import subprocess
import sys

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

from hearts_agents import evaluate, load, registry
from hearts_agents.loading import load_policy
from hearts_agents.networks.onnx_model import ENCODING_KEY, FORMAT_VERSION, VERSION_KEY, OnnxModel
from hearts_env import OBSERVATION_SIZE, FileError, HeartsError, Table, Views
from rigging import random_table

WEIGHTS = np.random.default_rng(0).normal(0, 0.2, (OBSERVATION_SIZE, 52)).astype(np.float32)


def linear(weights=WEIGHTS, batch="batch", names=("observation", "logits"), metadata=None):
    kind = helper.np_dtype_to_tensor_dtype(weights.dtype)
    graph = helper.make_graph(
        [helper.make_node("MatMul", [names[0], "weights"], [names[1]])],
        "linear",
        [helper.make_tensor_value_info(names[0], kind, [batch, weights.shape[0]])],
        [helper.make_tensor_value_info(names[1], kind, [batch, weights.shape[1]])],
        [numpy_helper.from_array(weights, "weights")],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    helper.set_model_props(model, metadata or {})
    return model


@pytest.fixture
def save(tmp_path):
    def write(model, name="policy.onnx"):
        (tmp_path / name).write_bytes(model if isinstance(model, bytes) else model.SerializeToString())
        return tmp_path / name

    return write


@pytest.fixture(scope="module")
def views():
    rng = random.Random(0)
    return Views.of(random_table(rng).view() for _ in range(300))


def masked_logits(views):
    seen = views.observe()
    return np.where(seen["action_mask"], seen["observation"] @ WEIGHTS, -np.inf)


def softmax(logits):
    return np.exp(logits) / np.exp(logits).sum(axis=-1, keepdims=True)


@pytest.mark.parametrize("batch", ["batch", None, 1])
def test_it_plays_the_legal_card_with_the_highest_logit(save, views, batch):
    bot, best = load(save(linear(batch=batch))), masked_logits(views).argmax(axis=1).tolist()
    assert bot.act_batch(views).tolist() == best
    assert [bot.act(view) for view in views] == best


@pytest.mark.parametrize(("temperature", "used"), [(0, 1), (0.5, 0.5)])
def test_probabilities_are_the_masked_softmax(save, views, temperature, used):
    bot, expected = load(save(linear()), temperature=temperature), softmax(masked_logits(views) / used)
    np.testing.assert_allclose(bot.probabilities_batch(views), expected, atol=1e-4)
    np.testing.assert_allclose(bot.probabilities(views[7]), expected[7], atol=1e-4)


def test_a_temperature_draws_by_those_probabilities_and_by_the_seed(save):
    same = Views.of([Table(seed=1).view()] * 3000)
    first, again, other = (load(save(linear()), seed, temperature=2).act_batch(same) for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()
    np.testing.assert_allclose(
        np.bincount(first, minlength=52) / 3000, softmax(masked_logits(same)[0] / 2), atol=0.025
    )


@pytest.mark.parametrize("temperature", [-1, float("nan"), float("inf"), "hot"])
def test_a_bad_temperature_is_refused(save, temperature):
    with pytest.raises(HeartsError, match="temperature must be"):
        load(save(linear()), temperature=temperature)


def test_it_enters_a_match_under_its_path_and_outlives_its_file(save, views, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = save(linear(), "run:3 Best.ONNX")
    assert evaluate(path, str(path), deals=4).bots == (path.name, path.name)
    bot = load(path)
    path.unlink()
    assert pickle.loads(pickle.dumps(bot)).act_batch(views).tolist() == bot.act_batch(views).tolist()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"weights": WEIGHTS[:100]}, rf"batch by {OBSERVATION_SIZE}\).*but it maps 'observation'.*100"),
        ({"weights": WEIGHTS[:, :13]}, r"logits of shape \(2, 13\), not \(2, 52\)"),
        ({"weights": WEIGHTS.astype(np.float64)}, r"float32.*tensor\(double\)"),
        ({"weights": WEIGHTS * np.nan}, "not a finite number"),
        ({"names": ("obs", "logits")}, "must map 'observation'.*but it maps 'obs'"),
        ({"names": ("observation", "action")}, "to 'logits'.*to 'action'"),
        ({"batch": 2}, "takes batches of exactly 2"),
        ({"batch": 64}, "takes batches of exactly 64"),
        ({"metadata": {VERSION_KEY: "99"}}, "needs a newer release"),
        ({"metadata": {VERSION_KEY: FORMAT_VERSION, ENCODING_KEY: "suits-v1"}}, "does not have the inputs"),
    ],
)
def test_a_model_of_the_wrong_shape_is_refused_at_loading(save, options, message):
    with pytest.raises(FileError, match=f"policy.onnx .*{message}"):
        load(save(linear(**options)))


@pytest.mark.parametrize("share", [0, 0.001, 0.5, 0.9999])
def test_a_truncated_file_is_refused(save, share):
    whole = linear().SerializeToString()
    with pytest.raises(FileError, match=r"policy\.onnx is not a whole"):
        load(save(whole[: int(share * len(whole))]))


def test_a_huge_file_is_refused_unread(save):
    with (path := save(b"")).open("wb") as file:
        file.truncate(300 * 1024 * 1024)
    with pytest.raises(FileError, match="too large"):
        load(path)


@pytest.mark.parametrize("holder", ["initializer", "constant"])
@pytest.mark.parametrize("location", ["weights.bin", "../{folder.name}/weights.bin", "{folder}/weights.bin"])
def test_a_model_cannot_name_other_files(save, tmp_path, monkeypatch, location, holder):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "weights.bin").write_bytes(WEIGHTS.tobytes())
    model = linear()
    tensor = model.graph.initializer[0]
    tensor.ClearField("raw_data")
    tensor.data_location = onnx.TensorProto.EXTERNAL
    tensor.external_data.add(key="location", value=location.format(folder=tmp_path))
    if holder == "constant":
        model.graph.node.insert(0, helper.make_node("Constant", [], ["weights"], value=tensor))
        model.graph.ClearField("initializer")
    with pytest.raises(FileError, match="self-contained"):
        load(save(model))


def centred_on_its_batch():
    """As a batch norm does that was exported in training mode."""
    model = linear()
    model.graph.node[0].output[0] = "raw"
    model.graph.node.append(helper.make_node("ReduceMean", ["raw"], ["mean"], axes=[0]))
    model.graph.node.append(helper.make_node("Sub", ["raw", "mean"], ["centred"]))
    model.graph.node.append(helper.make_node("Add", ["raw", "centred"], ["logits"]))
    return model


@pytest.mark.parametrize("kind", ["int8", "centred"])
def test_a_seated_policys_card_does_not_depend_on_its_batch(save, views, kind):
    path = registry.weights_path("expert-v2") if kind == "int8" else save(centred_on_its_batch())
    bot = pickle.loads(pickle.dumps(load(path)))
    alone = [bot.act(view) for view in views]
    assert load_policy(str(path)).act_batch(views).tolist() != alone  # as rollouts take it
    assert bot.act_batch(views).tolist() == alone
    assert bot.probabilities_batch(views).tolist() == [bot.probabilities(view).tolist() for view in views]


def test_a_search_over_an_int8_policy_does_not_depend_on_its_batch(views):
    bot = load("expert", 0, samples=4, policy=registry.weights_path("expert-v2"))
    some = list(views)[:12]
    together = bot.act_batch(Views.of(some)).tolist()
    bot.reset(0)
    assert [bot.act(view) for view in reversed(some)] == together[::-1]


def test_policies_that_keep_positions_apart_stay_batched(save):
    levels = [registry.model(each.policy) for each in registry.RELEASES.values() if not each.beliefs]
    assert not any(model.mixes_positions() for model in (*levels, OnnxModel.read(save(linear()))))


@pytest.mark.parametrize(
    "script",
    [
        "import onnxruntime; onnxruntime.disable_telemetry_events = off; import hearts_agents",
        "import hearts_agents; hearts_agents.load('low'); assert 'onnxruntime' not in sys.modules\n"
        "import onnxruntime; onnxruntime.disable_telemetry_events = off; hearts_agents.load('easy')",
    ],
)
def test_telemetry_is_turned_off_whichever_is_imported_first(script):
    program = f"import sys; off = lambda: print('off')\n{script}"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "off\n"
