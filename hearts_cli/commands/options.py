"""Options that several subcommands share."""

from typing import Annotated

import typer

BOT_HELP = (
    "A level or baseline, a .onnx file, a run folder, expert@POLICY, module:factory, file.py:factory "
    "or exec:COMMAND."
)
RULES_HELP = "A preset (standard, omnibus, casual, small, open_spiel) or a TOML file."

MatchRulesOption = Annotated[
    str | None,
    typer.Option(metavar="PRESET_OR_TOML", help=f"{RULES_HELP} By default standard, or the deal file's."),
]
RulesOption = Annotated[str, typer.Option("--rules", metavar="PRESET_OR_TOML", help=RULES_HELP)]
