"""What a release has fixed, as literals, so that no change elsewhere can move it."""

import hashlib
import json
import random
import zlib
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec

import hearts_agents
import hearts_env
from hearts_agents.networks.encodings import ENCODINGS
from hearts_env import engine
from rigging import random_table

WEIGHTS = {
    "beliefs-v2": "6ae912fceea353c32b3b0a5bfafa78066172909dd80bff1d445222316be7e826",
    "easy-v1": "c261eb4ead3e9923023fc80bdeb4d726ca7237a003ba261bec49a4a0632a047a",
    "expert-v2": "886c782e0561c3402e0c4ea655785d8b4ca902469b025ad6094724c533edcd1b",
    "game-value-v1": "31e67f1f8d67f47d1c34a9954659e6b5550023c0e67f02fa708a74953dcb8afb",
    "hard-v1": "af8f88185346c326507f72ba84172397bba2c1f7b8abb43780b5b069a70d236d",
    "hard-v2": "751fdd91ed4dc881ce2a01cfd0d93e67f9622eebcce17f0bf4308e27c87fd0e2",
    "normal-v1": "e8a1954d54fc71506218093666623311c79f525bee01285aea090e58bccc2525",
}


def test_every_shipped_file_has_its_released_weights():
    files = Path(hearts_agents.__file__).with_name("weights").iterdir()
    assert {path.stem: hashlib.sha256(path.read_bytes()).hexdigest() for path in files} == WEIGHTS


def test_the_observation_keeps_its_width():
    assert hearts_env.OBSERVATION_SIZE == 556
    assert hearts_env.OBSERVATION_LAYOUT["options"] == slice(541, 555)
    assert hearts_env.Table(seed=0).view().observe()["observation"].shape == (556,)


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_stored_gymnasium_spec_still_makes_the_environment(make):
    stored = json.loads(gymnasium.spec("Hearts-v0").to_json()) | {
        "entry_point": "hearts_agents.gym.single:HeartsGymEnv",
        "vector_entry_point": "hearts_agents.gym.vector:HeartsVectorEnv",
    }
    observation, _ = make(EnvSpec.from_json(json.dumps(stored))).reset(seed=0)
    assert observation["observation"].shape[-1] == 556


@pytest.mark.parametrize(
    ("sample", "order", "points"),
    [
        ("clues-v1", [49, 9, 50, 48, 45, 21, 14, 23, 16, 17], [6.562, 7.75, 8.375]),
        ("clues-v2", [49, 17, 16, 14, 23, 9, 21, 50, 48, 45], [0.438, 4.375, 4.375]),
        ("v2", [49, 16, 17, 14, 9, 23, 21, 48, 50, 45], [0.438, 4.375, 4.375]),
    ],
)
def test_a_stored_experts_folder_gives_the_advice_that_it_always_gave(sample, order, points):
    """The samples' networks are one layer of random weights."""
    table = hearts_env.Table(seed=3)
    while len(table.plays) < 8:
        table.play(table.legal[0])
    bot = hearts_agents.load(Path(__file__).parent / f"samples/expert-folder-{sample}", 0, samples=16)
    options = bot.advise(table.view()).options
    assert [option.cards[0] for option in options] == order
    assert [option.points for option in options[:3]] == pytest.approx(points, abs=1e-3)
    assert bot.act(table.view()) == order[0]


def test_a_later_rules_bit_changes_no_released_input():
    view = hearts_env.Table(seed=0).view()

    def inputs():
        rows = engine.row_of(view)[None]
        encoded = (encoding.encode(rows) for encoding in ENCODINGS.values())
        return [view.observe()["observation"], *(array for arrays in encoded for array in arrays)]

    before = inputs()
    engine.row_of(view)[engine.layout.OPTIONS] |= -1 << 14
    assert all(map(np.array_equal, before, inputs()))


def test_each_encoding_keeps_its_meaning():
    rng = random.Random(0)
    rows = np.array([engine.row_of(random_table(rng).view()) for _ in range(300)])
    assert {name: zlib.crc32(b"".join(encoding.encode(rows))) for name, encoding in ENCODINGS.items()} == {
        "suits-v1": 2175673859,
        "suits-v1-forgetful": 3209717708,
        "suits-v2": 2068901662,
        "suits-v1-cards": 2252556957,
        "suits-v1-forgetful-cards": 2079556717,
        "suits-v2-cards": 991692081,
    }
