import json
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
import torch

from hearts_agents import evaluate, load
from hearts_agents.networks.onnx_model import OnnxModel
from hearts_env import HeartsError, Rules, Table
from hearts_env.engine import Compiler, from_row
from hearts_env.engine import layout as at
from hearts_training import Run, runner
from hearts_training.config.loading import find_config, load_config
from hearts_training.distributed.hardware import CPU
from hearts_training.experience.deals import random_positions
from hearts_training.models import trace_cache
from hearts_training.models.policy import StockPolicy
from hearts_training.runs.export import Exporter, agree, export_run, read_exported
from tiny_runs import stored, train_tiny

SAMPLES = Path(__file__).parents[1] / "samples"


def positions():
    return np.concatenate(list(random_positions(Rules(), hands=64)))


@pytest.mark.parametrize("gated", ["network.gated=false", "network.gated=true"])
def test_an_export_plays_names_its_origin_and_seeds_new_runs(tmp_path, gated):
    checkpoint = train_tiny(tmp_path / "run", "rules.preset=omnibus", "network.memory=false", gated)
    path = tmp_path / "policy.onnx"
    assert export_run(tmp_path / "run", path) > 2000
    assert evaluate(path, "random", deals=4, rules="small").deals == 4

    metadata = OnnxModel.read(path).metadata
    assert metadata["hearts_encoding"] == "suits-v1-forgetful"
    assert json.loads(metadata["rules"])["jack_of_diamonds"] is True
    assert (metadata["hands"], metadata["commit"]) == ("256", checkpoint.progress.commit)
    assert b"network.py" not in path.read_bytes()

    later = train_tiny(tmp_path / "later", f"train.start_from={path}", "ppo.critic_warmup=1")
    assert all(t.equal(checkpoint.tensors[f"policy/{name}"]) for name, t in later.part("policy/").items())


def test_an_export_can_average_the_last_snapshots(tmp_path):
    train_tiny(tmp_path, "train.keep_every_hands=64")
    run, out = Run(tmp_path), tmp_path / "mean.onnx"
    assert list(run.snapshots) == [64, 128, 192, 256]
    last = [read_exported(run.snapshots[hands]).tensors for hands in (128, 192, 256)]
    for name, mean in read_exported(run.export(out, average=3)).tensors.items():
        torch.testing.assert_close(mean, sum(tensors[name] for tensors in last) / 3)

    with pytest.raises(HeartsError, match=r"snapshots to average .* from 1 to 4, not 5"):
        run.export(out, average=5)
    shutil.copy(SAMPLES / "policy-v1.onnx", run.snapshots[192])
    with pytest.raises(HeartsError, match=r"192\.onnx holds another network"):
        run.export(out, average=2)
    shutil.rmtree(tmp_path / "snapshots")
    with pytest.raises(HeartsError, match="no snapshots to average"):
        run.export(out, average=1)


def test_the_stock_trace_is_kept_for_each_size_and_made_again_if_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr(Compiler, "cache_folder", tmp_path)
    traces = Mock(wraps=trace_cache.trace)
    monkeypatch.setattr(trace_cache, "trace", traces)

    def export(width):
        config = load_config(find_config("quick"), [f"network.width={width}", "network.depth=1"])
        policy = StockPolicy(config.network, CPU)
        Exporter(policy, config).check(policy, hands=1)
        return traces.call_count / 2  # one to act with, and one to export

    assert [export(8), export(8)] == [1, 1]
    for kept in tmp_path.glob("stock-*"):
        kept.write_bytes(kept.read_bytes()[:-1])
    assert [export(width) for width in (8, 8, 12, 8)] == [2, 2, 3, 3]


def test_the_check_notices_another_policy():
    exported = read_exported(SAMPLES / "policy-v1.onnx")
    torch.manual_seed(0)
    other = StockPolicy(exported.config.network, CPU)
    other.network.score_card.weight.data *= 100
    assert not agree(other, OnnxModel.read(SAMPLES / "policy-v1.onnx"), positions())


