"""The settings that follow from a run's length, and the levels' recipes."""

import pytest

import hearts_training
from hearts_agents import evaluate
from hearts_env import HeartsError
from hearts_training import runner
from hearts_training.config.loading import open_config
from hearts_training.config.passed import named
from hearts_training.runs.starting import first_checkpoint
from hearts_training.runs.status import Listeners
from tiny_runs import TINY, stored, train_tiny


def started(**settings):
    overrides = {key.replace("__", "."): value for key, value in settings.items()}
    return first_checkpoint(open_config({"eval": {"bots": []}}, named(overrides))).config


def test_a_config_that_names_nothing_is_quick():
    quick = first_checkpoint(open_config("quick", ["eval.bots=[]"])).config
    assert started(train__minutes=2) == quick
    assert (quick.network.encoding, quick.network.smooth, quick.ppo.sample_share) == ("suits-v2", True, 0.4)


def test_more_time_cores_or_hands_bring_a_larger_network_and_a_lower_rate():
    short = started(train__minutes=4, train__processes=2)
    for long in (
        started(train__minutes=60, train__processes=1),
        started(train__minutes=4, train__processes=4, train__threads=2),
        started(train__hands=10**7),
    ):
        assert long.network.width > short.network.width
        assert long.ppo.learning_rate < short.ppo.learning_rate


def test_what_the_user_sets_stands_and_so_does_a_default_of_their_class():
    class Whole(hearts_training.Ppo):
        class Settings(hearts_training.Ppo.Settings):
            sample_share: float = 1.0

    config = started(train__minutes=60, network__width=128, ppo__tables=512, train__algorithm=Whole)
    assert (config.network.width, config.ppo.tables, config.ppo.sample_share) == (128, 512, 1.0)


def test_a_run_that_is_made_longer_keeps_its_settings(tmp_path):
    before = train_tiny(tmp_path).config
    hearts_training.train("quick", tmp_path, overrides={"train.hands": 10**8}, callback=bool, resume=True)
    after = stored(tmp_path).config
    assert (after.network, after.ppo) == (before.network, before.ppo)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_one_command_trains_a_level_from_nothing(level, tmp_path, monkeypatch, hearts):
    monkeypatch.chdir(tmp_path)
    small = (*TINY, "eval.times=1", "eval.deals=2")
    assert hearts("train", level, *(f"--set={setting}" for setting in small))[0] == 0
    assert hearts("export", f"runs/{level}", "--out", "level.onnx")[0] == 0
    config = stored(tmp_path / "runs" / level).config
    assert (config.train.start_from, config.opponents.bots) == ("", [])
    assert evaluate("level.onnx", f"runs/{level}", deals=4, rules="omnibus").margin == 0


def test_a_stored_config_with_retired_keys_opens_and_the_run_says_which_sizes_it_kept(tmp_path):
    train_tiny(tmp_path / "small")
    old = {
        "train": {"start_from": tmp_path / "small", "grow": True},
        "network": {"depth": 3},
        "ppo": {"rollout_policy": "gone.onnx", "rollouts_per_hand": 1},
    }
    said, warned = [], []
    runner.train(old, tmp_path / "next", TINY, Listeners(announce=said.append, warn=warned.append))
    assert ["no late rollouts" in warning for warning in warned] == [True]
    assert "network.depth = 1" in said[1]
    assert "network.width" not in said[1]
    with pytest.raises(HeartsError, match=r"unknown key 'train\.grow'"):
        open_config("quick", ["train.grow=true"])


@pytest.mark.parametrize(("per_hand", "warnings"), [(0, 0), (2, 1)])
def test_a_run_that_had_late_rollouts_resumes_and_says_that_they_are_gone(per_hand, warnings, tmp_path):
    hands = train_tiny(tmp_path).progress.hands
    config, warned = tmp_path / "config.toml", []
    retired = f"[ppo]\nrollouts_per_hand = {per_hand}\nrollout_weight = 6\n"
    config.write_text(config.read_text().replace("[ppo]\n", retired))
    runner.train(None, tmp_path, {"train.hands": 2 * hands}, Listeners(warn=warned.append))
    assert (stored(tmp_path).progress.hands, len(warned)) == (2 * hands, warnings)
