"""Training runs small enough for tests."""

import subprocess
import sys
import time

from hearts_training import runner
from hearts_training.config.loading import find_config
from hearts_training.runs.folder import RunFolder

TINY = [
    "train.hands=256",
    "train.processes=1",
    "train.device=cpu",
    "network.width=16",
    "network.suit_width=8",
    "network.card_width=8",
    "network.critic_width=16",
    "ppo.tables=64",
    "ppo.minibatches=2",
    "eval.times=0",
]


def train_tiny(out, *overrides):
    runner.train(find_config("quick"), out, [*TINY, *overrides])
    return RunFolder(out).read()


def tiny_arguments(out, *overrides):
    return ["train", "quick", "--out", str(out), *(f"--set={setting}" for setting in (*TINY, *overrides))]


def start_hearts(*arguments, program=("-m", "hearts_cli")):
    command = [sys.executable, *program, *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def wait_for_hands(process, out, hands):
    folder = RunFolder(out)
    while not (folder.checkpoint_path.exists() and folder.read().progress.hands >= hands):
        assert process.poll() is None, process.stdout.read()
        time.sleep(0.02)


def same_tensors(first, second):
    return first.tensors.keys() == second.tensors.keys() and all(
        tensor.equal(second.tensors[name]) for name, tensor in first.tensors.items()
    )
