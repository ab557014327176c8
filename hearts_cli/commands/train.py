"""`hearts train`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from hearts_cli.console import say, shell_quote
from hearts_cli.extras import require_train_extra

INTERRUPTED = 130
CONFIG_HELP = (
    "A TOML file, or a shipped config: quick, stock, mlp, transformer, gru, dmc, mmd, nfsp, clone, "
    "distil, easy, normal, hard, exploit."
)
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="SECTION.KEY=VALUE", help="Change a setting; repeatable."),
]


def train(
    config: Annotated[str, typer.Argument(metavar="CONFIG", help=CONFIG_HELP)],
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The run folder; runs/ and the config's name by default."),
    ] = None,
    overrides: SetOption = None,
    resume: Annotated[
        bool,
        typer.Option(
            "--resume", help="Go on with the run under its own config, or start it if there is none."
        ),
    ] = False,
) -> None:
    """Train a policy.

    Ctrl-C saves the run, and --resume goes on with it.
    """
    require_train_extra("train")
    from hearts_env.files import user_path
    from hearts_training.config.loading import open_config
    from hearts_training.runs.folder import RunFolder

    out = user_path(out) if out else Path("runs", Path(config.strip()).stem)
    follows = os.environ.get("RANK", "0") != "0" and "TORCHELASTIC_RUN_ID" in os.environ
    if not (follows or (resume and RunFolder(out).holds_run())):
        open_config(config, overrides or ())  # a typo should not wait for torch to load

    from hearts_cli.training.status_display import StatusDisplay, summary
    from hearts_training import runner

    go_on = f"Go on with:  hearts train {shell_quote(config)} --out {shell_quote(str(out))} --resume"
    try:
        with StatusDisplay() as display:
            status = runner.train(config, out, overrides or (), display.listeners(say), resume=resume)
    except KeyboardInterrupt:
        say(
            f"Stopped at once. The last checkpoint is kept.\n{go_on}"
            if RunFolder(out).holds_run()
            else "Stopped."
        )
        raise typer.Exit(INTERRUPTED) from None
    if status is None:
        return
    say(f"{'Finished' if status.progress >= 1 else 'Stopped and saved'}: {summary(status)}")
    if status.progress < 1:
        say(go_on)
        raise typer.Exit(INTERRUPTED)
    say(f"Measure it:  hearts eval {shell_quote(str(out))} heuristic")
    say(f"Next:  hearts export {shell_quote(str(out))}")
