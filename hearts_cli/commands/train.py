"""`hearts train`."""

import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from hearts_cli.console import say
from hearts_cli.extras import require_train_extra

_INTERRUPTED = 130


def train(
    config: Annotated[
        str,
        typer.Argument(metavar="CONFIG", help="A TOML file, or one of quick, easy, normal, hard, exploit."),
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The run folder; runs/ and the config's name by default."),
    ] = None,
    overrides: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="SECTION.KEY=VALUE", help="Change a setting; repeatable."),
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the run, under its own config.")
    ] = False,
) -> None:
    """Train a policy by self-play. Ctrl-C saves."""
    require_train_extra("train")
    from hearts_env.files import user_path
    from hearts_training.config.loading import find_config, load_config

    follows = os.environ.get("RANK", "0") != "0" and "TORCHELASTIC_RUN_ID" in os.environ
    path = None if resume or follows else find_config(config)
    if path:
        load_config(path, overrides or ())  # a typo should not wait for torch to load
    out = user_path(out) if out else Path("runs", Path(config.strip()).stem)

    from hearts_cli.training_progress import TrainingProgress, summary
    from hearts_training import runner

    with TrainingProgress() as progress:
        status = runner.train(path, out, overrides or (), progress.show, say)
    if status is None:
        return
    folder = shlex.quote(str(out))
    say(f"{'Finished' if status.progress >= 1 else 'Stopped and saved'}: {summary(status)}")
    if status.progress < 1:
        say(f"Go on with:  hearts train {shlex.quote(config)} --out {folder} --resume")
        raise typer.Exit(_INTERRUPTED)
    say(f"Next:  hearts export {folder}")
