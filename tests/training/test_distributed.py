import contextlib
import functools
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import torch

from hearts_training import Batch, Run
from hearts_training.batch import positions
from hearts_training.distributed.hardware import Hardware
from hearts_training.distributed.process_group import ProcessGroup, init_group
from hearts_training.runs.checkpoint import Checkpoint
from hearts_training.runs.learner import Learner
from tiny_runs import (
    iteration_of,
    same_tensors,
    start_hearts,
    stored,
    tiny_arguments,
    tiny_learner,
    torchrun_on_loopback,
    wait_for_hands,
)


def test_unlike_ranks_stay_identical_share_a_precision_and_outwait_a_long_evaluation(tmp_path, monkeypatch):
    program = [*torchrun_on_loopback(monkeypatch), Path(__file__).parents[1] / "unlike_ranks.py"]
    process = start_hearts(tmp_path, program=program)
    output = process.communicate()[0]
    assert process.returncode == 0, output
    first, second = (Checkpoint.read(tmp_path / f"{rank}.safetensors") for rank in (0, 1))
    assert first.progress.iterations == 8
    assert same_tensors(first, second)
    # The ranks play other tables, so only averaging makes these equal.
    assert (tmp_path / "0.gradient").read_bytes() == (tmp_path / "1.gradient").read_bytes()
    assert {(tmp_path / f"{rank}.txt").read_text() for rank in (0, 1)} == {"cpu, float32"}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has such a policy")
def test_only_the_groups_own_threads_wait_their_turn(tmp_path):
    own, threads = os.sched_getscheduler(0), Path("/proc/self/task")
    before = set(threads.iterdir())
    with init_group(ProcessGroup(), tmp_path / "meeting"):
        started = set(threads.iterdir()) - before
        assert os.SCHED_BATCH in {os.sched_getscheduler(int(thread.name)) for thread in started}
        assert os.sched_getscheduler(0) == own


@pytest.mark.parametrize("optimiser", ["soap", "adamw"])
def test_no_minibatch_reads_a_value_back_from_the_device(optimiser, monkeypatch):
    """Tensors on torch's meta device have no values, so whatever would wait for a GPU raises there."""
    real = tiny_learner(f"train.optimiser={optimiser}", "ppo.kl_weight=0.1")
    played, parts = iteration_of(real, 8), []
    real.algorithm.update = lambda batch, iteration: parts.append(batch)
    real.algorithm.iterate(played)

    class Meta(Hardware):
        def autocast(self):
            return contextlib.nullcontext()

    def on_meta(batch, *names):
        moved = Batch(positions(batch), meta)
        moved.add(**{name: getattr(batch, name).to("meta") for name in names})
        return moved

    monkeypatch.setattr(torch, "is_autocast_enabled", lambda device: False)
    meta = Meta(torch.device("meta"), torch.float32)
    learner = Learner(Checkpoint(real.config, real.progress, {}), meta)
    learner.algorithm.update(
        on_meta(parts[0], "action", "log_prob", "advantage", "target", "weight"),
        iteration_of(learner, step=functools.partial(learner.step, 0.1)),
    )
    assert learner.policy.network.score_card.weight.grad.device.type == "meta"
    assert learner.checkpoint().tensors["optimiser/policy.score_card.weight/steps"] == 2


@pytest.fixture
def two_hosts():
    """Two network namespaces that can reach each other, and nothing else."""
    names = [f"hearts-{os.getpid()}-{number}" for number in (0, 1)]

    def ip(command):
        return subprocess.run(["ip", *command.split()], capture_output=True).returncode == 0

    try:
        if not (shutil.which("ip") and all(ip(f"netns add {name}") for name in names)):
            pytest.skip("needs iproute2, and the right to make network namespaces")
        assert ip(f"link add link0 netns {names[0]} type veth peer name link0 netns {names[1]}")
        for number, name in enumerate(names, 1):
            assert ip(f"-n {name} address add 10.99.0.{number}/24 dev link0")
            assert ip(f"-n {name} link set link0 up")
            assert ip(f"-n {name} link set lo up")
        yield names
    finally:
        for name in names if shutil.which("ip") else ():
            for pid in subprocess.run(["ip", "netns", "pids", name], capture_output=True).stdout.split():
                with contextlib.suppress(ProcessLookupError):
                    os.kill(int(pid), signal.SIGKILL)
            ip(f"netns delete {name}")


def test_two_nodes_finish_under_one_command_after_one_is_killed(two_hosts, tmp_path):
    settings = ["train.hands=3200", "train.checkpoint_seconds=0"]

    def start_node(number):
        folder = tmp_path / f"node-{number}"
        folder.mkdir(exist_ok=True)
        torchrun = f"--nnodes=2 --node-rank={number} --master-addr=10.99.0.1 --max-restarts=3 -m hearts_cli"
        command = ["ip", "netns", "exec", two_hosts[number], sys.executable, "-m", "torch.distributed.run"]
        return subprocess.Popen(
            [*command, *torchrun.split(), *tiny_arguments("run", *settings), "--resume"],
            cwd=folder,
            env=os.environ | {"GLOO_SOCKET_IFNAME": "link0"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    leader, other = start_node(0), start_node(1)
    out = tmp_path / "node-0/run"
    wait_for_hands(leader, out, 128)
    for pid in subprocess.check_output(["ip", "netns", "pids", two_hosts[1]]).split():
        os.kill(int(pid), signal.SIGKILL)
    other.communicate()
    assert stored(out).progress.hands < 3200

    other = start_node(1)
    output = leader.communicate(timeout=300)[0]
    assert leader.returncode == 0, output
    others_output = other.communicate(timeout=60)[0]
    assert other.returncode == 0, others_output
    assert ("Training in run" in output, "Resuming run at" in output) == (True, True)
    assert [row["hands"] for row in Run(out).metrics()] == list(range(64, 3201, 64))
    assert not list((tmp_path / "node-1").iterdir())
