import shutil
import signal
import sys
from pathlib import Path

import pytest
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from hearts_env import HeartsError
from hearts_training import runner
from hearts_training.config.loading import load_config
from hearts_training.runs.checkpoint import Checkpoint
from hearts_training.runs.folder import RunFolder
from tiny_runs import (
    same_tensors,
    start_hearts,
    stored,
    tiny_arguments,
    torchrun_on_loopback,
    train_tiny,
    wait_for_hands,
)

WITH_POOL = ["opponents.pool=0.3", "opponents.pool_every_hands=128", "opponents.pool_size=2"]
LONGER = ["train.hands=2560", "train.checkpoint_seconds=0", *WITH_POOL]


def test_a_run_folder_holds_its_config_logs_and_checkpoint(tmp_path):
    checkpoint = train_tiny(tmp_path, "eval.times=2", "eval.deals=10")
    assert checkpoint.progress.hands == 256
    assert load_config(tmp_path / "config.toml") == checkpoint.config
    logs = EventAccumulator(str(tmp_path)).Reload()
    assert {
        *("losses/policy_loss", "losses/value_loss", "losses/entropy", "losses/approx_kl"),
        *("charts/SPS", "charts/hands_per_second", "charts/moon_rate", "margin/random", "margin/heuristic"),
        *("charts/payoff", "margin/hard-v2"),
    } <= set(logs.Tags()["scalars"])
    assert [event.step for event in logs.Scalars("margin/random")] == [128, 256]


def test_the_seed_fixes_the_weights(tmp_path):
    first = train_tiny(tmp_path / "first")
    assert same_tensors(first, train_tiny(tmp_path / "again", "eval.times=2", "eval.deals=10"))
    assert not same_tensors(first, train_tiny(tmp_path / "other", "train.seed=1"))


def test_an_existing_run_is_not_overwritten(tmp_path):
    first = train_tiny(tmp_path)
    with pytest.raises(HeartsError, match="already holds a run; add --resume"):
        train_tiny(tmp_path, "train.seed=1")
    assert same_tensors(first, stored(tmp_path))


def test_two_trainers_cannot_share_a_folder(tmp_path):
    with RunFolder(tmp_path).locked(), pytest.raises(HeartsError, match="another process is training"):
        train_tiny(tmp_path)


@pytest.mark.parametrize("override", ["eval.bots=[heuristc]", "train.start_from=nowhere"])
def test_a_run_that_cannot_start_leaves_no_folder(tmp_path, override):
    with pytest.raises(HeartsError, match=r"heuristic|not a run folder"):
        train_tiny(tmp_path / "run", override)
    assert not (tmp_path / "run").exists()


def test_resuming_may_lengthen_a_run_but_not_reshape_it(tmp_path):
    with pytest.raises(HeartsError, match="no run to resume"):
        runner.train(None, tmp_path)
    train_tiny(tmp_path)
    assert runner.train(None, tmp_path).hands == 256
    assert runner.train(None, tmp_path, ["train.hands=384"]).hands == 384
    with pytest.raises(HeartsError, match=r"cannot change its \[network\]"):
        runner.train(None, tmp_path, ["network.width=32"])


def test_resuming_honours_and_keeps_edits_to_the_config_file(tmp_path):
    train_tiny(tmp_path)
    path = RunFolder(tmp_path).config_path
    path.write_text(edited := path.read_text().replace("hands = 256", "hands = 320  # a little more"))
    assert runner.train(None, tmp_path).hands == 320
    assert path.read_text() == edited


def test_a_run_killed_before_its_first_checkpoint_resumes_from_its_config(tmp_path):
    unbroken = train_tiny(tmp_path)
    (tmp_path / "killed").mkdir()
    shutil.copy(tmp_path / "config.toml", tmp_path / "killed")
    runner.train(None, tmp_path / "killed")
    assert same_tensors(stored(tmp_path / "killed"), unbroken)


def test_a_run_that_has_lost_its_checkpoint_keeps_its_policies(tmp_path):
    out = tmp_path / "run"
    train_tiny(out)
    before = {path: path.read_bytes() for path in out.rglob("*.onnx")}
    for lost in ("checkpoint.safetensors", "config.toml", "metrics.jsonl"):
        (out / lost).unlink()
        with pytest.raises(HeartsError, match="has lost its checkpoint"):
            runner.train("quick", out, resume=True)
        with pytest.raises(HeartsError, match="already holds a run"):
            train_tiny(out)
    assert {path: path.read_bytes() for path in out.rglob("*.onnx")} == before
    assert train_tiny(tmp_path / "next", f"train.start_from={out}").progress.hands == 256


