"""`hearts play`."""

import os
import sys
from typing import Annotated

import typer

from hearts_cli.commands.options import BOT_HELP, RULES_HELP

PlainOption = Annotated[
    bool, typer.Option("--plain", help="Line by line, for pipes and screen readers. No terminal implies it.")
]


def play(
    level: Annotated[str | None, typer.Option(metavar="BOT", help=BOT_HELP)] = None,
    rules: Annotated[str | None, typer.Option(metavar="PRESET_OR_TOML", help=RULES_HELP)] = None,
    seed: Annotated[int | None, typer.Option(help="Fixes the deals of a new game.")] = None,
    plain: PlainOption = False,
) -> None:
    """Play against the bots. The options override your settings, for this run only."""
    from hearts_cli.game.launch_options import LaunchOptions
    from hearts_cli.game.store import SaveStore

    options = LaunchOptions.checked(level, rules, seed)
    with SaveStore() as store:
        if plain or not has_screen():
            from hearts_cli.plain import game

            game.play(store, options)
        else:
            from hearts_cli.tui.launch import run_game

            run_game(store, options)


def has_screen() -> bool:
    streams = (sys.stdin, sys.stdout, sys.stderr)  # Textual draws on stderr
    return all(stream and stream.isatty() for stream in streams) and os.environ.get("TERM") != "dumb"
