"""The help screens, as a terminal of 80 columns shows them."""

import re

import pytest
import typer

from hearts_cli.main import app

COMMANDS = typer.main.get_command(app).commands


@pytest.fixture
def screen(hearts, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")

    def show(*command):
        status, text, errors = hearts(*command, "--help")
        assert (status, errors) == (0, "")
        assert max(map(len, text.splitlines())) <= 80
        assert not re.search(r"<\w|[{}\\]|\[\[|\b(TEXT|INTEGER|FLOAT|PATH|None)\b", text)
        return text

    return show


def test_the_commands_are_listed_in_groups(screen):
    sections = re.findall(r"^(\w+):\n((?:  .*\n)+)", screen(), re.MULTILINE)
    groups = {title: re.findall(r"^  (\w\S*)", rows, re.MULTILINE) for title, rows in sections}
    assert list(groups) == ["Options", "Play", "Train", "Measure", "Files"]
    assert [names[0] for names in groups.values() if names] == ["play", "train", "eval", "export"]
    assert {name for names in groups.values() for name in names} == COMMANDS.keys() - {"analyze"}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_argument_and_option_is_followed_by_its_explanation(name, screen):
    words = "".join(screen(name).split())  # wherever the lines break
    for parameter in COMMANDS[name].params:
        option = (
            "/".join([parameter.opts[0], *parameter.secondary_opts])
            if parameter.param_type_name == "option"
            else ""
        )
        assert parameter.help
        assert "".join(f"{option} {parameter.metavar or ''} {parameter.help}".split()) in words


@pytest.mark.parametrize(
    "usage",
    ["stats [OPTIONS]", "eval [OPTIONS] A B", "sweep [OPTIONS] CONFIG...", "review [OPTIONS] [FILE_OR_CODE]"],
)
def test_the_usage_line_shows_what_may_be_repeated_or_left_out(usage, screen):
    assert screen(usage.split()[0]).splitlines()[0] == f"Usage: hearts {usage}"
