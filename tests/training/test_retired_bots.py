import pytest

from hearts_env import HeartsError
from hearts_training import runner
from hearts_training.config.loading import find_config
from tiny_runs import stored, train_tiny

FEW = ["train.hands=4", "ppo.tables=4", "ppo.minibatches=1", "rules=small", "opponents.fixed=0.5"]


def test_a_run_against_expert_v1_goes_on_against_expert(tmp_path, monkeypatch):
    monkeypatch.setattr("hearts_agents.loading.EXPERT_SAMPLES", 2)
    train_tiny(tmp_path, *FEW, "opponents.bots=[low]", "eval.bots=[low]")
    config = tmp_path / "config.toml"
    config.write_text(config.read_text().replace('"low"', '"expert-v1", "expert-v1@easy"'))
    runner.train(find_config("quick"), tmp_path, ["train.hands=8"], resume=True)
    resumed = stored(tmp_path)
    assert resumed.progress.hands == 8
    assert resumed.config.opponents.bots == resumed.config.eval.bots == ["expert", "expert@easy"]


def test_a_new_run_against_expert_v1_is_told_what_to_use(tmp_path):
    with pytest.raises(HeartsError, match="use 'expert'"):
        train_tiny(tmp_path, *FEW, "opponents.bots=[expert-v1]")
