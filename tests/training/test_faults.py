"""Runs that meet a full disk, too little memory, a hung bot or an unusable GPU."""

import errno
import os
import signal
import sys
from pathlib import Path

import pytest
import torch

from arena_bots import wait_until
from hearts_env import FileError, HeartsError
from hearts_training import runner, train
from hearts_training.config.schema import TrainConfig
from hearts_training.distributed import stopping
from hearts_training.distributed.hardware import Hardware, reproducible_kernels
from hearts_training.examples.gru import Gru
from hearts_training.examples.mlp import Mlp
from hearts_training.models.critic import Critic
from hearts_training.runs import monitor, starting
from tiny_runs import start_hearts, stored, tiny_arguments, tiny_settings, train_tiny


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("log", ["metrics.jsonl", "events.out.tfevents.*"])
def test_a_disk_that_fills_is_named_and_the_run_resumes(log, tmp_path):
    def fill(row):
        [path] = tmp_path.glob(log)
        path.unlink()
        path.symlink_to("/dev/full")

    with pytest.raises(FileError, match=f"cannot write {tmp_path / log}: No space left"):
        train("quick", tmp_path, overrides=tiny_settings(), callback=fill)
    next(tmp_path.glob(log)).unlink()
    assert runner.train(None, tmp_path).hands == 256


def test_running_out_of_memory_names_the_keys_to_change(tmp_path, monkeypatch):
    monkeypatch.setattr(Critic, "forward", lambda *_: torch.empty(2**60, dtype=torch.uint8))
    with pytest.raises(
        HeartsError, match=r"out of memory. Lower ppo.tables \(now 64\), raise ppo.minibatches"
    ):
        train_tiny(tmp_path)


def test_a_run_that_diverges_keeps_its_last_sound_checkpoint(tmp_path, monkeypatch):
    forward = Critic.forward

    def spoil(row):
        monkeypatch.setattr(Critic, "forward", lambda *arguments: forward(*arguments) * torch.nan)

    with pytest.raises(HeartsError, match="training diverged"):
        train("quick", tmp_path, overrides=tiny_settings(train__checkpoint_seconds=0), callback=spoil)
    assert stored(tmp_path).progress.hands == 64
    assert all(tensor.isfinite().all() for tensor in stored(tmp_path).tensors.values())


def test_a_checkpoint_that_is_held_open_does_not_end_the_run(tmp_path, monkeypatch):
    replace, held = os.replace, []

    def refuse(source, target):
        if held and Path(target).name == "checkpoint.safetensors":
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    def hold_for_an_iteration(row):
        held[:] = [True] * (row["hands"] == 64)

    monkeypatch.setattr(os, "replace", refuse)
    with pytest.warns(UserWarning, match="Is it open elsewhere"):
        train(
            "quick",
            tmp_path,
            overrides=tiny_settings(train__checkpoint_seconds=0),
            callback=hold_for_an_iteration,
        )
    assert stored(tmp_path).progress.hands == 256

    held.append(True)
    monkeypatch.setattr(monitor, "HELD_OPEN_SECONDS", 0)
    with pytest.raises(FileError, match="Access is denied"):
        runner.train(None, tmp_path, ["train.hands=320"])


@pytest.mark.parametrize("released", [False, True])
def test_a_longer_run_does_not_freeze_its_policy_again(released, tmp_path):
    first = train_tiny(tmp_path, "train.start_from=easy", "ppo.critic_warmup=0.5")
    if released:
        first.progress.critic_is_blank = None
        (tmp_path / "checkpoint.safetensors").write_bytes(first.to_bytes())
    train("quick", tmp_path, overrides={"train.hands": 10_000}, resume=True, callback=lambda row: True)
    assert (
        not stored(tmp_path)
        .tensors["policy/read_table.weight"]
        .equal(first.tensors["policy/read_table.weight"])
    )


@pytest.mark.parametrize("size", [1, 3])
def test_a_resume_may_change_the_size_of_the_pool(size, tmp_path):
    first = train_tiny(
        tmp_path, "opponents.pool=0.5", "opponents.pool_size=2", "opponents.pool_every_hands=256"
    )
    runner.train(None, tmp_path, [f"opponents.pool_size={size}", "train.hands=320"])
    pool = [tensor for name, tensor in sorted(stored(tmp_path).part("pool/").items()) if "score_card" in name]
    assert len(pool) == size
    assert all(past.equal(first.tensors[f"pool/{n % 2}.score_card.weight"]) for n, past in enumerate(pool))


