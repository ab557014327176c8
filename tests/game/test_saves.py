import errno
import json
import shutil

import pytest

from hearts_cli.game.formats.saves import Save
from hearts_cli.game.formats.statistics import Result, Statistics
from hearts_cli.game.history import latest_history, read_history
from hearts_cli.game.launch_options import LaunchOptions
from hearts_cli.game.session import Game
from hearts_cli.game.store import SaveStore
from hearts_env import HeartsError, Rules
from sessions import SAMPLES, hand_over, mid_trick, new_game, play_on, put_in_save

SAMPLE_SCORES = (11, 0, 1, 14)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*.json")}


def fail_with(code):
    def fail(*args, **kwargs):
        raise OSError(code, errno.errorcode[code])

    return fail


def test_every_move_is_saved(hearts_home):
    def stop(game):
        if not game.table.game_over:
            twin = Game(Save.read(hearts_home / "save.json"))
            assert (twin.table.view(0), twin.table.hands) == (game.table.view(0), game.table.hands)
        return game.table.game_over

    with SaveStore() as store:
        store.autosave(game := new_game())
        game.choose(game.table.legal[2:0:-1])
        assert Game(Save.read(hearts_home / "save.json")).chosen == game.chosen
        play_on(game, stop)
        assert [result.total for result in store.statistics().results] == [game.table.scores[0]]
    assert set(contents(hearts_home)) == {"statistics.json", f"{game.id}.json"}
    assert latest_history().hands[-1].table.scores == game.table.scores


def test_the_samples_of_version_1_load(hearts_home):
    hearts_home.mkdir()
    for name in ("save", "settings", "statistics"):
        shutil.copy(SAMPLES / f"game-{name}-v1.json", hearts_home / f"{name}.json")
    with SaveStore() as store:
        game = store.saved_game()
        assert (game.table.hand_number, game.table.scores, len(game.chosen)) == (1, SAMPLE_SCORES, 2)
        assert store.settings.rules == Rules(jack_of_diamonds=True, target=50)
        assert store.settings.opponents == ("easy", "normal", "hard")
        assert [summary.level for summary in store.statistics().by_level()] == ["Easy", "Hard, small deck"]
        assert not store.take_notices()


def edited(**fields):
    return lambda text: json.dumps(json.loads(text) | fields)


@pytest.mark.parametrize(
    ("damage", "kind", "cause"),
    [
        (lambda text: text[:40], "damaged", "not valid JSON"),
        (lambda text: "", "damaged", "not valid JSON"),
        (lambda text: "[" * 100_000, "damaged", "not valid JSON"),
        (lambda text: "[]", "damaged", "no version"),
        (edited(version=3), "newer", "newer release"),
        (edited(seed=-1), "damaged", "seed"),
        (edited(id="../elsewhere"), "damaged", "'id'"),
        (edited(rules="rules.toml"), "damaged", "table of options"),
        (edited(rules={"moon": "blue"}), "damaged", "moon cannot be 'blue'"),
        (edited(hands=["2C 2C"]), "damaged", "hand 1 cannot be replayed"),
        (edited(hands=["", ""]), "damaged", "hand 2 cannot be replayed"),
        (edited(chosen="ZZ"), "damaged", "not a card"),
    ],
)
def test_a_bad_save_is_kept_aside_and_explained(hearts_home, damage, kind, cause):
    for number in (1, 2):
        put_in_save(new_game())
        text = damage((hearts_home / "save.json").read_text())
        (hearts_home / "save.json").write_text(text)
        with SaveStore() as store:
            store.autosave(new_game())
            [notice] = store.take_notices()
        assert cause in notice
        assert f"save-{kind}-{number}.json" in notice
        assert (hearts_home / f"save-{kind}-{number}.json").read_text() == text


def test_a_bad_save_that_cannot_be_moved_is_not_overwritten(hearts_home, monkeypatch):
    hearts_home.mkdir()
    (hearts_home / "save.json").write_text("precious")
    monkeypatch.setattr("pathlib.Path.rename", fail_with(errno.EPERM))
    with SaveStore() as store:
        store.autosave(new_game())
        assert store.unsaved
    assert (hearts_home / "save.json").read_text() == "precious"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_went_through_an_editor_loads(tmp_path, encoding):
    text = (SAMPLES / "game-save-v1.json").read_text().replace("\n", "\r\n").lower()
    (tmp_path / "game.json").write_bytes(text.encode(encoding))
    assert read_history(tmp_path / "game.json").hands[0].table.scores == SAMPLE_SCORES


