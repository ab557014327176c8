"""The grammar of Portable Bridge Notation: comments, strings, tag pairs, and the games that they form."""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from hearts_env.errors import FileError
from hearts_env.records.lines import numbered_lines

_TOKEN = re.compile(
    r"""
      (?P<comment> ;.* | \{ [^}]* (?: \} | (?P<unclosed>$) ) )
    | " (?P<string> (?: [^"\\] | \\. )* ) "
    | (?P<cut> ".* )
    | (?P<symbol> \w+ )
    | (?P<open> \[ )
    | (?P<close> \] )
    | (?P<other> \S )
    """,
    re.VERBOSE,
)
_TAG_PAIR = ("open", "symbol", "string", "close")
_BARE_DEAL = re.compile(r'\s*"?((?:[NESW]\s*:|[\w-]*(?:\.[\w-]*){3}\s)[^;{"]*)', re.IGNORECASE)
_OPENING = re.compile(
    r'(?:^|\})[^\S\n]*(?:%\s*PBN|\[\s*[a-z]\w*\s*"|\[\s*(?:board|deal|dealer)\b|"?[NESW]\s*:.*\.)',
    re.IGNORECASE | re.MULTILINE,
)


class Tag(NamedTuple):
    line: int
    value: str


Game = dict[str, Tag]  # by name, in small letters


class _Token(NamedTuple):
    line: int
    kind: str
    text: str


def opens(text: str) -> bool:
    return bool(_OPENING.search(text))


def games(path: Path, names: Collection[str]) -> Iterator[Game]:
    """Yield those tags of each game that have one of the names. The value # repeats the last game's."""
    earlier: Game = {}
    for game in _games(_tags(path, names), names):
        for name, tag in game.items():
            inherited = earlier[name].value if name in earlier else ""
            game[name] = Tag(tag.line, inherited if tag.value == "#" else tag.value.removeprefix("##"))
        earlier |= game
        yield game


def _games(tags: Iterable[tuple[str, Tag]], names: Collection[str]) -> Iterator[Game]:
    """As the standard says, an empty line ends a game, and a tag that comes again in it is ignored.

    But files lose their empty lines, so another deal starts a game. They also gain some, so a lone tag
    between empty lines stays with what follows.
    """
    game: Game = {}
    later: Game = {}  # the tags from the first repeat on: the next game's, if another deal comes
    in_paragraph = 0
    for name, tag in tags:
        if not name:
            if game and ("deal" in game or in_paragraph > 1):
                yield later | game
                game, later = {}, {}
            in_paragraph = 0
            continue
        if name in game and not in_paragraph:
            yield game
            game = {}
        in_paragraph += 1
        if name == "deal" and "deal" not in game:
            game, later = later | game | {name: tag}, {}
        elif name == "deal" and (later or tag.value != game[name].value):
            yield game
            game, later = later | {name: tag}, {}
        elif name in names and name != "deal":
            (later if later or name in game else game).setdefault(name, tag)
    if game:
        yield later | game


def _tags(path: Path, names: Collection[str]) -> Iterator[tuple[str, Tag]]:
    """Yield each tag pair. An empty line has no name, and a bare deal counts as a game of one tag."""
    pair: list[_Token] = []
    for token in _tokens(path):
        if pair and token.kind != _TAG_PAIR[len(pair)]:
            # Other programs leave quotes unescaped in names and titles, which do not matter here.
            if len(pair) > 1 and pair[1].text.lower() in names:
                raise _broken(path, pair)
            pair = []
        if pair or token.kind == "open":
            pair.append(token)
        if len(pair) == len(_TAG_PAIR):
            yield pair[1].text.lower(), Tag(pair[0].line, pair[2].text.strip())
            pair = []
        if token.kind == "deal":
            yield "deal", Tag(token.line, token.text)
        if token.kind in ("deal", "empty"):
            yield "", Tag(token.line, "")
    if pair:
        raise _broken(path, pair)


def _broken(path: Path, pair: list[_Token]) -> FileError:
    start = "".join(token.text for token in pair[:2])[:40]
    return FileError(f'{path}, line {pair[0].line}: a tag reads [Name "value"], and {start} does not')


def _tokens(path: Path) -> Iterator[_Token]:
    """Yield all but the comments."""
    comment_line, tagged = 0, False
    # The standard's encoding is Latin-1, but all that is read here is ASCII.
    for number, line in numbered_lines(path, errors="replace"):
        if comment_line:
            if "}" not in line:
                continue
            comment_line, line = 0, line.partition("}")[2]
        elif line.isspace():
            tagged = False
            yield _Token(number, "empty", "")
        elif line.lstrip().startswith(("%", "#")):
            continue
        elif not tagged and (bare := _BARE_DEAL.match(line)):
            yield _Token(number, "deal", bare[1].strip())
            line = line[bare.end() :].removeprefix('"')
        for match in _TOKEN.finditer(line.strip()):
            kind = str(match.lastgroup)
            tagged |= kind == "open"
            if kind != "comment":
                yield _Token(number, kind, match[kind])
            elif match["unclosed"] is not None:
                comment_line = number
    if comment_line:
        raise FileError(f"{path}, line {comment_line}: the comment that opens here with {{ is never closed")
