"""Records as transitions and as a Minari dataset, against the environment that they stand for."""

import json
import shutil

import minari
import numpy as np
import pytest

from hearts_agents import evaluate
from hearts_agents.gym import minari_dataset
from hearts_agents.gym.single import HeartsGymEnv
from hearts_env import HeartsError, Rules, Table, records

HOUSE = {"jack_of_diamonds": True, "first_lead": "left_of_dealer", "no_trick_bonus": True, "target": 30}


@pytest.fixture
def hands(tmp_path, monkeypatch):
    """Hands of short games, which have totals, and a hand without a pass."""
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "minari"))
    evaluate("heuristic", "random", games=2, rules=HOUSE, record=tmp_path / "all.jsonl")
    every = list(records.read(tmp_path / "all.jsonl"))
    chosen = list({hand.hand_number: hand for hand in every}.values())[:4]
    evaluate("heuristic", "random", deals=4, rules=HOUSE, record=tmp_path / "lone.jsonl")
    chosen.append(list(records.read(tmp_path / "lone.jsonl"))[-1])
    records.write(tmp_path / "hands.jsonl", chosen)
    return chosen


class Recorded:
    """Plays in each other seat as the hand's player did."""

    hand = None

    def act(self, view):
        order = self.hand.actions[:12] if view.passing else self.hand.actions[-52:]
        return next(card for card in order if card in view.hand)


def replayed(env, hand, options, actions):
    """Return the observations, masks, rewards, terminations and truncations that the environment gives."""
    Recorded.hand = hand
    first, _ = env.reset(options=options)
    seen, rewards, terminations, truncations, infos = zip(*map(env.step, actions), strict=True)
    assert not any(info["illegal_action"] for info in infos)
    observations, masks = ([one[key] for one in (first, *seen)] for key in ("observation", "action_mask"))
    return np.array(observations), np.array(masks), np.float32(rewards), terminations, truncations


