"""Each example trains for real, and its result is used as any bot is."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from hearts_env import card_name
from hearts_training import Run

EXAMPLES = Path(__file__).parent.parent / "examples"


def python(*arguments, folder, typed=""):
    done = subprocess.run(
        [sys.executable, *arguments], cwd=folder, input=typed, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def assert_beats_random(policy, folder):
    command = "eval", policy, "random", "--deals", "2000", "--seed", "1", "--json"
    result = json.loads(python("-m", "hearts_cli", *command, folder=folder))
    # Above 0 would prove little: an untrained network that happens to favour good cards gets there.
    assert result["margin"] - result["ci95"] > 2.5


def test_maskable_ppo_learns_and_its_result_can_be_measured_and_played_against(tmp_path):
    report = python(
        EXAMPLES / "train_maskable_ppo.py", "--steps", "50000", "--out", "my bot.onnx", folder=tmp_path
    )
    assert [path.name for path in tmp_path.iterdir()] == ["my bot.onnx"]
    assert_beats_random("my bot.onnx", tmp_path)

    hearts, *play = shlex.split(report.splitlines()[-1])
    assert (hearts, play) == ("hearts", ["play", "--level", "my bot.onnx"])
    typed = "".join(f"{card_name(card)}\n" for card in range(52)) * 400  # try each card until one is taken
    game = python("-m", "hearts_cli", *play, "--plain", "--seed", "1", folder=tmp_path, typed=typed)
    assert "Game over" in game


def test_optuna_tunes_a_config_and_its_pruned_trials_stop_early(tmp_path):
    report = python(
        EXAMPLES / "tune_with_optuna.py", "--trials=5", "--hands=1024", "--deals=50", folder=tmp_path
    )
    lengths = [Run(folder).metrics()[-1]["hands"] for folder in (tmp_path / "runs/optuna").iterdir()]
    assert len(lengths) == 5
    assert 1 <= lengths.count(512) <= int(report.split()[-2])


@pytest.mark.libraries
@pytest.mark.parametrize("library", ["torchrl", "rllib", "tianshou"])
def test_beats_random_at_its_default_length(library, tmp_path):
    python(EXAMPLES / f"train_{library}.py", folder=tmp_path)
    assert_beats_random(f"{library}.onnx", tmp_path)
