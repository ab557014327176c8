import os

import pytest

os.environ["ORT_DISABLE_TELEMETRY"] = "1"


@pytest.fixture(autouse=True)
def hearts_home(tmp_path, monkeypatch):
    """Keep every test away from the real saves and statistics."""
    home = tmp_path / "hearts-home"
    monkeypatch.setenv("HEARTS_HOME", str(home))
    return home
