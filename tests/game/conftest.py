import io
import sys

import pytest

from hearts_cli.main import main


@pytest.fixture(autouse=True)
def quick_and_colourful(monkeypatch):
    monkeypatch.setattr("hearts_game.coach.search.SAMPLES", 8)
    monkeypatch.setattr("textual._wait.SLEEP_GRANULARITY", 0.001)  # the pilot's nap after each key
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr("hearts_game.coach.progress.background.RECENT_HANDS", 0)  # no judging unasked


class Reader(io.StringIO):
    """Types the given lines and then, if `plays`, answers each question from what was printed."""

    def __init__(self, lines, output, plays):
        super().__init__("".join(f"{line}\n" for line in lines))
        self.output, self.plays = output, plays

    def readline(self, size=-1):
        if (line := super().readline(size)) or not self.plays:
            return line
        *_, held, question = self.output.getvalue()[-500:].splitlines()
        if question.startswith("Pass"):
            return ", ".join(held.split()[2:5]).lower() + "\r\n"
        return question.strip(": ").split()[-1] + "\n"


@pytest.fixture
def hearts(monkeypatch):
    def run(*arguments, typed=(), plays=False, status=0):
        output = io.StringIO()
        with monkeypatch.context() as patch:
            patch.setattr(sys, "argv", ["hearts", *map(str, arguments)])
            patch.setattr(sys, "stdin", Reader(typed, output, plays))
            patch.setattr(sys, "stdout", output)
            patch.setattr(sys, "stderr", output)
            with pytest.raises(SystemExit) as ending:
                main()
        assert ending.value.code == status, output.getvalue()
        return output.getvalue()

    return run