def test_a_process_that_dies_at_its_start_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    with pytest.raises(HeartsError, match="failed to start"):
        train_tiny(tmp_path, "train.processes=2")


def test_a_users_opponent_that_draws_at_random_keeps_a_run_reproducible(tmp_path):
    opponent = ["opponents.fixed=1", "opponents.bots=arena_bots:UsesGlobalChance", "train.hands=64"]
    assert same_tensors(train_tiny(tmp_path / "first", *opponent), train_tiny(tmp_path / "again", *opponent))


def test_minutes_count_over_all_resumes(tmp_path):
    spent = train_tiny(tmp_path).progress
    assert runner.train(None, tmp_path, [f"train.minutes={0.99 * spent.seconds / 60}"]).hands == spent.hands
    assert runner.train(None, tmp_path, [f"train.minutes={1.01 * spent.seconds / 60}"]).hands > spent.hands


def test_a_damaged_checkpoint_is_explained_and_kept(tmp_path):
    train_tiny(tmp_path)
    path = RunFolder(tmp_path).checkpoint_path
    path.write_bytes(damaged := path.read_bytes()[:-100])
    with pytest.raises(HeartsError, match="is damaged"):
        runner.train(None, tmp_path)
    assert path.read_bytes() == damaged


def test_a_run_starts_from_an_earlier_one(tmp_path):
    earlier = train_tiny(tmp_path / "earlier", "network.width=24")
    later = train_tiny(
        tmp_path / "later", f"train.start_from={tmp_path / 'earlier'}", "ppo.learning_rate=1e-12"
    )
    assert later.config.network.width == 24
    for name in ("policy/read_table.weight", "critic/value.weight"):
        assert torch.allclose(later.tensors[name], earlier.tensors[name])


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without CUDA")
def test_cuda_without_a_gpu_is_explained(tmp_path):
    with pytest.raises(HeartsError, match="finds no CUDA device"):
        train_tiny(tmp_path, "train.device=cuda")


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_cuda_run_resumes_on_the_cpu(tmp_path):
    train_tiny(tmp_path, "train.device=cuda")
    assert runner.train(None, tmp_path, ["train.device=cpu", "train.hands=384"]).hands == 384


def test_ctrl_c_and_kill_both_resume_to_the_weights_of_an_unbroken_run(tmp_path):
    out = tmp_path / "broken"
    process = start_hearts(*tiny_arguments(out, *LONGER))
    wait_for_hands(process, out, 128)
    process.send_signal(signal.SIGINT)
    output = process.communicate()[0]
    assert (process.returncode, "Traceback" in output) == (130, False)
    stopped_at = stored(out).progress.hands
    assert f"Stopped and saved: {stopped_at:,} hands" in output

    process = start_hearts("train", "quick", "--out", str(out), "--resume")
    wait_for_hands(process, out, stopped_at + 128)
    process.kill()
    process.communicate()
    assert stored(out).progress.hands < 2560

    runner.train(None, out)
    assert same_tensors(stored(out), train_tiny(tmp_path / "unbroken", *LONGER))


def test_two_processes_killed_and_resumed_by_torchrun_match_an_unbroken_run(tmp_path, monkeypatch):
    out = tmp_path / "broken"
    process = start_hearts(*tiny_arguments(out, *LONGER, "train.processes=2"))
    wait_for_hands(process, out, 128)
    process.kill()
    process.communicate(timeout=60)  # returns only when the second process has let go of the pipe too
    assert stored(out).progress.hands < 2560

    monkeypatch.setenv("RANKS_FOLDER", str(tmp_path))
    program = [*torchrun_on_loopback(monkeypatch), Path(__file__).parents[1] / "save_each_rank.py"]
    process = start_hearts("train", "quick", f"--out={out}", "--resume", program=program)
    output = process.communicate()[0]
    assert process.returncode == 0, output
    assert output.count("Finished: 2,560 hands") == 1
    assert same_tensors(Checkpoint.read(tmp_path / "0"), Checkpoint.read(tmp_path / "1"))

    unbroken = train_tiny(tmp_path / "unbroken", *LONGER, "train.processes=2")
    assert same_tensors(stored(out), unbroken)
    assert not same_tensors(
        unbroken, train_tiny(tmp_path / "half", *LONGER, "train.hands=1280", "ppo.tables=32")
    )
