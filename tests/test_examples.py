"""Each example trains for real, and its result is used as any bot is."""

import functools
import json
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from hearts_agents import evaluate, load
from hearts_env import Table, card_name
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


def test_optuna_tunes_a_config_and_a_pruned_trial_stops_early(tmp_path):
    import optuna

    objective = runpy.run_path(EXAMPLES / "tune_with_optuna.py")["objective"]
    for name, least, hands, state in (("strict", 100, 1024, "PRUNED"), ("lax", -100, 2048, "COMPLETE")):
        study = optuna.create_study(direction="maximize", pruner=optuna.pruners.ThresholdPruner(least))
        study.optimize(functools.partial(objective, out=tmp_path / name, hands=2048, deals=20), 1)
        assert study.trials[0].state.name == state
        assert Run(tmp_path / name / "trial-0").metrics()[-1]["hands"] == hands


def test_self_play_on_bare_tables_learns(tmp_path):
    python(EXAMPLES / "train_on_tables.py", "--steps", "400000", folder=tmp_path)
    assert_beats_random("tables.onnx", tmp_path)


def test_psro_trains_against_the_meta_strategy_and_then_prefers_its_response(tmp_path):
    mixture = runpy.run_path(EXAMPLES / "psro.py")["psro"](tmp_path, rounds=1, hands=12_288, deals=200)
    assert "weights = [\n    0.0,\n    1.0," in (tmp_path / "round-0/config.toml").read_text()
    assert max(mixture, key=mixture.get) == str(tmp_path / "round-0")


@pytest.mark.libraries
@pytest.mark.parametrize("library", ["torchrl", "rllib", "tianshou"])
def test_beats_random_at_its_default_length(library, tmp_path):
    python(EXAMPLES / f"train_{library}.py", folder=tmp_path)
    assert_beats_random(f"{library}.onnx", tmp_path)


def test_a_policy_cloned_from_a_minari_dataset_beats_low(hearts, tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "minari"))
    evaluate("heuristic", "low", deals=120, record=tmp_path / "hands.jsonl")
    hearts("convert", "hands.jsonl", "--to", "minari", "--out", "data-v0", "--player", "heuristic")
    python(EXAMPLES / "clone_from_minari.py", "data-v0", folder=tmp_path)
    result = evaluate(tmp_path / "clone.onnx", "low", deals=2000, seed=2)
    assert result.margin > result.ci95


@pytest.mark.libraries
def test_a_real_language_model_plays_and_most_of_its_answers_are_read():
    bot = load(f"{EXAMPLES / 'language_model.py'}:bot")
    table = Table("small", seed=1)
    while not table.hand_over:
        table.play(bot.act(table.view()) if table.turn % 2 else table.legal[0])
    assert bot.replaced < bot.answers / 2
