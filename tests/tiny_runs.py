"""Training runs small enough for tests."""

import socket
import subprocess
import sys
import time

import torch

from hearts_training import Iteration, runner
from hearts_training.config.loading import find_config, load_config
from hearts_training.distributed.hardware import Hardware
from hearts_training.runs.checkpoint import Checkpoint
from hearts_training.runs.folder import RunFolder
from hearts_training.runs.learner import Learner
from hearts_training.runs.starting import first_checkpoint

torch.set_num_threads(1)  # as in a run

TINY = [
    "train.hands=256",
    "train.processes=1",
    "train.device=cpu",
    "network.width=16",
    "network.suit_width=8",
    "network.card_width=8",
    "network.critic_width=16",
    "algorithm.tables=64",
    "algorithm.minibatches=2",
    "eval.times=0",
]


def stored(out):
    return Checkpoint.of(RunFolder(out))


def tiny_settings(**more):
    """Return TINY as `hearts_training.train` takes it, with more settings named as in train__seed."""
    pairs = (setting.split("=") for setting in TINY)
    settings = {key: int(value) if value.isdecimal() else value for key, value in pairs}
    return settings | {key.replace("__", "."): value for key, value in more.items()}


def train_tiny(out, *overrides):
    runner.train(find_config("quick"), out, [*TINY, *overrides])
    return stored(out)


def tiny_arguments(out, *overrides):
    return ["train", "quick", "--out", str(out), *(f"--set={setting}" for setting in (*TINY, *overrides))]


def start_hearts(*arguments, program=("-m", "hearts_cli")):
    command = [sys.executable, *program, *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def torchrun_on_loopback(monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", socket.if_indextoname(1))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    return [
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
        f"--master-port={port}",
    ]


def wait_for_hands(process, out, hands):
    folder = RunFolder(out)
    while not (folder.checkpoint_path.exists() and stored(out).progress.hands >= hands):
        assert process.poll() is None, process.stdout.read()
        time.sleep(0.02)


def same_tensors(first, second):
    return first.tensors.keys() == second.tensors.keys() and all(
        tensor.equal(second.tensors[name]) for name, tensor in first.tensors.items()
    )


def tiny_learner(*overrides):
    config = load_config(find_config("quick"), [*TINY, "eval.bots=[]", *overrides])
    return Learner(first_checkpoint(config), Hardware.choose(config.train))


def iteration_of(learner, hands=32, step=None):
    return Iteration(
        learner.self_play, step, number=0, share_done=0.0, hands=hands, hands_before=0, critic_is_blank=False
    )
