"""Shows a training run's progress: a bar in a terminal, and a line now and then in a log."""

import datetime
from typing import Self

from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from hearts_cli.console import make_console, printable
from hearts_training.runs.monitor import Status

_LINES_IN_A_LOG = 20


class TrainingProgress:
    def __init__(self) -> None:
        self._console = make_console(stderr=True)
        text = TextColumn("{task.description}", markup=False)
        self._bar = Progress(
            BarColumn(16), TaskProgressColumn(), text, console=self._console, auto_refresh=False
        )
        self._task = self._bar.add_task("", total=1.0)
        self._lines = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar.live.is_started:
            self._bar.stop()

    def show(self, status: Status) -> None:
        left = "starting" if status.seconds_left is None else f"{_clock(status.seconds_left)} left"
        pace = f"{left}, {status.hands:,} hands, {status.hands_per_second:,.0f} a second"
        if self._console.is_terminal:
            self._bar.start()
            text = "\n".join(filter(None, [pace, _margins(status)]))
            self._bar.update(self._task, completed=status.progress, description=text, refresh=True)
        elif int(status.progress * _LINES_IN_A_LOG) > self._lines:
            self._lines = int(status.progress * _LINES_IN_A_LOG)
            line = "; ".join(filter(None, [f"{status.progress:4.0%}  {pace}", _margins(status)]))
            self._console.print(line, soft_wrap=True)


def summary(status: Status) -> str:
    return "; ".join(filter(None, [f"{status.hands:,} hands in {_clock(status.seconds)}", _margins(status)]))


def _margins(status: Status) -> str:
    margins = ", ".join(f"{margin:+.1f} over {printable(bot)}" for bot, margin in status.margins.items())
    return margins and f"margin {margins}"


def _clock(seconds: float) -> str:
    return str(datetime.timedelta(seconds=round(seconds)))