def test_a_last_measurement_that_was_cut_short_is_made_on_resuming(tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(monitor, "evaluate", interrupt)
        with pytest.raises(KeyboardInterrupt):
            train("quick", tmp_path, overrides=tiny_settings(eval__times=1, eval__deals=4))
    rows = train("quick", tmp_path, resume=True).metrics()
    assert ["margin/heuristic" in row for row in rows] == [False, False, False, True]


def test_windows_trains_in_one_process_by_default(tmp_path, monkeypatch):
    config = train_tiny(tmp_path).config
    config = config.model_copy(update={"train": config.train.model_copy(update={"processes": 0})})
    monkeypatch.setattr("loky.cpu_count", lambda: 8)
    assert starting.first_checkpoint(config).config.train.processes == 2
    monkeypatch.setattr(sys, "platform", "win32")
    assert starting.resolved(config).train.processes == 1


def test_auto_leaves_a_gpu_that_torch_cannot_run(monkeypatch):
    def no_kernel(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available\nmore advice")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(torch, "ones", no_kernel)
    assert Hardware.choose(TrainConfig(hands=1)).device.type == "cpu"
    with pytest.raises(
        HeartsError, match=r"cannot run on the GPU \(CUDA error: no kernel image is available\)"
    ):
        Hardware.choose(TrainConfig(hands=1, device="cuda"))


def test_windows_allocator_is_understood_too(tmp_path, monkeypatch):
    def refuse(*_):
        raise RuntimeError("DefaultCPUAllocator: not enough memory: you tried to allocate 8 bytes.")

    monkeypatch.setattr(Critic, "forward", refuse)
    with pytest.raises(HeartsError, match="ran out of memory"):
        train_tiny(tmp_path)


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_a_hung_iteration_is_interrupted_and_not_killed(platform, monkeypatch):
    def hang():
        with stopping.StopRequest():
            signal.raise_signal(signal.SIGTERM)
            wait_until(lambda: False)

    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(stopping, "GRACE_SECONDS", 0.01)
    monkeypatch.setattr(os, "kill", lambda *_: None)  # on Windows it would end the process
    with pytest.raises(KeyboardInterrupt):
        hang()


def test_a_gpu_gets_reproducible_kernels_for_the_run_only(monkeypatch):
    def settings():
        cuda = torch.backends.cuda
        fused = cuda.flash_sdp_enabled() or cuda.mem_efficient_sdp_enabled() or cuda.cudnn_sdp_enabled()
        return torch.are_deterministic_algorithms_enabled(), fused

    monkeypatch.setenv("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    with reproducible_kernels():
        assert settings() == (True, False)
    assert settings() == (False, True)


def test_a_recurrent_network_stays_in_float32_on_a_gpu():
    cpu, gpu = (Hardware(torch.device(name), torch.bfloat16) for name in ("cpu", "cuda"))
    assert [cpu.runs_in_bfloat16(Gru()), gpu.runs_in_bfloat16(Mlp())] == [True, True]
    assert not gpu.runs_in_bfloat16(Gru())


HANGS_IN_WORKER = """
import pathlib, sys, time
from hearts_training.distributed import stopping

stopping.GRACE_SECONDS = 1

class Bot:
    moves = 0

    def act(self, view):
        Bot.moves += 1
        if "worker" in sys.argv[0] and Bot.moves > 300:
            pathlib.Path(__file__).with_name("hangs").touch()
            time.sleep(600)
        return view.legal[0]
"""


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
def test_one_kill_stops_a_run_whose_opponent_hangs_in_a_worker_and_leaves_nothing_behind(
    tmp_path, monkeypatch
):
    (tmp_path / "bot.py").write_text(HANGS_IN_WORKER)
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    opponent = ["opponents.fixed=1", f"opponents.bots={tmp_path / 'bot.py'}:Bot"]
    process = start_hearts(*tiny_arguments(tmp_path / "run", "train.processes=2", *opponent))
    try:
        wait_until((tmp_path / "hangs").exists)
        assert not list((tmp_path / "tmp").glob("tmp*"))  # which `kill -9` would leave
        process.send_signal(signal.SIGTERM)
        output = process.communicate(timeout=60)[0]  # returns only when the worker has let go of the pipe too
    finally:
        process.kill()
    assert (process.returncode, "Traceback" in output) == (130, False)
    assert "The last checkpoint is kept" in output
