"""The installed command on a pseudo-terminal, killed without warning."""

import contextlib
import os
import re
import select
import subprocess
import sys
import time

import pytest

from hearts_env import card_name
from hearts_game.storage.settings import Settings
from hearts_game.table.game import Game
from sessions import PATIENCE, last_save, new_game, play_on

termios = pytest.importorskip("termios")

RIGHT, ENTER, CTRL_C = "\x1b[C", "\r", "\x03"


class Terminal:
    def __init__(self):
        self.ours, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        command = [sys.executable, "-m", "hearts_cli", "play", "--level", "random", "--seed", "1"]
        environment = os.environ | {
            "TERM": "xterm-256color",
            "PYTHONUTF8": "1",
            "COLUMNS": "80",
            "LINES": "24",
        }
        self.process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
        os.close(theirs)
        self.output = b""

    @property
    def text(self):
        return re.sub(r"\x1b\[[0-9;?<>]*[a-zA-Z]", "", self.output.decode(errors="replace"))

    def type(self, keys, *, until):
        """Send keys, and read on until some text is drawn or a condition holds."""
        self.output, deadline = b"", time.monotonic() + PATIENCE
        os.write(self.ours, keys.encode())
        while not (until() if callable(until) else until in self.text):
            assert time.monotonic() < deadline, self.text
            if select.select([self.ours], [], [], 0.05)[0]:
                with contextlib.suppress(OSError):  # Linux raises once the other end is closed
                    self.output += os.read(self.ours, 65536)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.ours)


def test_a_killed_game_resumes_in_mid_pass_and_in_mid_trick(hearts_home):
    Settings(speed="instant").write(hearts_home / "settings.json")
    expected = new_game("standard", "random", seed=1)

    with contextlib.closing(Terminal()) as terminal:
        terminal.type("", until="no saved game")
        terminal.type(ENTER, until="Choose 3 cards")
        terminal.type(f"{RIGHT} {RIGHT} ", until="Choose 1 more card")
    assert Game(last_save()).state(0).chosen == expected.table.legal[:2]

    play_on(expected, lambda game: game.state(0).your_turn and not game.table.passing)
    assert expected.table.trick
    with contextlib.closing(Terminal()) as terminal:
        terminal.type("", until="Hand 1")
        terminal.type(ENTER, until="Choose 1 more card")
        hands = expected.to_save().hands
        terminal.type(f"{RIGHT * 3} {ENTER}", until=lambda: last_save().hands == hands)

    with contextlib.closing(Terminal()) as terminal:
        terminal.type("", until="Hand 1")
        terminal.type(ENTER, until="Esc Home")
        for card in (*expected.table.hands[0], *(card for _, card in expected.table.trick)):
            assert card_name(card) in terminal.text
        terminal.type(CTRL_C, until=lambda: terminal.process.poll() is not None)
        assert terminal.process.returncode == 0
    resumed = Game(last_save())
    assert play_on(resumed).to_save().hands == play_on(expected).to_save().hands
