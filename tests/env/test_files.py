import errno
from pathlib import Path

import pytest

from hearts_env import FileError
from hearts_env.files import atomic_writer, write_atomically


def test_writing_makes_folders_and_replaces_the_file(tmp_path):
    path = tmp_path / "new" / "file.txt"
    write_atomically(path, b"old")
    write_atomically(path, "Q♠")
    assert path.read_text(encoding="utf-8") == "Q♠"
    assert list(path.parent.iterdir()) == [path]


def test_an_interrupted_write_leaves_the_old_file_alone(tmp_path):
    path = tmp_path / "file.txt"
    path.write_text("old")

    def interrupted():
        with atomic_writer(path) as file:
            file.write(b"half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_path_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(FileError, match=r"cannot write .*folder"):
        write_atomically(tmp_path / "folder", "text")
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]


def test_the_blocks_own_error_is_not_blamed_on_the_output(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"input\.txt"), atomic_writer(tmp_path / "out.txt") as file:
        file.write((tmp_path / "input.txt").read_bytes())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("size", [2000, 200_000], ids=["buffered", "direct"])
def test_a_write_that_fails_names_the_output(tmp_path, size):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(FileError, match=r"cannot write .*out\.txt: File too large"):
            write_atomically(tmp_path / "out.txt", bytes(size))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not list(tmp_path.iterdir())


def test_the_longest_name_can_be_written(tmp_path):
    write_atomically(tmp_path / ("x" * 255), "text")
    assert (tmp_path / ("x" * 255)).read_text() == "text"


def test_a_file_that_windows_holds_open_is_waited_for_briefly(tmp_path, monkeypatch):
    refusals, replace, path = [2], Path.replace, tmp_path / "file.txt"

    def held_open(draft, target):
        if refusals[0]:
            refusals[0] -= 1
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(draft, target)

    monkeypatch.setattr("hearts_env.files._REPLACE_PAUSES", (0, 0))
    monkeypatch.setattr(Path, "replace", held_open)
    write_atomically(path, "first")
    refusals[0] = 3
    with pytest.raises(FileError, match=r"file\.txt: Access is denied"):
        write_atomically(path, "second")
    assert ([*tmp_path.iterdir()], path.read_text()) == ([path], "first")
