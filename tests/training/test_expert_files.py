"""`hearts expert`, and the folder that it writes."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from hearts_agents import BotError, load, registry
from hearts_agents.arena.provenance import network_hashes
from hearts_agents.expert_folder import FILES, Manifest
from hearts_agents.networks.onnx_model import OnnxModel
from hearts_agents.search import searcher
from hearts_agents.search.beliefs import Beliefs
from hearts_cli.training.status_display import StatusDisplay
from hearts_env import FileError, Rules, Table
from hearts_training.search_models import beliefs, expert, rollout_policy

SAMPLES = Path(__file__).parents[1] / "samples"


def view_in_play(plays=9):
    table, bot = Table(seed=0), load("heuristic")
    while len(table.plays) < plays or len(table.legal) < 2:
        table.play(bot.act(table.view()))
    return table.view()


def hashes(folder):
    return {name: hashlib.sha256(Path(folder, name).read_bytes()).hexdigest() for name in FILES}


def stop(*_):
    raise KeyboardInterrupt


def test_the_command_goes_on_after_a_stop_in_each_stage(hearts, monkeypatch):
    monkeypatch.setattr(expert, "_STUDENTS_SHARE", 1 / 8)
    monkeypatch.setattr(rollout_policy, "_TABLES", 32)
    monkeypatch.setattr(beliefs, "_TABLES", 256)
    monkeypatch.setattr(beliefs, "_CHECKPOINT_SECONDS", 0)
    shown, command = [], ("expert", "hard-v2", "--out", "made", "--hands", 512)

    def show(display, status):
        shown.append(status.hands)
        if shown in ([0], [0, 0, 32, 64, 256]):
            stop()

    monkeypatch.setattr(StatusDisplay, "show", show)
    for _ in range(2):
        assert hearts(*command)[0] == 130
        with pytest.raises(BotError, match="is not finished"):
            load("made")
    assert hearts(*command)[0] == 0
    assert "already holds" in hearts(*command)[1]
    assert shown == [0, 0, 32, 64, 256, 512]

    assert sorted(path.name for path in Path("made").iterdir()) == sorted(FILES)
    assert network_hashes(load("made")) == hashes("made")
    assert Manifest.read(Path("made/expert.json")).trusted_prior
    assert Path("made/prior.onnx").read_bytes() == registry.weights_path("hard-v2").read_bytes()
    made, shipped = (
        json.loads(model.metadata["config"])
        for model in (OnnxModel.read(Path("made/expert.onnx")), registry.model("expert-v2"))
    )
    assert made["mix"] == shipped["mix"]
    assert made["network"] | shipped["network"] | {"critic_width": 0} == made["network"] | {"critic_width": 0}
    assert not rollout_policy.is_large(Path("made/expert.onnx"))
    assert Path("made/expert.onnx").stat().st_size < 200_000  # in int8
    _, lengths = Beliefs.read(Path("made/beliefs.onnx")).odds(view_in_play()._row)
    assert lengths[:, 0, :3].mean() > 1.2 * lengths[:, 2, :3].mean()  # players pass to make voids
    assert load("made", 0, samples=4).act(view_in_play()) in view_in_play().legal


def test_beliefs_that_were_stopped_end_with_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(beliefs, "_SIZE", beliefs.NetworkConfig(width=8, suit_width=8, card_width=8))
    monkeypatch.setattr(beliefs, "_TABLES", 32)
    monkeypatch.setattr(beliefs, "_CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(beliefs, "onnx_bytes", lambda net, *_: [w.tolist() for w in net.parameters()])

    def train(name, report):
        return beliefs.train_beliefs("easy", Rules(deck="small"), 64, 0, tmp_path / name, report)

    with pytest.raises(KeyboardInterrupt):
        train("stopped", stop)
    assert train("stopped", bool) == train("whole", bool)


@pytest.mark.parametrize("stopped_at", FILES)
def test_a_stop_while_an_expert_is_replaced_leaves_a_whole_one(tmp_path, monkeypatch, stopped_at):
    folder = shutil.copytree(SAMPLES / "expert-folder-clues-v1", tmp_path / "bot")
    old, write = network_hashes(load(folder)), expert.write_atomically
    new_beliefs = (SAMPLES / "expert-folder-v2/beliefs.onnx").read_bytes()
    monkeypatch.setattr(expert, "int8_copy", lambda _: None)
    monkeypatch.setattr(expert, "_is_near_hard", lambda *_: False)

    def stopped(name, replacement):
        monkeypatch.setattr(expert, name, replacement)
        with pytest.raises(KeyboardInterrupt):
            expert.make_expert("easy", folder, 1, 0)
        return network_hashes(load(folder))

    assert stopped("train_beliefs", stop) == old
    monkeypatch.setattr(expert, "train_beliefs", lambda *_: new_beliefs)
    new = stopped(
        "write_atomically", lambda to, data: (stop if to == folder / stopped_at else write)(to, data)
    )
    monkeypatch.setattr(expert, "write_atomically", write)
    expert.make_expert("easy", folder, 1, 0)
    assert new == hashes(folder) == network_hashes(load(folder))
    assert new.items().isdisjoint(old.items())


def test_a_folder_of_the_shipped_files_is_the_shipped_expert(tmp_path, monkeypatch):
    for name, weights in {"prior": "hard-v2", "expert": "expert-v2", "beliefs": "beliefs-v2"}.items():
        shutil.copy(registry.weights_path(weights), tmp_path / f"{name}.onnx")
    (tmp_path / "expert.json").write_text(Manifest.text(True, False, None))
    bots, view = [load(name, 0, samples=8) for name in ("expert", tmp_path)], view_in_play()
    assert bots[0].advise(view) == bots[1].advise(view)
    races = []
    monkeypatch.setattr(searcher, "race", lambda _, odds, *rest: races.append((list(odds), rest)) or 0)
    assert bots[0].act(view) == bots[1].act(view)
    assert races[0] == races[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"version": 3}', "needs a newer release"),
        ('{"version": 2, "trusted_prior": "no"}', "trusted_prior must be true or false"),
        ("[", "is damaged"),
    ],
)
def test_a_manifest_that_cannot_be_used_is_named(tmp_path, text, message):
    folder = shutil.copytree(SAMPLES / "expert-folder-v2", tmp_path / "bot")
    (folder / "expert.json").write_text(text)
    with pytest.raises(FileError, match=message):
        load(folder)


def test_expert_v2_rolls_out_with_a_smaller_policy_that_sees_what_hard_sees():
    rollouts, hard = (registry.weights_path(name) for name in ("expert-v2", "hard-v2"))
    assert rollouts.stat().st_size < hard.stat().st_size / 8  # int8 alone would give a quarter
    assert len({OnnxModel.read(path).metadata["hearts_encoding"] for path in (rollouts, hard)}) == 1
