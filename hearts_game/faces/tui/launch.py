"""Runs the full-screen game."""

import os
import sys

from hearts_game.faces.tui.app import HeartsApp, ReviewApp
from hearts_game.storage.store import Store
from hearts_game.table.history import History
from hearts_game.table.lobby import Lobby


def run_game(lobby: Lobby) -> None:
    _run(HeartsApp(lobby))


def run_review(store: Store, history: History, *, replay: bool) -> None:
    _run(ReviewApp(store, history, replay=replay))


def _run(app: HeartsApp) -> None:
    app.run()
    if app.has_running_jobs or app.judge.running:
        # Python would wait for the thread, which may be compiling or stuck in a user's bot. All is saved.
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(app.return_code or 0)
    if app.return_code:
        sys.exit(app.return_code)
