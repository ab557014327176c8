"""`hearts export`."""

from pathlib import Path
from typing import Annotated

import typer

from hearts_cli.console import say, shell_quote
from hearts_cli.extras import require_train_extra


def export(
    run_dir: Annotated[Path, typer.Argument(metavar="RUN_DIR", help="The folder of a training run.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE.onnx", help="The file to write; RUN_DIR/policy.onnx by default."),
    ] = None,
    average: Annotated[
        int | None,
        typer.Option(metavar="N", help="Write the mean of the last N snapshots; it helps an unfinished run."),
    ] = None,
) -> None:
    """Write a run's policy as an ONNX file that plays without torch."""
    require_train_extra("export")
    from hearts_env.files import user_path
    from hearts_training.runs.export import export_run

    out = user_path(out or run_dir / "policy.onnx")
    positions = export_run(user_path(run_dir), out, average)
    source = "checkpoint" if average is None else "mean of the snapshots"
    checked = f" It chooses as the {source} does in all {positions:,} test positions." if positions else ""
    say(f"Wrote {out}.{checked}")
    say(f"Measure it:       hearts eval {shell_quote(str(out))} heuristic")
    say(f"Play against it:  hearts play --level {shell_quote(str(out))}")
