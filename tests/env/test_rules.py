import dataclasses
import random
import re
import typing
from pathlib import Path

import pytest

from hearts_env import PRESETS, FileError, Rules, RulesError, Table
from hearts_env.options import OPTIONS
from hearts_env.rules import CHOICES
from rigging import random_rules

SAMPLE = Path(__file__).parents[1] / "samples" / "rules-v1.toml"
MANUAL = Path(__file__).parents[2] / "docs/play/rules.md"
SAMPLE_RULES = Rules(
    passing="left_right_across",
    breaking="hearts_or_queen",
    queen_forced=False,
    moon="conditional",
    jack_of_diamonds=True,
    target=50,
    end="exceed",
    ties="share",
)


def test_the_defaults_and_presets_are_pinned():
    assert dataclasses.astuple(Rules()) == (
        *("classic", "left_right_across_hold", "lowest_club", "hearts", True, False),
        *("add", False, False, 100, "reach", "play_on"),
    )
    casual = {"moon": "conditional", "end": "exceed", "ties": "share"}
    assert dict(PRESETS) == {
        "standard": Rules(),
        "omnibus": Rules(jack_of_diamonds=True),
        "casual": Rules(**casual),
        "small": Rules(deck="small", **casual),
        "open_spiel": Rules(breaking="hearts_or_queen"),
    }


def test_the_manual_lists_every_value_and_preset():
    cells = dict(re.findall(r"^\| `(\w+)` \| (.*?) \|", MANUAL.read_text(encoding="utf-8"), re.MULTILINE))
    for name, values in CHOICES.items():
        assert re.findall(r'`"?(\w+)"?`', cells[name]) == list(map(str, values))
    assert cells.keys() >= {"target", *PRESETS}


def test_rules_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Rules().target = 50


def test_rules_survive_a_table_and_a_dict():
    rng = random.Random(1)
    for _ in range(300):
        rules = random_rules(rng, target=rng.randint(1, 1000))
        assert Table(rules, 0).view().rules == Rules.of(rules.to_dict()) == rules


def test_names():
    assert str(Rules.of(" Omnibus ")) == "omnibus"
    assert str(Rules(no_trick_bonus=True, target=50)) == "no_trick_bonus=true, target=50"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("omnibsu", "did you mean 'omnibus'"),
        (None, "choose from standard, omnibus"),
        ({"moon": "substract"}, "moon cannot be 'substract'; did you mean 'subtract'"),
        ({"jack_of_diamond": True}, "unknown rule 'jack_of_diamond'; did you mean 'jack_of_diamonds'"),
        ({"queen_forced": "false"}, "queen_forced must be true or false"),
        ({"target": 0}, "from 1 to 1,000"),
        ({"target": 1001}, "from 1 to 1,000"),
        ({"target": True}, "from 1 to 1,000"),
        ({"preset": "smal"}, "did you mean 'small'"),
        ({"version": 2}, "reads rules of version 1, not 2"),
        ({"version": "1"}, "version must be a whole number without quotes"),
    ],
)
def test_wrong_rules_are_named(given, message):
    with pytest.raises(RulesError, match=message):
        Rules.of(given)


def test_the_version_1_sample():
    assert Rules.of(SAMPLE) == Rules.of(str(SAMPLE)) == SAMPLE_RULES


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "  \n\t").encode(),
        lambda text: text.replace("target", "Target").replace("casual", " CASUAL").encode(),
        lambda text: text.replace("version = 1", "").encode(),
    ],
    ids=["bom", "utf-16", "crlf", "spaces", "case", "no version"],
)
def test_files_as_people_save_them(tmp_path, saved):
    path = tmp_path / "Our Rules.toml.txt"
    path.write_bytes(saved(SAMPLE.read_text()))
    assert Rules.of(str(path)) == SAMPLE_RULES


@pytest.mark.parametrize(
    ("content", "error", "message"),
    [
        (b"taregt = 50", RulesError, "unknown rule 'taregt'; did you mean 'target'"),
        (b"target = 0x" + b"f" * 9000, RulesError, "not a huge number"),
        (b"moon = 0x" + b"f" * 9000, RulesError, "moon cannot be a huge number"),
        (b"moon = add", FileError, "not valid TOML.*line 1"),
        (b"target = 50\nTARGET = 60", FileError, "sets 'target' twice"),
        (b"moon = " + b"[" * 5000, FileError, "not valid TOML"),
        (b"# \xe9", FileError, "not UTF-8"),
        (b"#" * 70_000, FileError, "too large"),
        (b"", RulesError, "sets no rules"),
        ("target =\xa050".encode(), FileError, "not valid TOML.*line 1"),
        ("moon = “add”".encode(), FileError, "not valid TOML.*line 1"),
        (b"```toml\ntarget = 50\n```", FileError, "not valid TOML.*line 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, content, error, message):
    path = tmp_path / "ours.toml"
    path.write_bytes(content)
    with pytest.raises(error, match=rf"ours\.toml.*{message}"):
        Rules.of(path)


def test_paths_that_are_no_file(tmp_path):
    for path in (tmp_path / "missing.toml", "~no-such-user/rules.toml"):
        with pytest.raises(FileError, match="cannot read"):
            Rules.of(path)
    with pytest.raises(FileError, match="is not a file"):
        Rules.of(tmp_path)


def test_the_table_of_options_lists_each_rule_and_choice_with_a_bit_of_its_own():
    assert list(OPTIONS) == list(Rules().to_dict())
    for name, kind in typing.get_type_hints(Rules).items():
        default = getattr(Rules(), name)
        choices = (default, not default) if kind is bool else typing.get_args(kind)
        assert tuple(OPTIONS[name].choices) == choices
    bits = [choice.bit for option in OPTIONS.values() for choice in option.choices.values() if choice.bit]
    assert sum(bits).bit_count() == len(bits)
