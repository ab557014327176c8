import pickle
import runpy
import shutil
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from typer.testing import CliRunner

from hearts_agents import BotError, evaluate, load, registry
from hearts_agents.names import parse_bot
from hearts_cli.main import app
from hearts_env import OBSERVATION_SIZE, FileError, Table
from hearts_game.storage.bot_names import canonical_name
from hearts_game.text.titles import bot_title

ROOT = Path(__file__).parents[2]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A policy of ours, a run folder, an expert's folder, and a foreign policy that likes high cards."""
    monkeypatch.chdir(tmp_path)
    copies = {"Mine.onnx": "easy-v1", "Run/latest.onnx": "easy-v1", "Made/expert.onnx": "easy-v1"}
    for path, weights in {**copies, "Made/beliefs.onnx": "beliefs-v2"}.items():
        Path(path).parent.mkdir(exist_ok=True)
        shutil.copy(registry.weights_path(weights), path)
    weights = {"w": np.zeros((OBSERVATION_SIZE, 52)), "b": np.arange(52) % 13}
    graph = helper.make_graph(
        [helper.make_node("Gemm", ["observation", "w", "b"], ["logits"])],
        "high",
        [helper.make_tensor_value_info("observation", TensorProto.FLOAT, ["batch", OBSERVATION_SIZE])],
        [helper.make_tensor_value_info("logits", TensorProto.FLOAT, ["batch", 52])],
        [numpy_helper.from_array(value.astype(np.float32), name) for name, value in weights.items()],
    )
    onnx.save(
        helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 18)]), "high.onnx"
    )
    return tmp_path


def advice(bot, **options):
    return load(bot, 0, samples=8, **options).advise(Table("small", 1).view())


def test_every_way_to_name_a_policy_gives_the_same_search(folder):
    wanted = advice("expert@easy")
    for name in ("expert@Mine.onnx", " Expert-V2 @ Run ", "Made", "expert@Made", folder / "Made"):
        assert advice(name) == wanted
    assert advice("expert", policy=folder / "Mine.onnx") == wanted
    assert wanted not in (advice("expert"), advice("expert@high.onnx"))
    assert [load(name).name for name in ("expert@easy", "Made")] == ["expert-v2@easy-v1", "expert-v2@Made"]


def test_a_search_can_be_sent_to_a_worker(folder):
    bot, view = load("Made", 0, samples=8), Table("small", 1).view()
    assert pickle.loads(pickle.dumps(bot)).advise(view) == bot.advise(view)


def test_search_improves_a_foreign_policy(folder):
    result = evaluate(load("expert@high.onnx", samples=16), "high.onnx", deals=32, jobs=1, rules="small")
    assert result.margin > result.ci95


def test_the_commands_seat_it(folder, monkeypatch):
    monkeypatch.setattr("hearts_agents.loading.EXPERT_SAMPLES", 4)

    def hearts(line, **options):
        result = CliRunner().invoke(app, line.split(), **options)
        assert result.exit_code == 0, result.output
        return result.stdout

    assert "expert-v2@Mine.onnx" in hearts("eval expert@Mine.onnx low --deals 2 --rules small --jobs 1")
    assert "expert-v2@Run" in hearts("tournament expert@Run low --deals 2 --rules small --jobs 1")
    assert "Expert@Mine.onnx" in hearts("play --plain --level expert@Mine.onnx --rules small", input="")


def test_a_saved_game_finds_it_from_any_folder_and_it_is_not_code(folder):
    names = [canonical_name(name) for name in ("Expert@Mine.onnx", "expert@Run", "EXPERT@Hard", "Made")]
    assert names == [
        f"expert@{folder / 'Mine.onnx'}",
        f"expert@{folder / 'Run'}",
        "expert@hard",
        str(folder / "Made"),
    ]
    assert list(map(bot_title, names)) == ["Expert@Mine.onnx", "Expert@Run", "Expert@Hard", "Made"]
    assert not any(parse_bot(name).runs_code for name in names)


def test_a_file_whose_name_only_looks_like_a_search_is_still_a_policy(folder):
    shutil.copy("Mine.onnx", "expert@home.onnx")
    assert load("expert@home.onnx", temperature=1.0).name == "sampled:expert@home.onnx"


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("expert@heuristic", {}, "'heuristic' is not a policy"),
        ("expert@expert", {}, "'expert' is not a policy"),
        ("expert-v1", {}, "expert-v1 has been retired; use 'expert'"),
        (" Expert-V1 @ easy", {}, "expert-v1 has been retired; use 'expert@easy'"),
        pytest.param("expert@" * 2000, {}, "is not a policy", id="searches without end"),
        ("expert@", {}, "is not a policy"),
        ("expert@trap.py:Bot", {}, "is not a policy"),
        ("expert@easy", {"policy": "hard"}, "only expert takes a policy"),
        ("hard", {"policy": "easy"}, "only expert takes a policy"),
        ("expert", {"policy": 3}, "named by text or a path"),
        ("expert@easy", {"temperature": 1.0}, "only policies"),
    ],
)
def test_what_is_no_policy_is_refused(folder, name, options, message):
    Path("trap.py").write_text("open('ran', 'w').close()")
    with pytest.raises(BotError, match=message):
        load(name, **options)
    assert not Path("ran").exists()


def test_a_file_in_the_wrong_place_is_named_for_what_it_is(folder):
    with pytest.raises(FileError, match="belief network of a search, not a policy"):
        load("Made/beliefs.onnx")
    shutil.copy("Mine.onnx", "Made/beliefs.onnx")
    with pytest.raises(FileError, match="is not a belief network"):
        load("Made")
    Path("Made/beliefs.onnx").unlink()
    with pytest.raises(FileError, match=r"beliefs\.onnx"):
        load("Made")


def test_hearts_expert_makes_a_bot_of_a_foreign_policy(folder, monkeypatch):
    beliefs = Path("Made/beliefs.onnx").read_bytes()
    monkeypatch.setattr("hearts_training.search_models.expert.train_beliefs", lambda *_: beliefs)
    result = CliRunner().invoke(app, ["expert", "high.onnx", "--out", "hard", "--hands", "1"])
    assert "hearts play --level ./hard" in result.stdout
    assert "Distilling" not in result.stdout  # it is small already
    assert "less than Expert trusts" in result.stdout
    assert load("./hard", 0, samples=4).act(Table(seed=0).view()) in Table(seed=0).legal
    refused = CliRunner().invoke(app, ["expert", "Run", "--out", "Run"])
    assert "is a run folder" in refused.stderr
    assert [path.name for path in Path("Run").iterdir()] == ["latest.onnx"]


def test_the_pimc_example_beats_the_bot_that_it_rolls_out_with():
    example = runpy.run_path(str(ROOT / "examples/pimc.py"))["Pimc"]
    result = evaluate(lambda: example(16, "low"), "low", deals=24, rules="small")
    assert result.margin > result.ci95
