import errno
import json
import shutil

import pytest

from hearts_env import HeartsError, Rules
from hearts_env.home import home_folder
from hearts_game.storage.saves import Save
from hearts_game.storage.statistics import Result, Statistics
from hearts_game.table.game import Game
from hearts_game.table.history import latest_history, read_history
from hearts_game.table.launch_options import LaunchOptions
from hearts_game.text.statistics import by_level
from sessions import (
    SAMPLES,
    contents,
    hand_over,
    last_save,
    mid_trick,
    new_game,
    play_on,
    put_in_save,
    window,
)

SAMPLE_SCORES = (11, 0, 1, 14)


def fail_with(code):
    def fail(*args, **kwargs):
        raise OSError(code, errno.errorcode[code])

    return fail


def continued(lobby):
    lobby.begin(game := lobby.saved_game(lobby.offer().location))
    return game


def test_every_move_is_saved(hearts_home):
    def stop(game):
        if not game.table.game_over:
            twin = Game(last_save())
            assert (twin.table.view(0), twin.table.hands) == (game.table.view(0), game.table.hands)
        return game.table.game_over

    with window() as lobby:
        lobby.begin(game := new_game())
        game.choose(0, game.table.legal[2:0:-1])
        assert Game(last_save()).state(0).chosen == game.state(0).chosen
        play_on(game, stop)
        assert [result.total for result in lobby.store.statistics().results] == [game.table.scores[0]]
    assert set(contents(hearts_home)) == {"statistics.json", f"{game.id}.json"}
    assert latest_history(home_folder()).hands[-1].table.scores == game.table.scores


def test_the_samples_of_version_1_load(hearts_home):
    hearts_home.mkdir()
    for name in ("save", "settings", "statistics"):
        shutil.copy(SAMPLES / f"game-{name}-v1.json", hearts_home / f"{name}.json")
    with window() as lobby:
        game = continued(lobby)
        assert (game.table.hand_number, game.table.scores, len(game.state(0).chosen)) == (1, SAMPLE_SCORES, 2)
        assert lobby.store.settings.rules == Rules(jack_of_diamonds=True, target=50)
        assert lobby.store.settings.opponents == ("easy", "normal", "hard")
        assert [summary.level for summary in by_level(lobby.store.statistics())] == [
            "Easy",
            "Hard, small deck",
        ]
        assert not lobby.store.take_notices()


def edited(**fields):
    return lambda text: json.dumps(json.loads(text) | fields)


