import re
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

import hearts_training
from hearts_agents import evaluate, load
from hearts_agents.networks.onnx_model import OnnxModel
from hearts_env import HeartsError, Table
from hearts_training.config.loading import find_config, load_config
from hearts_training.runs.checkpoint import Checkpoint
from hearts_training.runs.export import export_run, read_exported
from tiny_runs import same_tensors, stored, tiny_learner, tiny_settings, train_tiny

SOURCE = Path(__file__).parents[1] / "users_training.py"
EVERYTHING = {
    "network__factory": "users_training:Everything",
    "opponents__pool": 0.5,
    "opponents__pool_every_hands": 64,
    "opponents__pool_size": 2,
    "ppo__kl_weight": 0.1,
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return hearts_training.train(
        "quick", tmp_path_factory.mktemp("run"), overrides=tiny_settings(**EVERYTHING)
    )


def test_dropout_buffers_and_the_pool_resume_to_the_bits_of_an_unbroken_run(run, tmp_path):
    settings = tiny_settings(**EVERYTHING)
    hearts_training.train("quick", tmp_path, overrides=settings, callback=lambda row: row["hands"] == 128)
    assert stored(tmp_path).progress.hands == 128
    hearts_training.train("quick", tmp_path, overrides=settings, resume=True)
    assert same_tensors(stored(tmp_path), stored(run.path))


def test_only_what_should_learn_does(run):
    trained, start = stored(run.path).part("policy/"), stored(run.path).part("start/")
    assert trained["frozen"].equal(start["frozen"])
    assert trained["tied.weight"].equal(trained["first.weight"])
    assert trained["norm.num_batches_tracked"] == 4 * 2  # one for each minibatch, and none for playing
    assert not any(trained[name].equal(start[name]) for name in ("embed.weight", "gain", "first.weight"))


def test_the_latest_file_holds_every_tensor_and_seeds_a_new_run(run, tmp_path):
    policy = stored(run.path).part("policy/")
    exported = read_exported(run.path / "latest.onnx").part("policy/")
    assert exported.keys() == policy.keys()
    assert all(exported[name].equal(tensor) for name, tensor in policy.items())
    later = train_tiny(
        tmp_path,
        f"train.start_from={run.path / 'latest.onnx'}",
        "network.factory=users_training:Everything",
        "ppo.critic_warmup=1",
    )
    assert later.tensors["policy/logits.weight"].equal(policy["logits.weight"])


def test_an_onnx_files_metadata_imports_nothing(run, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "users_training", None)
    assert evaluate(run.path, run.snapshots[64], deals=4).deals == 4
    with pytest.raises(HeartsError, match=r"name the network yourself in network\.factory"):
        train_tiny(tmp_path, f"train.start_from={run.path / 'latest.onnx'}")


def test_a_file_beside_its_config_trains_with_options_and_plays_without_its_source(tmp_path, monkeypatch):
    (tmp_path / "idea").mkdir()
    shutil.copy(SOURCE, tmp_path / "idea/net.py")
    config = '[network]\nFactory = "net.py:Small"\n[network.options]\nhiddenSize = 5\n'
    (tmp_path / "idea/idea.toml").write_text(config)
    monkeypatch.chdir(tmp_path)
    run = hearts_training.train("idea/idea.toml", "run", overrides=tiny_settings(train__optimiser="adamw"))
    weights = stored(run.path).part("policy/")
    assert weights["layers.0.weight"].shape == (5, 556)
    assert "optimiser/policy.layers.0.weight/basis0" not in stored(run.path).tensors

    monkeypatch.chdir(tmp_path / "run")
    export_run(tmp_path / "run", tmp_path / "net.onnx")
    shutil.rmtree(tmp_path / "idea")
    view = Table(seed=1).view()
    hidden = (
        weights["layers.0.weight"] @ torch.tensor(view.observe()["observation"]) + weights["layers.0.bias"]
    ).relu()
    logits = (weights["layers.2.weight"] @ hidden + weights["layers.2.bias"])[list(view.legal)]
    chances = load(tmp_path / "net.onnx").probabilities(view)[list(view.legal)]
    assert chances == pytest.approx(logits.softmax(0).numpy(), abs=1e-5)


@pytest.mark.parametrize(
    ("factory", "cause"),
    [
        ("Small", "must have the form file.py:name"),
        ("nowhere.py:Net", "cannot be imported: FileNotFoundError"),
        ("users_training:Smal", "cannot be imported: AttributeError"),
        ("users_training:most_tricks", "cannot be built with the options {}: TypeError"),
        ("users_training:not_a_module", "is not a torch.nn.Module"),
        ("users_training:Narrow", ", 52), not shape ("),
        ("users_training:Wordy", "not a str"),
        ("users_training:Mismatched", "cannot be multiplied"),
        ("users_training:Mismatched", "(users_training.py, line"),
        ("users_training:NotANumber", "a logit that is NaN"),
        ("users_training:SteepAtZero", "a gradient that is NaN"),
        ("users_training:Detached", "no parameter that its logits can learn through"),
        ("users_training:WithExtraState", "only tensors can be stored"),
        ("users_training:Branching", "cannot be exported to ONNX"),
        ("users_training:Random", "must not be random in eval mode"),
    ],
)
def test_a_faulty_network_is_refused_with_its_cause_before_anything_is_written(factory, cause, tmp_path):
    with pytest.raises(HeartsError, match=re.escape(cause)):
        train_tiny(tmp_path / "run", f"network.factory={factory}")
    assert not (tmp_path / "run").exists()


def test_state_that_no_file_holds_stops_the_run_before_a_wrong_file_is_written(tmp_path):
    with pytest.raises(HeartsError, match="whatever changes in it must be a parameter or a buffer"):
        train_tiny(tmp_path, "network.factory=users_training:Forgetful")
    assert (stored(tmp_path).progress.hands, hearts_training.Run(tmp_path).snapshots) == (0, {})


def test_a_network_of_ones_own_is_never_silently_replaced(tmp_path):
    with pytest.raises(HeartsError, match="is a stock network"):
        train_tiny(tmp_path, "network.factory=users_training:Small", "train.start_from=easy")


def test_export_drops_no_tensor_that_it_does_not_know(tmp_path):
    checkpoint = train_tiny(tmp_path)
    odd = Checkpoint(
        checkpoint.config, checkpoint.progress, {**checkpoint.tensors, "policy/extra": torch.ones(2)}
    )
    (tmp_path / "checkpoint.safetensors").write_bytes(odd.to_bytes())
    with pytest.raises(HeartsError, match="no place for 'extra'"):
        export_run(tmp_path, tmp_path / "policy.onnx")


@pytest.mark.parametrize("name", ["mlp", "transformer", "gru"])
def test_a_shipped_network_trains_and_its_folder_chooses_as_it_does(name, tmp_path):
    settings = {
        "train.hands": 16,
        "train.processes": 1,
        "ppo.tables": 8,
        "ppo.minibatches": 2,
        "eval.times": 0,
    }
    run = hearts_training.train(name, tmp_path, overrides=settings)
    factory = load_config(find_config(name)).network.factory
    policy = tiny_learner(f"network.factory={factory}", "train.precision=float32").policy
    policy.network.load_state_dict(stored(run.path).part("policy/"))
    table = Table(seed=2)
    for _ in range(30):
        table.play(table.legal[0])
    exported = OnnxModel.read(run.path / "latest.onnx").scores(table._row[None])
    assert np.allclose(exported, policy.scores(table._row[None]), atol=1e-4)
