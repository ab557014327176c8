"""The options that the measuring commands share, and the checks on their output files."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

DealFileOption = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="Play the deals or positions of a file: records, OpenSpiel, PBN or JSON."
    ),
]
NameOption = Annotated[
    list[str] | None,
    typer.Option(
        "--name", metavar="NAME", help="What to call a bot in results. Give it once for each, in order."
    ),
]
DealsOption = Annotated[
    int | None, typer.Option(metavar="N", help="Deals to play in each seating; 1,000 by default.")
]
GamesOption = Annotated[int | None, typer.Option(metavar="N", help="Whole games to play, instead of deals.")]
SeedOption = Annotated[int, typer.Option(metavar="N", help="Fixes the deals and the bots' choices.")]
JobsOption = Annotated[
    int | None, typer.Option(metavar="N", help="The most processes to use; one a core by default.")
]
SchedulerOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Do the work on the Dask cluster that has this scheduler."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
RecordOption = Annotated[Path | None, typer.Option(metavar="FILE.jsonl", help="Write every hand to a file.")]


def output_path(option: str, path: Path | None, *suffixes: str, inputs: Iterable[Path] = ()) -> Path | None:
    """Make sure before a long run that its output can be written and is no input, without touching it."""
    from hearts_env import FileError
    from hearts_env.files import check_output, user_path

    if path is None:
        return None
    path = user_path(path)
    if path.suffix.lower() not in suffixes:  # with the name left out, the option would take a bot's file
        raise FileError(f"{option} takes a file name that ends in {' or '.join(suffixes)}, not {path}")
    check_output(path, inputs)
    return path
