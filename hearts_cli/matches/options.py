"""The options of both commands, and the checks on their output files."""

import tempfile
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
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
RecordOption = Annotated[Path | None, typer.Option(metavar="FILE.jsonl", help="Write every hand to a file.")]


def output_path(option: str, path: Path | None, *suffixes: str) -> Path | None:
    """Make sure before a long run that its output can be written, without touching the file."""
    from hearts_env import FileError
    from hearts_env.files import user_path

    if path is None:
        return None
    path = user_path(path)
    if path.suffix.lower() not in suffixes:  # with the name left out, the option would take a bot's file
        raise FileError(f"{option} takes a file name that ends in {' or '.join(suffixes)}, not {path}")
    try:
        if path.exists() and not path.is_file():
            raise FileError(f"cannot write {path}: it is not a file")
        folder = next(folder for folder in path.absolute().parents if folder.exists())
        tempfile.NamedTemporaryFile(dir=folder, prefix=f".{path.name}.", suffix=".part").close()
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}") from None
    return path


def record_path(record: Path | None, deal_file: Path | None) -> Path | None:
    from hearts_env import FileError
    from hearts_env.files import user_path

    record = output_path("--record", record, ".jsonl")
    if record and deal_file and record.resolve() == user_path(deal_file).resolve():
        raise FileError(f"--record would replace the deal file, {record}")
    return record
