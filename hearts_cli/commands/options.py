"""Options that several subcommands share."""

from typing import Annotated

import typer

BOT_HELP = "A level or baseline, a .onnx file, package.module:factory or file.py:factory."
RULES_HELP = "A preset (standard, omnibus, casual, small, open_spiel) or a TOML file."

RulesOption = Annotated[str, typer.Option("--rules", metavar="PRESET_OR_TOML", help=RULES_HELP)]
