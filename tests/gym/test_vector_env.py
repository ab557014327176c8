import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics
from scipy.stats import chisquare

from hearts_agents.bots.baselines import LowBot
from hearts_env import OBSERVATION_LAYOUT, HeartsError, IllegalMoveError

SUITS = [list(range(first, first + 13)) for first in (0, 13, 26, 39)]
RIGGED = {"hands": SUITS, "hand_number": 3}  # no pass, and the learner must open with card 0


def make_vec(num_envs=4, **arguments):
    return gymnasium.make_vec("hearts_agents:Hearts-v0", num_envs=num_envs, **arguments)


def step_lowest(envs):
    return envs.step(envs.action_masks().argmax(axis=1))


class Counter:
    """Its choice depends on its seed and on every call since its reset."""

    def reset(self, seed):
        self.calls = seed

    def act(self, view):
        self.calls += 1
        return view.legal[self.calls % len(view.legal)]


@pytest.mark.parametrize(
    "arguments",
    [
        {"opponents": "random"},
        {"opponents": "heuristic", "rules": "omnibus", "reward": "points", "dense": True},
        {"opponents": ["random", Counter, "low"], "rules": "small", "episode": "game", "dense": True},
        {"opponents": "random", "rules": "small", "episode": "game", "reward": "win"},
    ],
)
def test_equals_gymnasiums_own_vectoriser_over_single_envs(arguments):
    native = make_vec(illegal="random", **arguments)
    looped = make_vec(vectorization_mode="sync", **arguments)
    assert native.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    assert (native.observation_space, native.action_space) == (looped.observation_space, looped.action_space)
    assert data_equivalence(native.reset(seed=[7, 8, 9, 10]), looped.reset(seed=7), exact=True)
    rng, episodes = np.random.default_rng(0), 0
    for _ in range(200):
        actions = (rng.random((4, 52)) + 0.1 * native.action_masks()).argmax(axis=1)  # some are illegal
        observations, rewards, terminated, truncated, infos = native.step(actions)
        ours = observations, rewards.astype(np.float64), terminated, truncated, infos
        assert data_equivalence(ours, looped.step(actions), exact=True)
        assert observations in native.observation_space
        assert np.array_equal(native.action_masks(), observations["action_mask"])
        episodes += terminated.sum()
    assert episodes >= 2


@pytest.mark.parametrize("dense", [False, True])
@pytest.mark.parametrize("episode", ["hand", "game"])
def test_gymnasiums_statistics_match_the_scores(episode, dense):
    envs = make_vec(16, opponents="random", rules="omnibus", episode=episode, dense=dense)
    wrapped, episodes = DictInfoToList(RecordEpisodeStatistics(envs)), 0
    wrapped.reset(seed=0)
    while episodes < 32:
        *_, terminated, _, infos = wrapped.step(envs.action_masks().argmax(axis=1))
        for index in np.flatnonzero(terminated):
            own, *others = envs.scores[index]
            assert infos[index]["episode"]["r"] == pytest.approx(np.mean(others) - own, abs=1e-3)
            episodes += 1


def test_resets_by_mask_as_gymnasiums_own_vectoriser_does():
    arguments = {"opponents": ["random", Counter, "low"], "dense": True}
    native = make_vec(autoreset_mode="Disabled", **arguments)
    looped = make_vec(vectorization_mode="sync", vector_kwargs={"autoreset_mode": "Disabled"}, **arguments)
    assert native.metadata["autoreset_mode"] is AutoresetMode.DISABLED
    native.reset(seed=[7, 8, 9, 10])
    looped.reset(seed=7)
    for step in range(60):
        actions = native.action_masks().argmax(axis=1)
        (observations, rewards, terminated, *_), expected = native.step(actions), looped.step(actions)
        assert data_equivalence((observations, rewards.astype(np.float64), terminated), expected[:3])
        mask = terminated | (np.arange(4) == step - 8)  # early on, each table is also reset in mid-hand
        if mask.any():
            ours, theirs = (envs.reset(options={"reset_mask": mask})[0] for envs in (native, looped))
            assert data_equivalence(ours, theirs, exact=True)


def test_without_autoreset_a_finished_table_is_named():
    envs = make_vec(autoreset_mode=AutoresetMode.DISABLED)
    with pytest.raises(HeartsError, match="no episode has begun"):
        envs.reset(options={"reset_mask": np.arange(4) < 2})
    envs.reset(seed=0, options=RIGGED)
    for _ in range(13):
        step_lowest(envs)
    masks = envs.reset(options={"reset_mask": np.arange(4) < 2, **RIGGED})[0]["action_mask"]
    assert masks.sum(axis=1).tolist() == [1, 1, 0, 0]
    with pytest.raises(HeartsError, match="table 2: the episode is over"):
        step_lowest(envs)


def test_an_autoreset_mode_that_is_not_offered_is_refused():
    with pytest.raises(HeartsError, match="'NextStep' or 'Disabled'"):
        make_vec(autoreset_mode="EveryStep")


def test_the_action_for_a_table_being_reset_is_ignored():
    envs = make_vec()
    envs.reset(seed=0, options=RIGGED)
    for _ in range(13):
        observations, rewards, terminated, *_ = step_lowest(envs)
    assert (rewards.tolist(), terminated.all(), observations["action_mask"].any()) == ([26] * 4, True, False)
    observations, rewards, terminated, _, infos = envs.step([-1, 999, 0, 51])
    assert not np.any([rewards, terminated, infos["illegal_action"]])
    hands = observations["observation"][:, OBSERVATION_LAYOUT["hand"]]
    assert hands.sum(axis=1).tolist() == [13] * 4
    assert len(np.unique(hands, axis=0)) == 4