@pytest.mark.parametrize(
    ("damage", "kind", "cause"),
    [
        (lambda text: text[:40], "damaged", "not valid JSON"),
        (lambda text: "", "damaged", "not valid JSON"),
        (lambda text: "[" * 100_000, "damaged", "not valid JSON"),
        (lambda text: "[]", "damaged", "no version"),
        (edited(version=4), "newer", "newer release"),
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
        path = hearts_home / "games" / f"{put_in_save(new_game()).id}.json"
        path.write_text(text := damage(path.read_text()))
        with window() as lobby:
            lobby.begin(lobby.new_game(lobby.offer()))
            [notice] = lobby.store.take_notices()
        assert cause in notice
        assert f"save-{kind}-{number}.json" in notice
        assert (hearts_home / f"save-{kind}-{number}.json").read_text() == text


def test_a_bad_file_that_cannot_be_moved_is_not_overwritten(hearts_home, monkeypatch):
    hearts_home.mkdir()
    names = ("save.json", "settings.json", "statistics.json")
    for name in names:
        (hearts_home / name).write_text("precious")
    monkeypatch.setattr("pathlib.Path.rename", fail_with(errno.EPERM))
    with window() as lobby:
        assert lobby.offer() is None
        lobby.store.change_settings(lambda settings: settings.changed(sound=True))
        lobby.begin(play_on(new_game()))
        assert lobby.unsaved
    assert [(hearts_home / name).read_text() for name in names] == ["precious"] * 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_went_through_an_editor_loads(tmp_path, encoding):
    text = (SAMPLES / "game-save-v1.json").read_text().replace("\n", "\r\n").lower()
    (tmp_path / "game.json").write_bytes(text.encode(encoding))
    assert read_history(tmp_path / "game.json").hands[0].table.scores == SAMPLE_SCORES


def test_a_full_disk_is_reported_once_and_the_game_is_saved_when_there_is_room(hearts_home, monkeypatch):
    with window() as lobby:
        lobby.begin(game := new_game())
        before = contents(hearts_home)
        with monkeypatch.context() as patch:
            patch.setattr("os.fsync", fail_with(errno.ENOSPC))
            play_on(game, hand_over)
        [notice] = lobby.store.take_notices()
        assert "ENOSPC" in notice
        assert lobby.unsaved
        assert contents(hearts_home) == before
        game.deal()
        assert not lobby.unsaved
    assert last_save() == game.to_save()


def test_a_read_only_folder_still_gives_its_save(hearts_home, monkeypatch):
    saved = put_in_save(play_on(new_game(), mid_trick))
    before = contents(hearts_home)
    monkeypatch.setattr("filelock.FileLock.acquire", fail_with(errno.EROFS))
    with window() as lobby:
        game = continued(lobby)
        assert game.table.actions == saved.table.actions
        play_on(game)
        [notice] = lobby.store.take_notices()
    assert "EROFS" in notice
    assert contents(hearts_home) == before


def test_a_home_that_is_a_file_is_reported(hearts_home):
    hearts_home.write_text("mine")
    with window() as lobby:
        lobby.begin(new_game())
        assert "Cannot save" in lobby.store.take_notices()[0]
    assert hearts_home.read_text() == "mine"


def test_a_new_game_puts_the_unfinished_one_aside():
    old = put_in_save(play_on(new_game(), mid_trick))
    with window() as lobby:
        lobby.begin(lobby.new_game(lobby.offer()))
        assert Save.read(lobby.put_aside) == old.to_save()
        assert not lobby.store.statistics().results
        assert window().offer() is None


def test_a_game_that_was_killed_while_being_filed_counts_once(hearts_home):
    game = play_on(new_game())
    for _ in range(2):
        game.to_save().write(hearts_home / "save.json")
        with window() as lobby:
            lobby.begin(lobby.new_game(lobby.offer()))
            assert [result.id for result in lobby.store.statistics().results] == [game.id]


def test_no_file_makes_code_run(hearts_home, tmp_path):
    bot = f"{tmp_path / 'absent.py'}:Bot"
    save = play_on(new_game(), hand_over).to_save().model_copy(update={"opponents": (bot, "easy", bot)})
    save.write(hearts_home / "save.json")
    (hearts_home / "settings.json").write_text(json.dumps({"version": 1, "opponents": [bot] * 3}))
    assert latest_history(home_folder()).replay(0).players[1:] == ("hard", "easy", "hard")
    with pytest.raises(HeartsError, match="only when you name it"):
        LaunchOptions().resume(save)
    LaunchOptions(level=bot).resume(save)
    with window() as lobby:
        assert lobby.store.settings.opponents == ("normal",) * 3
        assert "only with --level" in lobby.store.take_notices()[0]


def test_statistics_sum_up_by_level():
    games = [("hard", 1, 40), ("easy", 4, 104), ("hard", 1, 30), ("hard", 2, 20), ("hard", 1, 70)]
    fixed = {"deck": "classic", "hands": 10, "moons_shot": 1, "moons_conceded": 2}
    results = [
        Result(id=str(number), opponents=[level] * 3, place=place, total=total, **fixed)
        for number, (level, place, total) in enumerate(games)
    ]
    easy, hard = by_level(Statistics(results=results))
    assert (easy.level, easy.places, hard.places) == ("Easy", [0, 0, 0, 1], [3, 1, 0, 0])
    assert hard.facts() == {
        "Games": "4",
        "Wins": "3 (75%)",
        "Points per hand": "4.0",
        "Moons": "4 shot, 8 conceded",
        "Winning streak": "1 now, 2 at best",
        "Best game": "1st with 30",
    }
