"""A command that is killed leaves no draft, and one that writes to stdout keeps it clean."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and /dev/stdout")

SAMPLE = Path(__file__).parents[1] / "samples" / "records-v1.jsonl"
PROGRAM = """
import os, signal, threading, time
from pathlib import Path
from hearts_game.table import history
from hearts_cli.main import main
from hearts_env import files
from hearts_env.records import converting

def kill(*_):
    assert list(Path().glob(".*.part"))
    os.kill(os.getpid(), {signal})

class KillsWhenDropped:
    __del__ = kill

def in_a_destructor(*_):
    KillsWhenDropped()
    time.sleep(60)

def while_a_thread_writes(*_):
    def write():
        with files.atomic_writer(Path("other")):
            opened.set()
            time.sleep(60)

    opened = threading.Event()
    threading.Thread(target=write, daemon=True).start()
    opened.wait()
    kill()

signal.signal({signal}, signal.{before})
converting.parsed = history.read_history = {when}
main()
"""
CONVERT = ("convert", SAMPLE, "--out", "old.pbn")


def run(folder, *arguments):
    return subprocess.run(
        [sys.executable, *arguments], cwd=folder, capture_output=True, text=True, timeout=300
    )


@pytest.mark.parametrize(
    ("command", "name", "when", "status"),
    [
        (CONVERT, "SIGTERM", "kill", 143),
        (CONVERT, "SIGHUP", "while_a_thread_writes", 129),
        (CONVERT, "SIGTERM", "in_a_destructor", 143),
        (("review", SAMPLE), "SIGTERM", "while_a_thread_writes", -15),
    ],
    ids=["convert", "thread", "destructor", "game"],
)
def test_a_killed_command_leaves_the_old_file_and_no_draft(tmp_path, command, name, when, status):
    (old := tmp_path / "old.pbn").write_text("old")
    program = PROGRAM.format(signal=int(signal.Signals[name]), when=when, before="SIG_DFL")
    done = run(tmp_path, "-c", program, *command)
    assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
    assert ([*tmp_path.iterdir()], old.read_text()) == ([old], "old")


def test_a_hangup_that_nohup_ignores_stays_ignored(tmp_path):
    when = "lambda _, entry, rules: kill() or entry.parse(rules)"
    program = PROGRAM.format(signal=int(signal.SIGHUP), when=when, before="SIG_IGN")
    assert "Wrote 5 hands" in run(tmp_path, "-c", program, *CONVERT).stdout


def test_converting_to_stdout_puts_the_summary_on_stderr(tmp_path):
    (tmp_path / "stdout").symlink_to("/dev/stdout")
    done = run(tmp_path, "-m", "hearts_cli", "convert", SAMPLE, "--to", "records", "--out", "stdout")
    assert (done.stdout, "Wrote 5 hands" in done.stderr) == (SAMPLE.read_text(), True)