def test_a_full_disk_is_reported_once_and_the_game_is_saved_when_there_is_room(hearts_home, monkeypatch):
    with SaveStore() as store:
        store.autosave(game := new_game())
        before = contents(hearts_home)
        with monkeypatch.context() as patch:
            patch.setattr("os.fsync", fail_with(errno.ENOSPC))
            play_on(game, hand_over)
        [notice] = store.take_notices()
        assert "ENOSPC" in notice
        assert store.unsaved
        assert contents(hearts_home) == before
        game.next_hand()
        assert not store.unsaved
    assert Save.read(hearts_home / "save.json") == game.to_save()


def test_a_read_only_folder_still_gives_its_save(hearts_home, monkeypatch):
    saved = put_in_save(play_on(new_game(), mid_trick))
    before = contents(hearts_home)
    monkeypatch.setattr("filelock.FileLock.acquire", fail_with(errno.EROFS))
    with SaveStore() as store:
        store.autosave(game := store.saved_game())
        assert game.table.actions == saved.table.actions
        play_on(game)
        [notice] = store.take_notices()
    assert "EROFS" in notice
    assert contents(hearts_home) == before


def test_a_home_that_is_a_file_is_reported(hearts_home):
    hearts_home.write_text("mine")
    with SaveStore() as store:
        store.autosave(new_game())
        assert "Cannot save" in store.take_notices()[0]
    assert hearts_home.read_text() == "mine"


def test_a_second_game_writes_nothing(hearts_home):
    with SaveStore() as first, SaveStore() as second:
        first.autosave(new_game())
        before = contents(hearts_home)
        second.autosave(game := new_game(seed=2))
        play_on(game)
        second.save_settings(second.settings.changed(sound=True))
        [notice] = second.take_notices()
        assert "Another game" in notice
        assert contents(hearts_home) == before


def test_a_new_game_puts_the_unfinished_one_aside():
    old = put_in_save(play_on(new_game(), mid_trick))
    with SaveStore() as store:
        store.autosave(new_game())
        assert Save.read(store.put_aside) == old.to_save()
        assert not store.statistics().results


def test_a_game_that_was_killed_while_being_filed_counts_once():
    game = play_on(new_game())
    for _ in range(2):
        put_in_save(game)
        with SaveStore() as store:
            store.autosave(new_game())
            assert [result.id for result in store.statistics().results] == [game.id]


def test_no_file_makes_code_run(hearts_home, tmp_path):
    bot = f"{tmp_path / 'absent.py'}:Bot"
    save = play_on(new_game(), hand_over).to_save().model_copy(update={"opponents": (bot, "easy", bot)})
    save.write(hearts_home / "save.json")
    (hearts_home / "settings.json").write_text(json.dumps({"version": 1, "opponents": [bot] * 3}))
    assert latest_history().replay(0).opponents == ("hard", "easy", "hard")
    with pytest.raises(HeartsError, match="only when you name it"):
        LaunchOptions().resume(save)
    LaunchOptions(level=bot).resume(save)
    with SaveStore() as store:
        assert store.settings.opponents == ("normal",) * 3
        assert "only with --level" in store.take_notices()[0]


def test_statistics_sum_up_by_level():
    games = [("hard", 1, 40), ("easy", 4, 104), ("hard", 1, 30), ("hard", 2, 20), ("hard", 1, 70)]
    fixed = {"deck": "classic", "hands": 10, "moons_shot": 1, "moons_conceded": 2}
    results = [
        Result(id=str(number), opponents=[level] * 3, place=place, total=total, **fixed)
        for number, (level, place, total) in enumerate(games)
    ]
    easy, hard = Statistics(results=results).by_level()
    assert (easy.level, easy.places, hard.places) == ("Easy", [0, 0, 0, 1], [3, 1, 0, 0])
    assert hard.facts() == {
        "Games": "4",
        "Wins": "3 (75%)",
        "Points per hand": "4.0",
        "Moons": "4 shot, 8 conceded",
        "Winning streak": "1 now, 2 at best",
        "Best game": "1st with 30",
    }
