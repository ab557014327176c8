"""`hearts play --record` keeps every finished hand, once."""

import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from hearts_env import FileError, records
from hearts_env.home import home_folder
from hearts_game.faces.tui.app import HeartsApp
from hearts_game.storage.game_files import game_paths
from hearts_game.storage.store import Store
from hearts_game.table import lobby as lobbies
from hearts_game.table.launch_options import LaunchOptions
from hearts_game.table.lobby import Lobby
from hearts_game.table.recorder import Recorder
from sessions import SAMPLES, Player, hand_over, mid_trick, new_game, play_on, put_in_save

LONG = {"preset": "small", "target": 22}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my hands.jsonl"


def recording(file, recorder=None):
    return Lobby(Store(home_folder()), LaunchOptions(), recorder or Recorder(file))


def resumed(lobby):
    lobby.begin(game := lobby.saved_game(lobby.offer().location))
    return game


def plays(file):
    return [hand.replay().actions for hand in records.read(file)]


def finished(game):
    return [hand.actions for hand in game.finished_hands]


def test_a_game_that_is_left_and_resumed_is_recorded_as_its_save_has_it(hearts, file):
    put_in_save(play_on(new_game(LONG), lambda game: game.table.hand_number == 1 and mid_trick(game)))
    for _ in range(2):
        hearts("play", "--record", file, typed=["quit"])
        assert len(plays(file)) == 1
    assert "Game over" in hearts("play", "--record", file, plays=True)
    assert list(records.read(file)) == list(records.read(game_paths(home_folder())[0]))
    assert len(records.to_transitions(file, "you").actions) >= 2 * 7


async def test_the_full_screen_game_records_a_hand_as_soon_as_it_ends(file):
    put_in_save(play_on(new_game(), lambda game: len(game.table.plays) >= 24 and game.state(0).your_turn))
    with recording(file) as lobby:
        lobby.store.change_settings(lambda old: old.changed(speed="instant"))
        async with HeartsApp(lobby).run_test() as pilot:
            player = Player(pilot)
            await pilot.pause()
            await player.press("enter")
            await player.reaches("TableScreen")
            assert not file.exists()
            await player.press("f")
            await player.until(lambda: lobby.game.table.hand_over)
            assert plays(file) == finished(lobby.game)


def test_after_an_undo_only_the_hand_as_finally_played_is_recorded(file):
    with recording(file) as lobby:
        lobby.begin(game := new_game())
        play_on(game, lambda game: len(game.table.plays) == 12).undo(0)
        play_on(game, hand_over)
    assert plays(file) == finished(game)
    assert len(plays(file)) == 1


@pytest.mark.parametrize("broken", ["record", "fsync", "save"])
def test_ctrl_c_as_a_hand_ends_neither_loses_it_nor_doubles_it(file, monkeypatch, broken):
    owner, name = {"record": (Recorder, "note"), "fsync": (os, "fsync"), "save": (lobbies, "_write")}[broken]
    real = getattr(owner, name)

    def interrupted(*arguments, **options):
        if game.table.hand_over:
            monkeypatch.setattr(owner, name, real)
            raise KeyboardInterrupt
        return real(*arguments, **options)

    game = put_in_save(new_game(LONG))
    monkeypatch.setattr(owner, name, interrupted)
    with pytest.raises(KeyboardInterrupt), recording(file) as lobby:  # noqa: PT012
        game = resumed(lobby)
        play_on(game)
    assert plays(file) == finished(game)
    with recording(file) as lobby:
        game = play_on(resumed(lobby))
    assert plays(file) == finished(game)


@pytest.mark.parametrize("shared", [True, False])
def test_tables_that_play_alike_at_once_each_get_their_hands_into_one_file(file, shared):
    recorder = Recorder(file) if shared else None

    def play(_):
        with recording(file, recorder) as lobby:
            lobby.begin(game := new_game())
            return finished(play_on(game))

    with ThreadPoolExecutor(3) as threads:
        played = [hand for game in threads.map(play, range(3)) for hand in game]
    assert sorted(plays(file)) == sorted(played)


def test_a_full_disk_is_told_once_and_the_hands_wait_even_for_the_next_game(file, monkeypatch):
    def full(descriptor):
        if file.exists() and os.path.samestat(os.fstat(descriptor), file.stat()):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with recording(file) as lobby:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            lobby.begin(game := new_game())
            play_on(game)
            [notice] = lobby.store.take_notices()
            assert ("No space" in notice, file.read_bytes()) == (True, b"")
            with pytest.raises(FileError, match=f"games/{game.id}.json"):
                lobby.recorder.finish()
        lobby.begin(new_game())
        assert plays(file) == finished(game)


@pytest.mark.parametrize(("cut", "kept"), [(1, 5), (30, 4)])
def test_a_last_line_without_its_end_or_cut_short_hides_no_new_hand(file, cut, kept):
    file.write_bytes((SAMPLES / "records-v1.jsonl").read_bytes()[:-cut])
    with recording(file) as lobby:
        lobby.begin(game := new_game())
        play_on(game, hand_over)
    assert plays(file) == plays(SAMPLES / "records-v1.jsonl")[:kept] + finished(game)


def test_a_file_that_holds_something_else_is_refused_before_the_game(hearts, file, tmp_path):
    for name in ("hands-v1.pbn", "game-save-v3.json", "rules-v1.toml", "policy-v1.onnx"):
        shutil.copy(SAMPLES / name, file)
        assert "cannot add hands" in hearts("play", "--record", file, status=1)
        assert file.read_bytes() == (SAMPLES / name).read_bytes()
    file.write_text((SAMPLES / "records-v1.jsonl").read_text(), encoding="utf-16")
    assert "not UTF-8" in hearts("play", "--record", file, status=1)
    assert "it is a folder" in hearts("play", "--record", tmp_path, status=1)
    assert "takes no --record" in hearts("play", "--record", file, "--code", "x", status=1)
    assert not game_paths(home_folder())
