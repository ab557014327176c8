"""`hearts game-value`."""

from pathlib import Path
from typing import Annotated

import typer

from hearts_cli.commands.waiting import waiting
from hearts_cli.console import say
from hearts_cli.extras import require_train_extra


def game_value(
    out: Annotated[Path, typer.Argument(metavar="FILE.json", help="The file to write the weights to.")],
    policy: Annotated[str, typer.Option(metavar="BOT", help="The policy that plays every seat.")] = "hard-v1",
    games: Annotated[
        int, typer.Option(metavar="N", min=2, max=1_000_000, help="How many games to learn from.")
    ] = 16_000,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="Fixes the games and the fit.")] = 1,
) -> None:
    """Fit the model of what a game's totals are worth.

    It learns from games of self-play under every rule set.
    """
    require_train_extra("game-value")
    from hearts_env.files import user_path
    from hearts_training.search_models.game_value import make_game_value

    with waiting("Playing the games, and fitting the model"):
        make_game_value(policy, user_path(out), games, seed)
    say(f"Wrote {out}.")
