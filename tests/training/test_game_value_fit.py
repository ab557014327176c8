import json

import numpy as np
import pytest
import torch

from hearts_agents import load
from hearts_agents.compiler import GAME_VALUE_WEIGHTS
from hearts_agents.value.game_value import game_values
from hearts_env.engine import layout as at
from hearts_training.search_models import game_value


@pytest.fixture(scope="module")
def hands():
    return game_value.play_games(load("heuristic"), 600, np.random.default_rng(0))


def shipped_chances(rows):
    """Return each table's chances, from the leader down."""
    chances, places = np.empty((2, len(rows), 4), np.float32)
    game_values(rows, chances, places)
    return -np.sort(-chances)


def chances_of(model, rows):
    with torch.no_grad():
        return model(*game_value.network_inputs(rows))[0].softmax(1).numpy()


def test_the_kernel_computes_what_was_fitted(hands):
    model, stored = game_value.GameValue(), json.loads(GAME_VALUE_WEIGHTS.read_bytes())
    model.load_state_dict({name: torch.tensor(stored[name]) for name in model.state_dict()})
    assert json.loads(game_value.weights_json(model)).items() <= stored.items()
    rows = hands[hands[:, at.WINNERS] == 0]
    assert chances_of(model, rows) == pytest.approx(shipped_chances(rows), abs=1e-4)


def test_a_short_fit_to_other_games_comes_near_the_shipped_model(hands):
    rows = hands[hands[:, at.WINNERS] == 0]
    fitted, unfitted = (game_value.fit(hands, 0, steps) for steps in (15, 0))
    near, far = (
        np.abs(chances_of(model, rows) - shipped_chances(rows)).mean() for model in (fitted, unfitted)
    )
    assert near < min(0.03, far / 1.5)


def test_the_command_writes_weights_like_the_shipped_ones(hearts, tmp_path, monkeypatch):
    monkeypatch.setattr(game_value, "_SWEEPS", 1)
    assert hearts("game-value", "v.json", "--policy", "easy", "--games", 4)[0] == 0
    made = json.loads((tmp_path / "v.json").read_text())
    assert made.keys() == json.loads(GAME_VALUE_WEIGHTS.read_text()).keys()
