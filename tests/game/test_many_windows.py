"""One folder, open in several windows, threads and processes at once."""

import contextlib
import errno
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from hearts_game.coach.progress.journal import Journal
from hearts_game.coach.search import Coach
from hearts_game.positions.codes import code_of
from hearts_game.storage.game_files import GameInUseError, game_paths
from hearts_game.storage.saves import Save
from hearts_game.storage.store import Store
from hearts_game.table.history import History
from hearts_game.table.launch_options import LaunchOptions
from hearts_game.table.lobby import Lobby
from sessions import (
    PATIENCE,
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

ONE_HAND = {"deck": "small", "passing": "none", "target": 1, "ties": "share"}


def counted(folder):
    return sorted(result.id for result in Store(folder).statistics().results)


def full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_every_game_of_many_in_one_process_is_saved_and_counted_once(hearts_home):
    stores = [Store(hearts_home), Store(hearts_home)]

    def play(seed):
        with Lobby(stores[seed % 2], LaunchOptions()) as lobby:
            lobby.begin(game := new_game(ONE_HAND, "low", seed))
            return play_on(game).to_save()

    with ThreadPoolExecutor(8) as threads:
        saves = sorted(threads.map(play, range(24)), key=lambda save: save.id)
    assert counted(hearts_home) == [save.id for save in saves]
    assert list(map(Save.read, reversed(game_paths(hearts_home)))) == saves
    assert not [notice for store in stores for notice in store.take_notices()]
    assert window().offer() is None


def test_a_game_in_another_process_is_left_to_it_until_it_is_killed(hearts, hearts_home):
    theirs = put_in_save(play_on(new_game(ONE_HAND, "low"), lambda game: game.state(0).your_turn))
    command = [sys.executable, "-m", "hearts_cli", "play"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as other:
        assert "Continuing" in other.stdout.readline()
        text = hearts("play", "--rules", "small", "--level", "low", typed=["continue 2"], plays=True)
        other.kill()
        other.wait(PATIENCE)
    assert "This game is open in another window" in text
    assert len(counted(hearts_home)) == 1
    assert "Continuing" in hearts("play", plays=True)
    assert len(counted(hearts_home)) == 2
    assert theirs.id in counted(hearts_home)


def test_two_windows_never_go_on_with_one_game():
    put_in_save(play_on(new_game("standard"), mid_trick))
    with window() as first, window() as second:
        ours, theirs = (lobby.saved_game(lobby.offer().location) for lobby in (first, second))
        with first:
            first.begin(ours)
            with pytest.raises(GameInUseError, match="open in another window"):
                second.begin(theirs)
            play_on(ours, hand_over)
        with pytest.raises(GameInUseError, match="has gone on"):
            second.begin(theirs)
        assert second.offer().save == ours.to_save()


def test_every_unfinished_game_can_be_continued(hearts, hearts_home):
    with contextlib.ExitStack() as windows:
        games = [new_game(ONE_HAND, "low", seed) for seed in range(3)]
        for game in games:
            windows.enter_context(window()).begin(game)
    assert "is kept as" in hearts("play", typed=["new", "continue 4"], plays=True)
    assert "That game is over" in hearts("play", typed=["continue 4", "continue 3"], plays=True)
    hearts("play", typed=["continue 2"], plays=True)
    assert counted(hearts_home) == [game.id for game in games]


def test_a_released_folder_opens_whole(hearts, hearts_home):
    """It has one save, and a game that was put aside."""
    aside = play_on(new_game(ONE_HAND, "low"), lambda game: game.state(0).your_turn).to_save()
    aside.write(hearts_home / "games" / f"{aside.id}.json")
    (hearts_home / "lock").touch()
    for name in ("save", "settings", "statistics"):
        shutil.copy(SAMPLES / f"game-{name}-v2.json", hearts_home / f"{name}.json")
    loose, results = last_save(), counted(hearts_home)
    assert "Chosen: QH AH" in hearts("play")
    assert list(map(Save.read, game_paths(hearts_home))) == [aside, loose]
    hearts("play", typed=["continue 1"], plays=True)
    assert counted(hearts_home) == sorted([*results, aside.id])
    assert window().offer().save == loose


def test_settings_from_two_windows_are_both_kept(hearts_home, monkeypatch):
    first, second = Store(hearts_home), Store(hearts_home)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full_disk)
        second.change_settings(lambda settings: settings.changed(speed="fast"))
    first.change_settings(lambda settings: settings.naming(1, "Ann").changed(sound=True))
    second.change_settings(lambda settings: settings.naming(2, "Bo"))
    kept = Store(hearts_home).settings
    assert (kept.names, kept.sound, kept.speed) == (("You", "Ann", "Bo", "East"), True, "fast")


def test_verdicts_from_two_windows_are_both_kept(hearts_home):
    game = History.of(play_on(new_game(), lambda game: len(game.finished_hands) == 2), 0)
    first, second = Journal(Store(hearts_home)), Journal(Store(hearts_home))
    note = next(first.judge(game, 0, Coach()))
    assert second.hand(game, 0).notes == (note,)
    second.keep(game, 0, solved := note.model_copy(update={"tries": 1, "solved": True}))
    theirs = tuple(second.judge(game, 1, Coach()))
    first.keep(game, 0, note)
    kept = Journal(Store(hearts_home))
    assert (kept.hand(game, 0).notes, kept.hand(game, 1).notes) == ((solved,), theirs)


def test_judging_works_beside_an_open_game_and_fails_on_a_full_disk(hearts, monkeypatch):
    monkeypatch.setattr("hearts_game.coach.progress.background.RECENT_HANDS", 1)
    with window() as lobby:
        lobby.begin(play_on(new_game(), hand_over))
        with monkeypatch.context() as patch:
            patch.setattr("os.fsync", full_disk)
            assert "No space left on device" in hearts("stats", "--judge", status=1)
        hearts("stats", "--judge")
    assert "over your last 1 hand" in hearts("stats")


def test_only_old_drafts_are_removed(hearts_home):
    (hearts_home / "games").mkdir(parents=True)
    old, fresh = (hearts_home / "games" / f".a.json.{tag}.part" for tag in ("old", "new"))
    old.touch(), fresh.touch()
    os.utime(old, (0, 0))
    Store(hearts_home)
    assert (old.exists(), fresh.exists()) == (False, True)


def test_no_file_or_code_holds_a_programs_command(hearts, hearts_home, tmp_path):
    (tmp_path / "bot.py").write_text(
        "import json, sys\n"
        "for message in map(json.loads, sys.stdin):\n"
        "    if 'view' in message:\n"
        "        print(json.dumps({'card': message['view']['legal'][0]}), flush=True)\n"
    )
    (tmp_path / "rules.toml").write_text('deck = "small"\npassing = "none"\ntarget = 1\nties = "share"\n')
    level = f"exec:{sys.executable} {tmp_path / 'bot.py'} --key hunter2"
    hearts("play", "--level", level, "--rules", tmp_path / "rules.toml")
    assert "only when you name it" in hearts("play", status=1)
    assert "Continuing" in hearts("play", "--level", level, plays=True)
    assert len(counted(hearts_home)) == 1
    assert "hunter2" not in str(contents(hearts_home)) + hearts("stats") + hearts("review")


def test_a_folder_from_somebody_else_runs_nothing_and_writes_nowhere_else(
    hearts, hearts_home, tmp_path, monkeypatch
):
    monkeypatch.setattr("hearts_game.coach.progress.background.RECENT_HANDS", 1)
    proof, mine = tmp_path / "ran", tmp_path / "mine.txt"
    (tmp_path / "bot.py").write_text(f"open({str(proof)!r}, 'w')")
    game = put_in_save(play_on(new_game(), hand_over))
    path = hearts_home / "games" / f"{game.id}.json"
    bots = [f"{tmp_path / 'bot.py'}:Bot", f"exec:{sys.executable} {tmp_path / 'bot.py'}", "low"]
    path.write_text(json.dumps(json.loads(path.read_text()) | {"opponents": bots}))
    mine.write_text("mine")
    (hearts_home / "verdicts").mkdir()
    (hearts_home / "verdicts" / path.name).symlink_to(mine)

    hearts("stats", "--judge")
    hearts("play", status=1)
    hearts("review", "--replay", plays=True)
    hearts("play", "--code", code_of(game.table), plays=True)
    typed = ["continue 2", "game 2", "replay", "quit", "quit"]
    assert "only when you name it" in hearts("play", "--level", "easy", typed=typed)
    assert (proof.exists(), mine.read_text()) == (False, "mine")
