"""Shows a training run's progress: a bar in a terminal, and a line now and then in a log."""

import datetime
from collections.abc import Callable
from typing import Self

from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from hearts_cli.console import make_console, printable
from hearts_training.runs.status import Listeners, Status

_LINES_IN_A_LOG = 20


class StatusDisplay:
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

    def listeners(self, announce: Callable[[str], None] = lambda message: None) -> Listeners:
        def warn(message: str) -> None:
            self._console.print(f"Warning: {printable(message)}", soft_wrap=True)

        return Listeners(self.show, announce, warn)

    def show(self, status: Status) -> None:
        left = "starting" if status.seconds_left is None else f"{_clock(status.seconds_left)} left"
        pace = f"{left}, {status.hands:,} hands, {status.hands_per_second:,.0f} a second"
        if self._console.is_terminal:
            self._bar.start()
            text = "\n".join(filter(None, [pace, _measured(status)]))
            self._bar.update(self._task, completed=status.progress, description=text, refresh=True)
        elif int(status.progress * _LINES_IN_A_LOG) > self._lines:
            self._lines = int(status.progress * _LINES_IN_A_LOG)
            line = "; ".join(filter(None, [f"{status.progress:4.0%}  {pace}", _measured(status)]))
            self._console.print(line, soft_wrap=True)


def summary(status: Status) -> str:
    return "; ".join(filter(None, [f"{status.hands:,} hands in {_clock(status.seconds)}", _measured(status)]))


def _measured(status: Status) -> str:
    margins, payoffs = _by_bot(status, "margin"), _by_bot(status, "payoff")
    parts = {
        "margin": ", ".join(f"{mean:+.1f} ± {ci95:.1f} over {bot}" for bot, mean, ci95 in margins),
        "payoff": ", ".join(f"{mean:+.3g} ± {ci95:.2g} against {bot}" for bot, mean, ci95 in payoffs[-1:]),
    }
    if (accuracy := status.measured.get("clone/held_out_accuracy")) is not None:
        parts["held-out accuracy"] = f"{accuracy:.1%}"
    return "; ".join(f"{name} {figures}" for name, figures in parts.items() if figures)


def _by_bot(status: Status, kind: str) -> list[tuple[str, float, float]]:
    return [
        (printable(bot), mean, status.measured[f"{kind}_ci95/{bot}"])
        for name, mean in status.measured.items()
        if (bot := name.removeprefix(f"{kind}/")) != name
    ]


def _clock(seconds: float) -> str:
    return str(datetime.timedelta(seconds=round(seconds)))