def test_the_recovered_environment_gives_every_episode_again(hands, hearts, tmp_path):
    status, text, _ = hearts("convert", "hands.jsonl", "--to", "minari", "--out", "new/my data")
    assert (status, f"Wrote {4 * len(hands)} episodes of {len(hands)} hands" in text) == (0, True)
    assert repr(str(tmp_path / "new/my data")) in text
    dataset = minari.load_dataset(str(tmp_path / "new/my data"))
    assert (dataset.spec.dataset_id, dataset.total_episodes) == ("my-data-v0", 4 * len(hands))
    assert dataset.recover_environment().unwrapped._core.tables.rules == Rules.of(HOUSE)
    env = dataset.recover_environment(opponents=Recorded)
    assert (env.observation_space, env.action_space) == (dataset.observation_space, dataset.action_space)
    labels = dataset.storage.get_episode_metadata(range(len(dataset)))
    for episode, label in zip(dataset, labels, strict=True):
        hand, seat = hands[episode.id // 4], episode.id % 4
        assert (label["seat"], label["player"]) == (seat, hand.players[seat])
        stored = [episode.observations[key] for key in ("observation", "action_mask")]
        stored += [episode.rewards, episode.terminations, episode.truncations]
        for ours, envs in zip(stored, replayed(env, hand, label["options"], episode.actions), strict=True):
            assert np.array_equal(ours, envs)
    size = (tmp_path / "new/my data/data/main_data.hdf5").stat().st_size
    assert size < minari_dataset.EPISODE_BYTES * len(dataset)


@pytest.mark.parametrize(("reward", "dense"), [("relative", False), ("relative", True), ("points", True)])
def test_transitions_are_the_environments(hands, reward, dense):
    rows = records.to_transitions(hands, "heuristic", reward=reward, dense=dense)
    env, start = HeartsGymEnv(Recorded, HOUSE, reward=reward, dense=dense), 0
    played = [(hand, seat) for hand in hands for seat in range(4) if hand.players[seat] == "heuristic"]
    for (hand, seat), end in zip(played, np.flatnonzero(rows.terminations) + 1, strict=True):
        options = {key: np.roll(getattr(hand, key), -seat, axis=0) for key in ("hands", "scores")}
        options |= {"dealer": (hand.dealer - seat) % 4, "hand_number": hand.hand_number}
        observations, masks, rewards, terminations, _ = replayed(env, hand, options, rows.actions[start:end])
        envs = observations[:-1], masks[:-1], rows.actions[start:end], rewards, terminations, seat
        for ours, expected in zip(rows[:6], envs, strict=True):
            assert np.all(ours[start:end] == expected)
        start = end
    assert start == len(rows.actions)
    assert rows.rewards.any()


def test_a_deal_has_one_number_in_every_seating_and_every_call(tmp_path):
    evaluate("low", "random", deals=5, record=tmp_path / "hands.jsonl")
    apart = [set(records.to_transitions([hand]).deals) for hand in records.read(tmp_path / "hands.jsonl")]
    assert apart[::2] == apart[1::2]
    assert len(set().union(*apart)) == 5
    assert set().union(*apart) == set(records.to_transitions(tmp_path / "hands.jsonl").deals)
    with pytest.raises(HeartsError, match="no winner"):
        records.to_transitions(tmp_path / "hands.jsonl", reward="win")


def test_one_players_seats_go_into_minaris_own_folder_and_unfinished_hands_stay_out(
    hands, hearts, tmp_path, monkeypatch
):
    monkeypatch.setattr(minari_dataset, "_AT_ONCE", 3)
    with (tmp_path / "hands.jsonl").open("a") as file:
        print(
            json.dumps(hands[0].replay(20).to_dict()),
            json.dumps(Table(seed=1).to_dict()),
            sep="\n",
            file=file,
        )
    out = "minari/hearts/mine-v2"
    _, text, _ = hearts("convert", "hands.jsonl", "--to", "minari", "--out", out, "--player", "random")
    assert "Passed over 1 unfinished hand and 1 deal." in text
    assert list(minari.list_local_datasets()) == ["hearts/mine-v2"]
    dataset, rows = minari.load_dataset("hearts/mine-v2"), records.to_transitions(hands, "random")
    assert np.array_equal(np.concatenate([episode.actions for episode in dataset]), rows.actions)
    labels = dataset.storage.get_episode_metadata(range(len(dataset)))
    assert [label["deal"] for label in labels] == rows.deals[rows.terminations].tolist()


def test_what_makes_no_dataset_is_refused_and_nothing_is_left(hands, hearts, tmp_path, monkeypatch):
    def refusal(file, out, *options):
        before = set(tmp_path.rglob("*"))
        status, _, errors = hearts("convert", file, "--to", "minari", "--out", out, *options)
        assert status
        assert set(tmp_path.rglob("*")) == before
        return errors

    evaluate("low", "low", deals=2, record=tmp_path / "standard.jsonl")
    records.write(tmp_path / "mixed.jsonl", [hands[0], *records.read(tmp_path / "standard.jsonl")])
    (tmp_path / "deal.jsonl").write_text(json.dumps(Table(seed=1).to_dict()))
    assert "line 2: these rules are standard" in refusal("mixed.jsonl", "out")
    assert "no finished hand, only 1 deal" in refusal("deal.jsonl", "out")
    assert "did you mean 'random'" in refusal("hands.jsonl", "out", "--player", "randon")
    assert "names its own rules" in refusal("hands.jsonl", "out", "--rules", "small")
    assert "exists already" in refusal("hands.jsonl", "hands.jsonl")
    assert "exists already" in refusal("hands.jsonl", ".")
    assert "needs a name such as" in refusal("hands.jsonl", "minari/mine")
    assert "is for --to minari" in hearts("convert", "hands.jsonl", "--out", "a.pbn", "--player", "x")[2]

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(minari_dataset, "_labels", interrupt)
    refusal("hands.jsonl", "deep/out")
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=9 * minari_dataset.EPISODE_BYTES)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    assert "only the first 2 hands" in refusal("hands.jsonl", "out")
