"""`hearts review`."""

import dataclasses
from pathlib import Path
from typing import Annotated

import typer

from hearts_cli.commands.play import PlainOption, has_screen

_FILE_HELP = "A saved game, or a record file from `hearts eval --record`; by default your latest game."


def review(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help=_FILE_HELP)] = None,
    hand: Annotated[int | None, typer.Option(help="The hand to open, counted from 1.")] = None,
    seat: Annotated[int, typer.Option(min=0, max=3, help="The seat to judge in a record file.")] = 0,
    replay: Annotated[bool, typer.Option("--replay", help="Play the hand again, with undo.")] = False,
    plain: PlainOption = False,
) -> None:
    """Step through past hands with every card shown, and see your costliest decisions."""
    from hearts_cli.game.history import latest_history, read_history
    from hearts_env import HeartsError
    from hearts_env.checks import whole_number
    from hearts_env.files import user_path

    if file is None and seat:
        raise HeartsError("--seat is for record files; name one")
    history = latest_history() if file is None else read_history(user_path(file), seat)
    if hand is not None:
        history = dataclasses.replace(history, start=whole_number("--hand", hand, 1, len(history.hands)) - 1)
    if has_screen() and not plain:
        from hearts_cli.tui.launch import run_review

        run_review(history, replay=replay)
        return

    from hearts_cli.coach.search import Coach
    from hearts_cli.plain import dialogue, reports

    if replay:
        dialogue.replay(history.replay(history.start))
    else:
        reports.tell_review(history, history.start, Coach())
