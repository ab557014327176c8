import os
import sys

import pytest

os.environ["ORT_DISABLE_TELEMETRY"] = "1"


@pytest.fixture(autouse=True)
def hearts_home(tmp_path, monkeypatch):
    """Keep every test away from the real saves and statistics."""
    home = tmp_path / "hearts-home"
    monkeypatch.setenv("HEARTS_HOME", str(home))
    return home


@pytest.fixture
def hearts(monkeypatch, capsys, tmp_path):
    """Run the command in this process, in an empty folder. Return its status, stdout and stderr."""
    from hearts_cli.main import main

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["hearts", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run
