"""`hearts review`."""

import dataclasses
import os
from typing import Annotated

import typer

from hearts_cli.commands.options import RULES_HELP
from hearts_cli.commands.play import PlainOption, show_hands

_FILE_HELP = (
    "A saved game, a record file, OpenSpiel's trajectories, PBN deals, or a shared hand's code; "
    "by default your latest game."
)
_RULES_HELP = f"The rules of trajectories or deals that name none. {RULES_HELP}"


def review(
    file: Annotated[str | None, typer.Argument(metavar="FILE_OR_CODE", help=_FILE_HELP)] = None,
    hand: Annotated[int | None, typer.Option(metavar="N", help="The hand to open, counted from 1.")] = None,
    seat: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=3, help="The seat to judge in a file.")
    ] = None,
    rules: Annotated[str | None, typer.Option(metavar="PRESET_OR_TOML", help=_RULES_HELP)] = None,
    replay: Annotated[bool, typer.Option("--replay", help="Play the hand again, with undo.")] = False,
    plain: PlainOption = False,
) -> None:
    """Step through past hands with every card shown, and see your costliest decisions."""
    from hearts_env import HeartsError, Rules
    from hearts_env.checks import whole_number
    from hearts_env.files import user_path
    from hearts_env.home import home_folder
    from hearts_game.positions.codes import is_code
    from hearts_game.table.history import History, latest_history, read_history

    if file is not None and not (is_code(file) and not os.path.lexists(file)):
        history = read_history(user_path(file), seat, None if rules is None else Rules.of(rules))
    elif seat or rules is not None:
        raise HeartsError(f"{'--seat' if seat else '--rules'} is for record files; name one")
    else:
        history = latest_history(home_folder()) if file is None else History.shared(file)
    if hand is not None:
        history = dataclasses.replace(history, start=whole_number("--hand", hand, 1, len(history.hands)) - 1)
    show_hands(history.turned(), replay=replay or not history.tables[history.start].hand_over, plain=plain)
