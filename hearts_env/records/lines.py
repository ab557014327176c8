"""What the formats share: numbered lines, and faults that name them."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from hearts_env.errors import FileError, HeartsError
from hearts_env.files import open_text

MAX_LINE_LENGTH = 65_536


def numbered_lines(path: Path, errors: str = "strict") -> Iterator[tuple[int, str]]:
    """Stream a file that may be larger than memory."""
    with open_text(path, errors=errors) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_LENGTH + 1), ""), 1):
            if len(line) > MAX_LINE_LENGTH:
                raise FileError(
                    f"{path}, line {number}: a line may have at most {MAX_LINE_LENGTH:,} characters"
                )
            yield number, line.removeprefix("\ufeff")  # joined files have several


@contextlib.contextmanager
def at_line(path: Path, number: int) -> Iterator[None]:
    try:
        yield
    except FileError:
        raise  # it names its own line
    except HeartsError as error:
        raise FileError(f"{path}, line {number}: {error}") from None
