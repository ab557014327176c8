"""A real cluster of two processes, on loopback."""

import json
import os
import random
import signal
import socket
import threading
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

import arena_bots
from hearts_agents import evaluate
from hearts_cli.matches import cluster as connecting
from tiny_runs import TINY, same_tensors, stored, train_tiny

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these tests send signals")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder, loopback = tmp_path_factory.mktemp("dask"), "127.0.0.1:0"
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": loopback},
            local_directory=str(folder),
            env={"HEARTS_HOME": str(folder)},
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.mark.parametrize(
    "command",
    [
        "eval mine.py:Bot sampled:easy --deals 20",
        "tournament mine.py:Bot easy random low --mixed --deals 8",
        "bench sampled:easy --size small",
    ],
)
def test_a_command_gives_what_it_gives_on_one_core(hearts, client, command):
    Path("mine.py").write_text(
        "import random\nclass Bot:\n    def act(self, view): return random.choice(view.legal)"
    )
    before = len(client.cluster.scheduler.transition_log)
    status, out, _ = hearts(*command.split(), "--json", "--scheduler", client.scheduler.address)
    assert (status, len(client.cluster.scheduler.transition_log) > before) == (0, True)
    assert json.loads(out) == json.loads(hearts(*command.split(), "--json", "--jobs", 1)[1])


def test_other_threads_do_not_disturb_a_bot_that_uses_global_chance():
    class Disturbed(arena_bots.UsesGlobalChance):
        def act(self, view):
            other = threading.Thread(target=lambda: (random.random(), random.sample(range(99), 9)))
            other.start()
            other.join()
            return super().act(view)

    plain = evaluate(arena_bots.UsesGlobalChance, "low", deals=4, rules="small")
    assert evaluate(Disturbed, "low", deals=4, rules="small").per_deal.tolist() == plain.per_deal.tolist()


def test_killing_a_worker_in_the_middle_of_a_match_changes_nothing(client, tmp_path):
    notice, parent = tmp_path / "killed", os.getpid()

    class Fatal(arena_bots.Seeded):
        episodes = 0

        def reset(self, seed):
            super().reset(seed)
            self.episodes += 1
            if os.getpid() != parent and self.episodes == 2 and not notice.exists():
                notice.write_text(str(os.getpid()))
                os.kill(os.getpid(), signal.SIGKILL)

    workers = set(client.run(os.getpid).values())
    result = evaluate(Fatal, "easy", deals=60, executor=client.get_executor(), record=tmp_path / "far.jsonl")
    assert int(notice.read_text()) in workers
    assert result == evaluate(Fatal, "easy", deals=60, record=tmp_path / "here.jsonl")
    assert (tmp_path / "far.jsonl").read_bytes() == (tmp_path / "here.jsonl").read_bytes()


def test_a_sweep_trains_what_a_single_run_would(hearts, client, tmp_path):
    settings = (f"--set={setting}" for setting in TINY)
    status, out, _ = hearts(
        "sweep", "quick", "--seeds", 1, "--out", "s", "--scheduler", client.scheduler.address, *settings
    )
    assert status == 0, out
    assert same_tensors(stored(tmp_path / "s/quick/seed-0"), train_tiny(tmp_path / "alone"))


def test_a_wrong_address_is_a_plain_error(hearts, monkeypatch):
    monkeypatch.setattr(connecting, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for address in (f"127.0.0.1:{deaf.getsockname()[1]}", "tcp://127.0.0.1:port", " "):
            status, _, errors = hearts("eval", "low", "low", "--scheduler", address)
            assert (status, errors.startswith("Error: "), "Dask scheduler" in errors) == (1, True, True)