def test_random_opponents_choose_uniformly_and_independently():
    envs = make_vec(3000, opponents="random")
    envs.reset(seed=0, options=RIGGED)
    played = step_lowest(envs)[0]["observation"][:, OBSERVATION_LAYOUT["played_by"]].reshape(-1, 4, 52)
    left_ranks, across_ranks = (played[:, 1:3].argmax(axis=2) % 13).T
    assert chisquare(np.bincount(13 * left_ranks + across_ranks, minlength=169)).pvalue > 0.001


def test_built_in_opponents_act_on_whole_batches():
    sizes = []

    class Measured(LowBot):
        def act_batch(self, views):
            sizes.append(len(views))
            return super().act_batch(views)

    envs = make_vec(100, opponents=Measured())
    envs.reset(seed=0, options=RIGGED)
    step_lowest(envs)
    assert sizes == [100, 100, 100]


def test_a_seed_fixes_later_resets_and_neighbouring_seeds_share_no_table():
    def deals(seed):
        envs = make_vec(50, opponents="random")
        starts = [envs.reset(seed=seed)[0]["observation"], envs.reset()[0]["observation"]]
        return np.concatenate(starts)[:, OBSERVATION_LAYOUT["hand"]]

    assert np.array_equal(deals(1), deals(np.int64(1)))
    assert len(np.unique(np.concatenate([deals(1), deals(2)]), axis=0)) == 200


def test_returned_arrays_are_never_written_again():
    envs = make_vec(dense=True)
    envs.reset(seed=0)
    kept = [step_lowest(envs) for _ in range(20)]
    envs.reset(seed=0)
    assert all(data_equivalence(step, step_lowest(envs), exact=True) for step in kept)


@pytest.mark.parametrize(
    ("illegal", "actions", "error", "message"),
    [
        ("raise", [0, 0, 5, 0], IllegalMoveError, "table 2: .* you must lead 2♣"),
        ("raise", [0, 52, 0, 0], IllegalMoveError, "table 1: action 52 is out of range"),
        ("random", [5, 5, 5, -1], IllegalMoveError, "table 3: action -1 is out of range"),
        ("raise", [0, 0, 0], HeartsError, r"actions must have shape \(4,\)"),
        ("raise", np.zeros((4, 1), int), HeartsError, r"not shape \(4, 1\)"),
        ("raise", np.zeros(4), HeartsError, "not dtype float64"),
        ("raise", np.zeros(4, bool), HeartsError, "not dtype bool"),
        ("raise", None, HeartsError, "actions must have shape"),
    ],
)
def test_bad_actions_are_named_and_change_no_table(illegal, actions, error, message):
    envs, untouched = make_vec(illegal=illegal), make_vec()
    for each in (envs, untouched):
        each.reset(seed=0, options=RIGGED)
    with pytest.raises(error, match=message):
        envs.step(actions)
    assert data_equivalence(step_lowest(envs), step_lowest(untouched), exact=True)


def test_a_refusal_names_the_right_table_and_resets_none_while_others_have_finished():
    envs = make_vec(32)
    envs.reset(seed=0)
    for _ in range(13):
        terminated = step_lowest(envs)[2]
    last_live = np.flatnonzero(~terminated)[-1]
    assert terminated[:last_live].any()
    masks = envs.action_masks()
    actions = masks.argmax(axis=1)
    actions[last_live] = masks[last_live].argmin()
    with pytest.raises(IllegalMoveError, match=f"table {last_live}:"):
        envs.step(actions)
    assert np.array_equal(envs.action_masks(), masks)


def test_replacing_illegal_cards_leaves_the_callers_array_alone():
    envs, actions = make_vec(illegal="random"), np.array([0, 9, 0, 9])
    envs.reset(seed=0, options=RIGGED)
    assert envs.step(actions)[4]["illegal_action"].tolist() == [False, True, False, True]
    assert actions.tolist() == [0, 9, 0, 9]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seed": -1}, "seed must be a whole number"),
        ({"seed": [1, 2]}, "one for each of the 4 tables"),
        ({"seed": [1, 2, 3, [4]]}, "seed must be a whole number"),
        ({"options": {"hands": [SUITS[0]] * 4}}, "duplicate card"),
        ({"options": {"reset_mask": np.ones(3, bool)}}, "reset_mask must be a bool array"),
        ({"options": "hands"}, "options must be a dict"),
    ],
)
def test_a_refused_reset_changes_no_table(arguments, message):
    envs = make_vec()
    masks = envs.reset(seed=0)[0]["action_mask"]
    with pytest.raises(HeartsError, match=message):
        envs.reset(**arguments)
    assert np.array_equal(envs.action_masks(), masks)


@pytest.mark.parametrize("num_envs", [0, 2.5, 1_000_001])
def test_the_number_of_tables_is_checked(num_envs):
    with pytest.raises(HeartsError, match="from 1 to 1,000,000"):
        make_vec(num_envs)


def test_stepping_before_a_reset_is_refused():
    with pytest.raises(HeartsError, match="call reset"):
        make_vec().step([0, 0, 0, 0])


def test_renders_one_frame_a_table():
    envs = make_vec(2, render_mode="ansi")
    single = gymnasium.make("hearts_agents:Hearts-v0", render_mode="ansi")
    envs.reset(seed=[3, 4])
    single.reset(seed=4)
    first, second = envs.render()
    assert first != second == single.render()