def test_a_run_starts_from_a_shipped_policy(tmp_path):
    later = train_tiny(
        tmp_path, "train.start_from=hard-v1", "network.encoding=suits-v1", "train.hands=32", "ppo.tables=16"
    )
    start = read_exported(Path(load.__code__.co_filename).with_name("weights") / "hard-v1.onnx")
    moved = later.tensors["policy/read_table.weight"] - start.tensors["policy/read_table.weight"]
    assert 0 < moved.abs().mean() < 0.01


def test_export_refuses_what_is_no_run_and_what_is_no_onnx_name(tmp_path):
    with pytest.raises(HeartsError, match="not a run folder"):
        export_run(tmp_path, tmp_path / "policy.onnx")
    with pytest.raises(HeartsError, match=r"must end in \.onnx"):
        export_run(tmp_path, tmp_path / "config.toml")


def test_no_command_replaces_a_policy_that_it_reads(hearts, tmp_path):
    train_tiny(tmp_path / "run")
    (tmp_path / "m").mkdir()
    shutil.copy(tmp_path / "run/latest.onnx", tmp_path / "m/expert.onnx")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.onnx")}
    for command in (
        "export run --average 2 --out run/latest.onnx",
        "export run --out run/snapshots/64.onnx",
        "expert m/expert.onnx --out m",
    ):
        status, _, errors = hearts(*command.split())
        assert (status, "would replace the input" in errors) == (1, True)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.onnx")} == before


def test_version_1_run_folders_resume(tmp_path):
    shutil.copytree(SAMPLES / "run-v1", tmp_path / "run")
    checkpoint = stored(tmp_path / "run")
    assert load_config(tmp_path / "run/config.toml") == checkpoint.config
    policy = StockPolicy(checkpoint.config.network, CPU)
    policy.network.load_state_dict(checkpoint.part("policy/"))
    assert agree(policy, OnnxModel.read(SAMPLES / "policy-v1.onnx"), positions())
    more = checkpoint.progress.hands + checkpoint.config.ppo.tables
    assert runner.train(None, tmp_path / "run", [f"train.hands={more}"]).hands == more


def test_version_1_games_in_progress_are_carried_on(tmp_path):
    run = shutil.copytree(SAMPLES / "run-with-games-v1", tmp_path / "run")
    before = stored(run).tensors["games/last_hands"].numpy()
    for row in before[before.any(axis=1)]:
        table = from_row(Table, row)
        assert (table.rules, table.hand_over, sum(table.points) in (26, 78)) == (Rules(target=40), True, True)
        assert sorted(card for cards in table.taken for card in cards) == list(range(52))
    runner.train(None, run, ["train.hands=768"])
    after = stored(run).tensors["games/last_hands"].numpy()
    went_on = (after[:, at.HAND_NUMBER] == before[:, at.HAND_NUMBER] + 1) & before.any(axis=1)
    totals, points = slice(at.TOTAL, at.TOTAL + 4), slice(at.POINTS, at.POINTS + 4)
    assert went_on.sum() > 20
    assert np.array_equal(after[went_on, totals] - after[went_on, points], before[went_on, totals])


def test_version_1_policies_still_read_positions_the_same_way():
    bot = load(SAMPLES / "policy-v1.onnx")
    for case in json.loads((SAMPLES / "policy-v1-answers.json").read_text()):
        table = Table(case["rules"], case["seed"], scores=case["scores"])
        for card in case["actions"]:
            table.play(card)
        assert bot.probabilities(table.view())[list(table.legal)] == pytest.approx(case["answer"], abs=1e-4)


@pytest.mark.parametrize("command", [["train", "quick"], ["export", "runs/quick"]])
def test_without_the_extra_a_command_says_what_to_install(command):
    program = "import sys; sys.modules['torch'] = None; from hearts_cli.main import main; main()"
    result = subprocess.run([sys.executable, "-c", program, *command], capture_output=True, text=True)
    assert result.returncode == 1
    assert 'pip install ".[train]"' in result.stderr
    assert "Traceback" not in result.stderr
