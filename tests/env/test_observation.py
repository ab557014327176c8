import random
import re
from pathlib import Path

import numpy as np
import pytest

import hearts_env
from hearts_env import OBSERVATION_LAYOUT, OBSERVATION_SIZE, Rules, Table
from oracle import Oracle
from plain_observation import OPTION_FLAGS, marks, plain_observation
from rigging import random_rules, rigged_start

MANUAL = Path(__file__).parents[2] / "docs/train/environment.md"
SUITS_BY_SEAT = [range(13 * suit, 13 * suit + 13) for suit in range(4)]

# The layout of hearts-v0. Trained policies depend on it, so a change needs a new version.
OFFSETS = {
    "hand": 0,
    "passed": 52,
    "received": 104,
    "played_by": 156,
    "play_order": 364,
    "trick": 416,
    "suit_led": 468,
    "trick_leader": 472,
    "trick_winner": 476,
    "voids": 480,
    "points": 496,
    "hearts_taken": 500,
    "queen_taken": 504,
    "jack_taken": 508,
    "tricks_taken": 512,
    "totals": 516,
    "dealer": 520,
    "turn": 524,
    "passing": 528,
    "hearts_broken": 529,
    "pass_offset": 530,
    "cycle_place": 534,
    "cycle_length": 538,
    "options": 541,
    "target": 555,
}


def test_the_layout_is_pinned():
    ends = [*list(OFFSETS.values())[1:], 556]
    assert list(OBSERVATION_LAYOUT.items()) == [
        (name, slice(start, end)) for (name, start), end in zip(OFFSETS.items(), ends, strict=True)
    ]
    assert OBSERVATION_SIZE == 556


def test_the_spaces_are_pinned():
    env = hearts_env.env()
    box, mask = (env.observation_space("player_0")[key] for key in ("observation", "action_mask"))
    assert (box.shape, box.dtype, mask.shape, mask.dtype) == ((556,), np.float32, (52,), np.int8)
    assert (env.state_space.shape, env.state_space.dtype) == ((972,), np.float32)
    unusual = {"points": (-36 / 26, 1), "totals": (-100, 100), "target": (0, 10)}
    for name, part in OBSERVATION_LAYOUT.items():
        low, high = np.float32(unusual.get(name, (0, 1)))
        assert (set(box.low[part]), set(box.high[part])) == ({low}, {high}), name


def test_the_manual_lists_the_layout_and_the_option_flags():
    manual = MANUAL.read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \| (\d+) \|", manual, re.MULTILINE)
    assert [(name, slice(int(start), int(start) + int(size))) for name, start, size in rows] == list(
        OBSERVATION_LAYOUT.items()
    )
    flags = re.findall(r"^\| (\d+) \| `(\w+)=(\S+)` \|", manual, re.MULTILINE)
    assert [(int(index), name, value.strip('"')) for index, name, value in flags] == [
        (OFFSETS["options"] + place, name, str(value)) for place, (name, value) in enumerate(OPTION_FLAGS)
    ]


def assert_observes(env, model, seat):
    agent, parts = f"player_{seat}", plain_observation(model, seat)
    seen = env.observe(agent)
    assert list(parts) == list(OBSERVATION_LAYOUT)
    for name, part in OBSERVATION_LAYOUT.items():
        assert seen["observation"][part].tolist() == np.float32(parts[name]).tolist(), name
    assert seen["action_mask"].tolist() == marks(model.legal() if seat == model.turn else [])
    assert env.observation_space(agent).contains(seen)
    for key, array in env.view(agent).observe().items():
        assert array.tobytes() == seen[key].tobytes()


def assert_state(env, model):
    state = env.state()
    assert env.state_space.contains(state)
    assert state[:556].tolist() == env.observe("player_0")["observation"].tolist()
    assert state[556:].tolist() == [mark for cards in model.hands + model.passed for mark in marks(cards)]


def test_each_part_matches_a_plain_computation():
    rng = random.Random(1)
    for _ in range(70):
        rules, number, dealer = random_rules(rng), rng.randrange(12), rng.randrange(4)
        scores = [rng.randrange(-30, 120) for _ in range(4)]
        deal, script = rigged_start(rng, rules, number)
        env, model = hearts_env.env(rules), Oracle(rules, deal, dealer, number, scores)
        env.reset(options={"hands": deal, "hand_number": number, "dealer": dealer, "scores": scores})
        while not model.hand_over:
            assert_observes(env, model, rng.randrange(4))
            if rng.random() < 0.1:
                assert_state(env, model)
            card = script.pop(0) if script else rng.choice(model.legal())
            env.step(card)
            model.play(card)
        for seat in range(4):
            assert_observes(env, model, seat)


@pytest.mark.parametrize(("moon", "lowest", "highest"), [("subtract", -36, 0), ("add", -10, 26)])
def test_the_extremes_stay_within_the_bounds(moon, lowest, highest):
    rules = Rules(moon=moon, jack_of_diamonds=True, passing="none", target=1000)
    table = Table(rules, 0, hands=SUITS_BY_SEAT, scores=[-10_000, 10_000, 0, 0])
    while not table.hand_over:
        table.play(table.legal[0])
    seen = table.view(0).observe()
    assert (min(table.points), max(table.points)) == (lowest, highest)
    assert seen["observation"][OBSERVATION_LAYOUT["totals"]][:2].tolist() == [-100, 100]
    assert hearts_env.env().observation_space("player_0").contains(seen)
