import random
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from hearts_agents import evaluate, load
from hearts_env import HeartsError, Rules, Table
from hearts_training import Run, train
from hearts_training.config.loading import load_config, open_config
from hearts_training.runs.checkpoint import Checkpoint, Progress
from hearts_training.runs.folder import RunFolder
from hearts_training.runs.status import LOG_SEED
from rigging import random_rules
from tiny_runs import stored, tiny_settings

SAMPLES = Path(__file__).parents[1] / "samples"


def test_the_callback_the_metrics_and_tensorboard_agree_and_margins_have_intervals(tmp_path):
    rows, settings = (
        [],
        tiny_settings(
            eval__times=2, eval__deals=np.int64(20), eval__bots=("low",), train__precision="float32"
        ),
    )
    run = train("quick", tmp_path, overrides=settings, callback=rows.append)
    assert rows == run.metrics() == Run(str(tmp_path)).metrics()
    assert [row["hands"] for row in rows] == [64, 128, 192, 256]
    assert np.all(np.diff([0, *(row["seconds"] for row in rows)]) > 0)
    logs = EventAccumulator(str(tmp_path)).Reload()
    assert set(logs.Tags()["scalars"]) == rows[-1].keys() - {"hands", "seconds"}
    result = evaluate(tmp_path, "low", deals=20, seed=LOG_SEED)
    assert (rows[-1]["margin/low"], rows[-1]["margin_ci95/low"]) == (result.margin, result.ci95)


def test_a_callback_that_raises_leaves_the_run_saved_and_the_process_as_it_was(tmp_path):
    def prune(row):
        if row["hands"] == 128:
            raise LookupError
        return 1  # not True

    before = torch.get_num_threads(), torch.get_rng_state()
    with pytest.raises(LookupError):
        train("quick", tmp_path, overrides=tiny_settings(train__threads=before[0] + 1), callback=prune)
    assert stored(tmp_path).progress.hands == 128
    assert torch.get_num_threads() == before[0]
    assert torch.get_rng_state().equal(before[1])


@pytest.mark.parametrize(("every", "kept"), [(0, []), (150, [192, 256]), ("auto", [64, 128, 192, 256])])
def test_snapshots_are_kept_as_asked(every, kept, tmp_path):
    assert (
        list(train("quick", tmp_path, overrides=tiny_settings(train__keep_every_hands=every)).snapshots)
        == kept
    )


def test_a_folder_its_last_snapshot_and_its_export_are_one_bot(tmp_path):
    run, view = (
        train({"train": {"hands": 1}}, tmp_path / "run", overrides=tiny_settings()),
        Table(seed=1).view(),
    )
    bots = (run.path, run.snapshots[256], run.export(tmp_path / "a.onnx"), run.snapshots[64])
    *last, first = (load(bot).probabilities(view) for bot in bots)
    assert all(np.array_equal(last[0], chances) for chances in last)
    assert not np.array_equal(last[0], first)
    program = (
        "import sys; sys.modules['torch'] = None; import hearts_agents, hearts_training as t;"
        "print(hearts_agents.evaluate('run', 'low', deals=4).deals, len(t.Run('run').metrics()))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True) == "4 4\n"


def test_what_a_killed_run_logged_after_its_checkpoint_is_forgotten_and_its_policies_set_aside(tmp_path):
    settings = tiny_settings()
    run = train("quick", tmp_path, overrides=settings, callback=lambda row: True, resume=True)
    early = (tmp_path / "checkpoint.safetensors").read_bytes()
    train("quick", tmp_path, resume=True)
    later = {path.name: path.read_bytes() for path in tmp_path.rglob("*.onnx") if path.name != "64.onnx"}
    (tmp_path / "checkpoint.safetensors").write_bytes(early)
    with (tmp_path / "metrics.jsonl").open("a") as file:
        file.write('{"hands": 3')
    train("quick", tmp_path, overrides={"train.hands": 128}, resume=True)
    assert [row["hands"] for row in run.metrics()] == list(run.snapshots) == [64, 128]
    assert {path.name: path.read_bytes() for path in tmp_path.glob("superseded/*/*")} == later
    assert [event.step for event in EventAccumulator(str(tmp_path)).Reload().Scalars("charts/SPS")] == [
        64,
        128,
    ]


def test_a_run_of_the_first_release_keeps_its_logs_and_becomes_a_bot(tmp_path):
    from torch.utils.tensorboard import SummaryWriter

    folder = shutil.copytree(SAMPLES / "run-v1", tmp_path / "run")
    hands = stored(folder).progress.hands
    with SummaryWriter(folder) as writer:
        writer.add_scalar("charts/hands_per_second", hands / 2, hands)
    old = {"hands": hands, "seconds": 2.0, "charts/hands_per_second": hands / 2}
    assert Run(folder).metrics() == [old]
    with pytest.raises(HeartsError, match="`hearts export` on it writes one"):
        load(folder)
    Run(folder).export(tmp_path / "a.onnx")
    assert load(folder).act(Table(seed=0).view()) == load(tmp_path / "a.onnx").act(Table(seed=0).view())
    first, second = train("quick", folder, overrides={"train.hands": hands + 1}, resume=True).metrics()
    assert (first, second["hands"] > hands) == (old, True)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda out: Run(out), "is not a run folder"),
        (lambda out: train(7, out), "a config is a name, a path or a dict"),
        (lambda out: train("quick", out, overrides=["train.hands=1"]), "overrides must be a dict"),
        (lambda out: train("quick", out, overrides={"hands": 1}), "did you mean 'train.hands'"),
        (lambda out: train("quick", out, callback=True), "callback must be a function"),
        (lambda out: train("mlp", out, overrides={"network.options.width": None}), "cannot hold None"),
        (lambda out: train("quick", out, overrides={"network.options.width": 8}), "which is not set"),
        (lambda out: train("quick", out, overrides={"train.keep_every_hands": -1}), "whole number from 0"),
    ],
)
def test_misuse_is_refused(call, cause, tmp_path):
    with pytest.raises(HeartsError, match=cause):
        call(tmp_path)


def test_whatever_config_is_accepted_reads_back_equal_from_its_file_and_its_checkpoint(tmp_path):
    rng = random.Random(0)
    odd = [
        "",
        "Größe",
        'a"b\\c\n',
        "a.b",
        2**70,
        -0.5,
        1e-300,
        True,
        [1, "x", [2.0]],
        {"Inner Key": {"A": []}},
    ]
    for number in range(40):
        settings = {
            "train.minutes": rng.choice([1, 0.1, np.float32(2)]),
            "train.keep_every_hands": rng.choice([0, 1e4, " Auto "]),
            "train.payoff": rng.choice([" Points", "my file.py:f"]),
            "rules": rng.choice([random_rules(rng), "omnibus", Rules().to_dict()]),
            "network.factory": rng.choice(["a.b:C", "nets/Ü.py:Net"]),
            "network.options": {rng.choice(odd[:4]): rng.choice(odd) for _ in range(3)},
            "clone.records": rng.choice(["a b.jsonl", [Path("x"), "~/y"]]),
        }
        config, folder = open_config("quick", settings), RunFolder(tmp_path / str(number))
        folder.write_config(config)
        assert load_config(folder.config_path) == config
        assert (
            Checkpoint.from_bytes(Checkpoint(config, Progress(), {"a": torch.ones(1)}).to_bytes(), "").config
            == config
        )
