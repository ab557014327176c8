import subprocess
import sys
from pathlib import PureWindowsPath

import pytest

from hearts_cli.console import shell_quote


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize("argument", ["runs/a", "my runs/it's", "$HOME;`true`", ""])
def test_a_posix_shell_reads_a_quoted_argument_back(argument):
    assert (
        subprocess.check_output(["sh", "-c", f"printf '[%s]' {shell_quote(argument)}"], text=True)
        == f"[{argument}]"
    )


@pytest.mark.parametrize(
    ("argument", "quoted"),
    [
        (PureWindowsPath("C:/runs/a"), r"C:\runs\a"),
        (r"C:\my runs\it's", '"C:\\my runs\\it\'s"'),
        ("a&b", '"a&b"'),
        ("", '""'),
    ],
)
def test_windows_gets_double_quotes(monkeypatch, argument, quoted):
    monkeypatch.setattr(sys, "platform", "win32")
    assert shell_quote(argument) == quoted
