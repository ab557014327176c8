"""Code that was edited, moved, or named by somebody else."""

import json
import shutil
import sys

import pytest

from hearts_agents import load
from hearts_env import HeartsError, Table
from hearts_training import Run, train
from tiny_runs import TINY, tiny_settings

CODE = """
import pathlib
from torch import nn

pathlib.Path(__file__).with_name("ran").touch()

class Net(nn.Linear):
    def __init__(self):
        super().__init__(556, 52)

    def forward(self, observation):
        return super().forward(observation)

def payoff(hands):
    return 20 * (hands.shooter[:, None] == range(4)) - hands.points
"""
NAMED = {"network.factory": "mine.py:Net", "train.payoff": "mine.py:payoff"}
SWEEP = ["sweep", "quick", "--out", "s", "--jobs", 1]
SWEEP += [f"--set={setting}" for setting in (*TINY, *(f"{key}={name}" for key, name in NAMED.items()))]


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "mine.py").write_text(CODE)
    return tmp_path / "mine.py"


def probabilities(bot):
    return load(bot).probabilities(Table(seed=0).view()).tolist()


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [("return super()", "return -super()", "network.factory"), ("20 *", "30 *", "train.payoff")],
)
def test_edited_code_changes_no_finished_run_and_is_no_seed_of_it(old, new, key, source, hearts, tmp_path):
    assert hearts(*SWEEP, "--seeds", 1)[0] == 0
    run = tmp_path / "s/quick/seed-0"
    before = {path: path.read_bytes() for path in (*run.rglob("*.onnx"), run / "checkpoint.safetensors")}
    source.write_text(CODE + "\n# nothing that matters\n")
    assert hearts(*SWEEP, "--seeds", 2)[0] == 0

    source.write_text(CODE.replace(old, new))
    status, out, _ = hearts(*SWEEP, "--seeds", 3)
    assert (status, f"failed: {key}" in out, "has changed since this run began" in out) == (1, True, True)
    assert {path: path.read_bytes() for path in before} == before
    assert probabilities(Run(run).export("out.onnx")) == probabilities(run)
    status, out, errors = hearts("compare", "s", "--deals", 2, "--jobs", 1, "--json")
    assert (status, out[:1]) == (0, "{"), out + errors
    assert [group["seeds"] for group in json.loads(out)["groups"]] == [2, 1]


def test_a_folder_that_somebody_sent_runs_no_code_until_it_is_named(source, hearts, tmp_path, monkeypatch):
    bots = {"eval.bots": [f"exec:{sys.executable} -c pass --key hunter2"]}
    train("quick", "sent", overrides=tiny_settings() | NAMED | bots)
    monkeypatch.setenv("HEARTS_HOME", str(tmp_path / "somebody else"))
    source.write_text(CODE + "\n# to be imported afresh\n")
    (tmp_path / "ran").unlink()

    exported = Run("sent").export("a.onnx", average=2).read_bytes()
    assert [secret for secret in (b"hunter2", bytes(tmp_path)) if secret in exported] == []
    with pytest.raises(HeartsError, match=r"name the network yourself in network\.factory"):
        train("quick", "next", overrides=tiny_settings(train__start_from="sent"))
    for named in ({}, NAMED):
        with pytest.raises(HeartsError, match="you did not start it"):
            train("quick", "sent", overrides=named, resume=True)
    monkeypatch.setattr("hearts_training.experiments.exploit._DEALS_TO_CHOOSE_A_START", 2)
    monkeypatch.setattr("hearts_training.experiments.exploit.attackers", lambda *_: {})
    assert hearts("exploit", "sent", "--hands", 1, "--jobs", 1, "--rules", "small")[0] == 0
    assert not (tmp_path / "ran").exists()

    train("sent/config.toml", "sent", overrides={"train.hands": 320}, resume=True)
    assert train("quick", "sent", overrides={"train.hands": 384}, resume=True).metrics()[-1]["hands"] == 384
    with pytest.raises(HeartsError, match="you did not start it"):
        train("quick", shutil.copytree("sent", "copy"), resume=True)


def test_code_that_only_a_checkpoints_header_names_never_runs(source, tmp_path):
    train("quick", "run", overrides=tiny_settings(network__factory="mine.py:Net"))
    config = shutil.copytree("run", tmp_path / "sent") / "config.toml"
    hidden = config.read_text().replace(f"{source}:Net", "").replace('start_from = ""', 'start_from = "easy"')
    config.write_text(hidden)
    source.write_text(CODE + "\n# to be imported afresh\n")
    (tmp_path / "ran").unlink()
    with pytest.raises(HeartsError, match=r"cannot change its \[network\]"):
        train("quick", "sent", resume=True)
    assert not (tmp_path / "ran").exists()


def test_resuming_a_folder_that_somebody_sent_does_not_trust_its_later_code(source, tmp_path):
    train("quick", "run", overrides=tiny_settings())
    config = shutil.copytree("run", tmp_path / "sent") / "config.toml"
    train("quick", "sent", overrides={"train.hands": 320}, resume=True)
    config.write_text(config.read_text().replace('"blend"', '"mine.py:payoff"'))
    with pytest.raises(HeartsError, match="you did not start it"):
        train("quick", "sent", resume=True)


def test_moved_code_is_found_through_the_runs_config(source, tmp_path):
    train("quick", "run", overrides=tiny_settings() | NAMED)
    source.rename("moved.py")
    config = tmp_path / "run/config.toml"
    config.write_text(config.read_text().replace("mine.py", "moved.py"))
    assert probabilities(Run("run").export("a.onnx")) == probabilities("run")
    train("quick", "next", overrides=tiny_settings(train__start_from="run"))
    assert train("quick", "run", overrides={"train.hands": 320}, resume=True).metrics()[-1]["hands"] == 320


def test_a_link_in_a_folder_that_somebody_sent_replaces_no_file(hearts, tmp_path):
    train("quick", "run", overrides=tiny_settings())
    sent, precious = shutil.copytree(tmp_path / "run", tmp_path / "sent"), tmp_path / "precious"
    precious.write_text("mine")
    for name, command in (("policy.onnx", "export sent"), ("latest.onnx", "train quick --out sent --resume")):
        (sent / name).unlink(missing_ok=True)
        (sent / name).symlink_to(precious)
        assert "is a link that leads out of a run" in hearts(*command.split())[2]
    assert precious.read_text() == "mine"
