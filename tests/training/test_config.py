import re
from pathlib import Path

import pytest

from hearts_env import HeartsError, Rules
from hearts_training.config.loading import find_config, load_config, open_config
from hearts_training.config.recipe import SIZES, Size, with_recipe
from hearts_training.config.schema import Config, Section

ROOT = Path(__file__).parents[2]


def quick(*overrides):
    return load_config(find_config("quick"), overrides)


@pytest.mark.parametrize("path", sorted((ROOT / "configs").glob("*.toml")), ids=lambda path: path.stem)
def test_shipped_configs_load_by_name_from_any_folder(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load_config(find_config(path.stem.upper())) == load_config(path)


def test_setting_one_length_clears_the_other():
    by_hands = quick("train.hands=2e6").train
    assert (by_hands.hands, by_hands.minutes) == (2_000_000, 0)
    by_minutes = quick("train.hands=5", "train.minutes=1.5").train
    assert (by_minutes.hands, by_minutes.minutes) == (0, 1.5)


def test_overrides_take_values_as_people_type_them():
    config = quick(
        "ppo.learning_rate = 3e-4",
        "Train.Device=CPU",
        "rules.no_trick_bonus=True",
        "rules.preset=omnibus",
        "ppo.clip=.1",
        "opponents.bots=low",
        "opponents.fixed=1",
        "eval.bots=[low, random]",
    )
    assert config.ppo.learning_rate == 3e-4
    assert (config.ppo.clip, config.opponents.bots) == (0.1, ["low"])
    assert config.train.device == "cpu"
    assert config.rules == Rules(jack_of_diamonds=True, no_trick_bonus=True)
    assert config.eval.bots == ["low", "random"]


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("ppo.learnig_rate=1", "unknown key 'ppo.learnig_rate'; did you mean 'ppo.learning_rate'?"),
        ("train.learning_rate=1", "did you mean 'ppo.learning_rate'?"),
        ("trian.seed=1", "unknown key 'trian'; did you mean 'train'?"),
        ("minutes=1", "did you mean 'train.minutes'?"),
        ("train.device=cdua", "train.device cannot be 'cdua'; did you mean 'cuda'?"),
        ("rules.moon=substract", "did you mean 'subtract'?"),
        ("rules.jack_of_diamond=true", "did you mean 'jack_of_diamonds'?"),
        ("ppo.clip=nan", "ppo.clip cannot be nan"),
        ("ppo.tables=true", "ppo.tables cannot be True"),
        ("network.width=100000", "less than or equal to 1024"),
        ("train.minutes=0", "exactly one of train.hands and train.minutes"),
        ("opponents.fixed=0.5", "opponents.bots and a share above 0"),
    ],
)
def test_a_wrong_setting_is_named_with_the_nearest_right_one(override, message):
    with pytest.raises(HeartsError, match=re.escape(message)):
        quick(override)


def test_a_file_as_windows_saves_it(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes('[Train]\r\n Hands = 10 \r\n[rules]\r\npreset = " Small "\r\n'.encode("utf-8-sig"))
    config = load_config(path)
    assert (config.train.hands, config.rules) == (10, Rules.of("small"))


def test_a_newer_config_says_so(tmp_path):
    path = tmp_path / "new.toml"
    path.write_text("version = 2\n[train]\nhands = 1\n")
    with pytest.raises(HeartsError, match="newer release"):
        load_config(path)


@pytest.mark.parametrize("name", ["qiuck", "~quick.toml"])
def test_an_unknown_config_suggests_a_shipped_one(name):
    with pytest.raises(HeartsError, match="did you mean 'quick'"):
        find_config(name)


def test_the_manual_lists_every_key_with_its_default():
    manual = (ROOT / "docs/train/config.md").read_text()
    new = with_recipe(open_config({"train": {"hands": 1}}), SIZES[0])
    for name, section in Config.model_fields.items():
        if isinstance(section.annotation, type) and issubclass(section.annotation, Section):
            for key in section.annotation.model_fields:
                default = repr(getattr(getattr(new, name), key)).replace("'", '"').lower()
                default = (
                    "by length" if key in Size._fields and name in ("network", "ppo") else f"`{default}`"
                )
                assert f"| `{name}.{key}` | {default} |" in manual or key == "hands"
    for size in SIZES:
        assert f"| {' | '.join(map(str, size[2:])).lower()} |" in manual
