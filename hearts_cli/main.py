"""The `hearts` command."""

import io
import sys

import typer

from hearts_cli.commands import (
    analyse,
    compare,
    convert,
    evaluate,
    expert,
    exploit,
    export,
    game_value,
    play,
    review,
    stats,
    sweep,
    tournament,
    train,
)
from hearts_cli.console import fail
from hearts_cli.signals import ending_on_signals, unwinding_on_signals

app = typer.Typer(
    help="Train, evaluate and play Hearts bots.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("play")(play.play)
app.command("review")(review.review)
app.command("analyse")(analyse.analyse)
app.command("analyze", hidden=True)(analyse.analyse)
app.command("stats")(stats.stats)
app.command("train")(train.train)
app.command("export")(export.export)
app.command("expert")(expert.expert)
app.command("game-value")(game_value.game_value)
app.command("sweep")(sweep.sweep)
app.command("compare")(compare.compare)
app.command("exploit")(exploit.exploit)
app.command("eval")(evaluate.evaluate)
app.command("tournament")(tournament.tournament)
app.command("convert")(convert.convert)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a suit symbol must not crash an ASCII terminal
    is_game = sys.argv[1:2] in (["play"], ["review"])
    try:
        with ending_on_signals() if is_game else unwinding_on_signals():
            app(prog_name="hearts")
    except (ValueError, OSError) as error:
        from hearts_env import HeartsError  # imported late, since it brings Numba with it

        if not isinstance(error, HeartsError | OSError):
            raise
        fail(str(error))
