import errno
import os
import stat
import sys
from pathlib import Path

import pytest

from hearts_env import FileError
from hearts_env.files import atomic_writer, check_output, write_atomically

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, FIFOs and modes")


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


@posix
@pytest.mark.parametrize("exists", [True, False])
def test_a_link_is_written_through(tmp_path, exists):
    target, link = tmp_path / "disk" / "file.txt", tmp_path / "link.txt"
    link.symlink_to("disk/file.txt")
    if exists:
        write_atomically(target, "old")
    check_output(link)
    write_atomically(link, "new")
    assert (link.is_symlink(), target.read_text(), [*target.parent.iterdir()]) == (True, "new", [target])


@posix
def test_a_fifo_gets_the_bytes_and_stays_a_fifo(tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    check_output(fifo)  # with no reader yet, opening it would hang
    with os.fdopen(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(fifo, "text")
        assert reader.read() == b"text"
    assert (fifo.is_fifo(), [*tmp_path.iterdir()]) == (True, [fifo])


@posix
def test_a_redirected_descriptor_is_written_where_it_stands(tmp_path):
    with (tmp_path / "log").open("wb", buffering=0) as log:
        (stdout := tmp_path / "stdout").symlink_to(f"/dev/fd/{log.fileno()}")
        log.write(b"one ")
        check_output(stdout)
        write_atomically(stdout, "two ")
        log.write(b"three")
        with pytest.raises(FileError, match="would replace the input"):
            check_output(stdout, [tmp_path / "log"])
    assert (tmp_path / "log").read_text() == "one two three"


@posix
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666], ids=oct)
def test_the_draft_and_the_new_file_have_the_old_files_mode(tmp_path, mode):
    (path := tmp_path / "file.txt").write_text("old")
    path.chmod(mode)
    with atomic_writer(path) as file:
        assert [stat.S_IMODE(one.stat().st_mode) for one in tmp_path.iterdir()] == [mode, mode]
        file.write(b"new")
    assert (stat.S_IMODE(path.stat().st_mode), path.read_text()) == (mode, "new")


@posix
def test_a_new_file_has_the_usual_mode(tmp_path):
    (tmp_path / "usual").touch()
    write_atomically(tmp_path / "new", "text")
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "usual").stat().st_mode


@pytest.mark.parametrize("name", ["old.txt", "new.txt", "new/deep/file.txt", "x" * 255])
def test_checking_a_good_output_changes_nothing(tmp_path, name):
    (old := tmp_path / "old.txt").write_text("old")
    check_output(tmp_path / name, [tmp_path / "missing.txt"])
    assert ([*tmp_path.iterdir()], old.read_text()) == ([old], "old")


@posix
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (".", "it is a folder"),
        ("file/under/out.txt", "Not a directory"),
        ("new/" + "x" * 300, "File name too long"),
        ("loop", "Too many levels of symbolic links"),
    ],
    ids=["folder", "under a file", "long name", "loop"],
)
def test_an_impossible_output_is_refused_beforehand(tmp_path, name, cause):
    (tmp_path / "file").touch()
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(FileError, match=f"cannot write .*: {cause}"):
        check_output(tmp_path / name)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["file", "loop"]


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() == 0, reason="root may write anywhere")
@pytest.mark.parametrize("name", ["old.txt", "new/file.txt"])
def test_an_output_without_permission_is_refused_beforehand(tmp_path, name):
    (tmp_path / "old.txt").touch(0o400)
    tmp_path.chmod(0o500)
    with pytest.raises(FileError, match=r"read-only|Permission denied"):
        check_output(tmp_path / name)


@posix
@pytest.mark.parametrize("name", ["in.txt", "soft", "hard", "here/in.txt", "new/../in.txt"])
def test_an_input_is_refused_as_the_output_however_it_is_spelled(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (source := tmp_path / "in.txt").touch()
    Path("soft").symlink_to(source)
    Path("hard").hardlink_to(source)
    Path("here").symlink_to(".")
    for output, other in ((Path(name), source), (source, Path(name))):
        with pytest.raises(FileError, match="would replace the input"):
            check_output(output, [tmp_path / "other.txt", other])
