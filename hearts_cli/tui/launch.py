"""Runs the full-screen game."""

import os
import sys
from typing import TYPE_CHECKING

from hearts_cli.game.home import Home
from hearts_cli.game.wishes import Wishes
from hearts_cli.tui.app import HeartsApp, ReviewApp

if TYPE_CHECKING:
    from hearts_cli.game.history import History


def run_game(home: Home, wishes: Wishes) -> None:
    _run(HeartsApp(home, wishes))


def run_review(history: "History", *, replay: bool) -> None:
    with Home(read_only=True) as home:
        _run(ReviewApp(home, history, replay=replay))


def _run(app: HeartsApp) -> None:
    app.run()
    if app.is_thinking:
        # Python would wait for the thread, which may be compiling or stuck in a user's bot. All is saved.
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(app.return_code or 0)
    if app.return_code:
        sys.exit(app.return_code)
