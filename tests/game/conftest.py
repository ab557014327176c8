import pytest


@pytest.fixture(autouse=True)
def quick_and_colourful(monkeypatch):
    monkeypatch.setattr("hearts_cli.coach.search.SAMPLES", 8)
    monkeypatch.setattr("textual._wait.SLEEP_GRANULARITY", 0.001)  # the pilot's nap after each key
    monkeypatch.delenv("NO_COLOR", raising=False)
