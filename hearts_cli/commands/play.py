"""`hearts play`."""

import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from hearts_cli.commands.options import BOT_HELP, RULES_HELP

if TYPE_CHECKING:
    from hearts_game.table.history import History
    from hearts_game.table.launch_options import LaunchOptions

PlainOption = Annotated[
    bool, typer.Option("--plain", help="Line by line, for pipes and screen readers. No terminal implies it.")
]


def play(
    level: Annotated[str | None, typer.Option(metavar="BOT", help=BOT_HELP)] = None,
    rules: Annotated[str | None, typer.Option(metavar="PRESET_OR_TOML", help=RULES_HELP)] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Fixes the deals of a new game.")] = None,
    code: Annotated[
        str | None, typer.Option(metavar="CODE", help="Play the one hand in a shared code.")
    ] = None,
    plain: PlainOption = False,
) -> None:
    """Play against the bots. The options override your settings, for this run only."""
    from hearts_env.home import home_folder
    from hearts_game.storage.store import Store
    from hearts_game.table.launch_options import LaunchOptions
    from hearts_game.table.lobby import Lobby

    options = LaunchOptions.checked(level, rules, seed)
    if code is not None:
        _play_shared(code, options, plain=plain)
        return
    with Lobby(Store(home_folder()), options) as lobby:
        if plain or not has_screen():
            from hearts_game.faces.plain import game

            game.play(lobby)
        else:
            from hearts_game.faces.tui.launch import run_game

            run_game(lobby)


def _play_shared(code: str, options: "LaunchOptions", *, plain: bool) -> None:
    from hearts_env import HeartsError
    from hearts_env.home import home_folder
    from hearts_game.storage.store import Store
    from hearts_game.table.history import History

    if options.rules or options.seed is not None:
        raise HeartsError("a code carries its own rules and deal, so it takes no --rules or --seed")
    settings = Store(home_folder(), read_only=True).settings
    show_hands(History.shared(code, options.opponents(settings)), replay=True, plain=plain)


def show_hands(history: "History", *, replay: bool, plain: bool) -> None:
    """Review past hands in the face that suits the terminal, or play the first again."""
    from hearts_env.home import home_folder
    from hearts_game.storage.store import Store

    store = Store(home_folder(), read_only=True)
    if plain or not has_screen():
        from hearts_game.faces.plain import study

        study.review(store, history, replay_first=replay)
    else:
        from hearts_game.faces.tui.launch import run_review

        run_review(store, history, replay=replay)


def has_screen() -> bool:
    streams = (sys.stdin, sys.stdout, sys.stderr)  # Textual draws on stderr
    return all(stream and stream.isatty() for stream in streams) and os.environ.get("TERM") != "dumb"
