"""`hearts convert`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hearts_cli.commands.options import RULES_HELP
from hearts_cli.console import printable

if TYPE_CHECKING:
    from hearts_env.records.converting import Converted

_FORM_NAMES = {"records": "JSON Lines", "open_spiel": "trajectories", "pbn": "PBN"}
_MOST_RULES = 5  # in the summary
_BY_SUFFIX = {".jsonl": "records", ".json": "records", ".txt": "open_spiel", ".pbn": "pbn"}
_FILE_HELP = "Records, positions, OpenSpiel trajectories, PBN or a saved game; the content tells which."
_TO_HELP = "records, open_spiel or pbn. By default --out's ending decides: .jsonl, .txt or .pbn."
_RULES_HELP = f"The rules of trajectories or deals that name none. {RULES_HELP}"


def convert(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=_FILE_HELP)],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")],
    to: Annotated[str | None, typer.Option(metavar="FORMAT", help=_TO_HELP)] = None,
    rules: Annotated[str | None, typer.Option(metavar="PRESET_OR_TOML", help=_RULES_HELP)] = None,
) -> None:
    """Convert hands between records, OpenSpiel trajectories and PBN."""
    from hearts_env import HeartsError
    from hearts_env.checks import one_of
    from hearts_env.files import user_path
    from hearts_env.records import converting

    if (named := to or _BY_SUFFIX.get(out.suffix.lower())) is None:
        raise HeartsError(f"the name {out} shows no format; add --to records, open_spiel or pbn")
    target = one_of("--to", named.replace("-", "_"), converting.WRITERS)
    converted = converting.convert(user_path(file), user_path(out), target, rules)
    print(printable(_summary(converted, out, target)), file=sys.stderr if _is_stdout(out) else sys.stdout)


def _is_stdout(path: Path) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(1))
    except OSError:
        return False


def _summary(converted: "Converted", out: Path, target: str) -> str:
    from hearts_env.records.open_spiel import DEFAULT_RULES, game_parameters
    from hearts_env.records.reading import counted

    form = "records" if target == "records" and set(converted.written) == {"hand"} else _FORM_NAMES[target]
    lines = [f"Wrote {counted(converted.written)} to {out}, as {form}."]
    if converted.passed_over:
        lines.append(f"Passed over {counted(converted.passed_over)}.")
    for rules in list(converted.rules)[:_MOST_RULES] if target == "open_spiel" else ():
        if changed := game_parameters(rules).items() - game_parameters(DEFAULT_RULES).items():
            game = ",".join(f"{name}={str(value).lower()}" for name, value in sorted(changed))
            lines.append(f"The rules are {rules}. In OpenSpiel that is hearts({game}).")
    return "\n".join(lines)
