import hashlib
import json
import re
import shutil
import sys
from pathlib import Path

import onnx
import pytest

import arena_bots
from hearts_agents import evaluate, load, registry
from hearts_agents.arena.entrant import Entrant
from hearts_agents.registry import weights_path
from hearts_env import Rules, __version__

ROOT = Path(__file__).parents[2]


def digest(path):
    return {Path(path).name: hashlib.sha256(Path(path).read_bytes()).hexdigest()}


def test_the_command_the_changelog_and_the_citation_give_one_version(hearts):
    assert re.fullmatch(r"\d+\.\d+\.\d+", __version__)
    assert hearts("--version") == (0, f"hearts-env {__version__}\n", "")
    assert re.findall(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)[0] == __version__
    assert re.findall(r"^version: (.*)", (ROOT / "CITATION.cff").read_text(), re.MULTILINE) == [__version__]


def test_results_name_the_version_and_each_file(hearts):
    shutil.copy(registry.weights_path("easy-v1"), "mine.onnx")
    Path("mine.py").write_text("from arena_bots import Lowest")
    hashes = {"mine.onnx": digest("mine.onnx"), "mine.py:Lowest": digest("mine.py"), "low": {}}
    match = json.loads(hearts("eval", "mine.onnx", "mine.py:Lowest", "--deals", 2, "--json")[1])
    assert (match["version"], match["sha256"]) == (__version__, [*hashes.values()][:2])
    field = json.loads(hearts("tournament", *hashes, "--deals", 2, "--json")[1])
    assert (field["version"], field["sha256"]) == (__version__, hashes)


def test_the_hash_is_of_what_played_and_not_of_what_the_file_became(tmp_path):
    path = shutil.copy(registry.weights_path("easy-v1"), tmp_path / "latest.onnx")
    before, bot = digest(path), load(path)
    shutil.copy(registry.weights_path("normal-v1"), path)
    assert evaluate(bot, "low", deals=2).sha256[0] == before


def test_every_network_of_a_level_is_named():
    for name, release in registry.RELEASES.items():
        networks = filter(None, (release.policy, release.beliefs, release.prior))
        files = [digest(registry.weights_path(network)).popitem() for network in networks]
        assert Entrant(name).sha256 == dict(files)


def test_a_module_and_a_program_are_hashed_but_not_a_key(tmp_path):
    assert Entrant("arena_bots:Lowest").sha256 == digest(arena_bots.__file__)
    (key := tmp_path / "key").write_text("hunter2")
    program = Entrant(f"exec:{sys.executable} -X utf8 {arena_bots.__file__} --key {key}")
    assert program.sha256 == digest(sys.executable) | digest(arena_bots.__file__)


def with_metadata(**changes):
    model = onnx.load(registry.weights_path("easy-v1"))
    onnx.helper.set_model_props(model, {each.key: each.value for each in model.metadata_props} | changes)
    onnx.save(model, "mine.onnx")
    return "mine.onnx"


def test_a_report_says_which_rules_a_policy_never_met(hearts):
    narrow, note = with_metadata(config="{}"), "Note: mine.onnx was not trained with jack_of_diamonds=true.\n"
    for command in ("eval", "tournament"):
        out = hearts(command, narrow, "easy", "--deals", 2, "--rules", "omnibus")[1]
        assert (out.endswith(note), out.count("Note")) == (True, 1)  # easy met a mix of rules
        assert "Note" not in hearts(command, narrow, "easy", "--deals", 2)[1]
    result = evaluate("easy", narrow, deals=2, rules=Rules(target=50, moon="none"))
    assert result.untrained_rules == (("target=50",), ("moon=none", "target=50"))


@pytest.mark.parametrize("rules", ["", "[1]", '"rules.toml"', '{"jokers": true}'])
def test_rules_that_cannot_be_read_give_no_note(hearts, rules):
    assert evaluate(with_metadata(rules=rules), "low", deals=2, rules="small").untrained_rules == ((), ())


def test_networks_in_a_list_that_share_a_name_are_each_hashed(tmp_path):
    class Committee:
        def __init__(self):
            self.members = [load(path) for path in paths]

        def act(self, view):
            return self.members[0].act(view)

    paths = [tmp_path / name / "latest.onnx" for name in ("easy-v1", "normal-v1")]
    for path in paths:
        path.parent.mkdir()
        shutil.copy(weights_path(path.parent.name), path)
    first, second = (hashlib.sha256(path.read_bytes()).hexdigest() for path in paths)
    assert evaluate(Committee, "low", deals=2).sha256[0] == {"latest.onnx": first, "latest.onnx #2": second}
