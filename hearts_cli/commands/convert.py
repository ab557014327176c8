"""`hearts convert`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from hearts_cli.commands.options import RULES_HELP
from hearts_cli.console import say

if TYPE_CHECKING:
    from hearts_env.records.converting import Converted
    from hearts_env.records.reading import Format

_FORMATS = ("records", "open_spiel", "pbn")
_BY_SUFFIX = {".jsonl": "records", ".json": "records", ".txt": "open_spiel", ".pbn": "pbn"}
_FILE_HELP = "Records, OpenSpiel trajectories, PBN deals or positions; the content tells which."
_TO_HELP = "records, open_spiel or pbn. By default --out's ending decides: .jsonl, .txt or .pbn."
_RULES_HELP = f"The rules of trajectories or deals, which name none. {RULES_HELP}"


def convert(
    file: Annotated[Path, typer.Argument(metavar="FILE", help=_FILE_HELP)],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")],
    to: Annotated[str | None, typer.Option(metavar="FORMAT", help=_TO_HELP)] = None,
    rules: Annotated[str | None, typer.Option(metavar="PRESET_OR_TOML", help=_RULES_HELP)] = None,
) -> None:
    """Convert hands between records, OpenSpiel's trajectories and PBN deals."""
    from hearts_env import HeartsError
    from hearts_env.checks import one_of
    from hearts_env.files import user_path
    from hearts_env.records import converting

    if (named := to or _BY_SUFFIX.get(out.suffix.lower())) is None:
        raise HeartsError(f"the name {out} shows no format; add --to records, open_spiel or pbn")
    target = cast("Format", one_of("--to", named.replace("-", "_"), _FORMATS))
    say(_summary(converting.convert(user_path(file), user_path(out), target, rules), out, target))


def _summary(converted: "Converted", out: Path, target: "Format") -> str:
    from hearts_env.records.open_spiel import DEFAULT_RULES, game_parameters

    total, played, rules = converted
    noun = ("hand" if played else "position" if target == "records" else "deal") + "s" * (total != 1)
    form = {"records": "records" if played else "JSON Lines", "open_spiel": "trajectories", "pbn": "PBN"}
    summary = f"Wrote {total:,} {noun} to {out}, as {form[target]}{'' if played else ', for --deal-file'}."
    if not played:
        return f"{summary} It holds no {'finished hand' if target == 'records' else 'play'}."
    if target == "open_spiel" and rules != DEFAULT_RULES:
        changed = game_parameters(rules).items() - game_parameters(DEFAULT_RULES).items()
        game = ",".join(f"{name}={str(value).lower()}" for name, value in sorted(changed))
        summary += f"\nA trajectory names no rules. These have: {rules}. In OpenSpiel that is hearts({game})."
    return summary
