import itertools
import re

import numpy as np
import pytest
import torch

import hearts_training
import users_training
from hearts_agents import evaluate, load
from hearts_agents.bots.policy import PolicyBot
from hearts_env import HeartsError, Rules, Table, Tables, Views, records
from hearts_env.engine import from_rows
from hearts_env.engine import layout as at
from hearts_training import Recordings
from hearts_training.batch import positions
from hearts_training.config.loading import open_config
from hearts_training.distributed.hardware import CPU
from hearts_training.experience.deals import random_positions
from hearts_training.experience.opponents import LEARNER
from hearts_training.experience.payoffs import load_payoff
from hearts_training.experience.users_payoff import baseline_hands
from hearts_training.optimisers.adamw import AdamW
from hearts_training.runs.learner import Learner
from hearts_training.runs.starting import first_checkpoint
from tiny_runs import TINY, iteration_of, same_tensors, stored, tiny_learner, tiny_settings, train_tiny

torch.set_num_threads(1)


def trained(*overrides):
    learner = tiny_learner(*overrides)
    statistics = []
    while learner.share_done < 1:
        statistics.append(learner.iterate())
    return learner, statistics


@pytest.fixture(scope="module")
def hands(tmp_path_factory):
    path = tmp_path_factory.mktemp("records") / "hands.jsonl"
    evaluate("low", "random", deals=150, record=path)
    return path


@pytest.mark.parametrize("seats", [1, 2, 3])
def test_an_opponent_takes_as_many_seats_as_it_is_given(seats):
    learner = tiny_learner("opponents.fixed=1", "opponents.bots=low", f"opponents.seats={seats}")
    seating = learner.self_play.opponents.lineup(100, 0, np.random.default_rng(0)).seating
    assert ((seating != LEARNER).sum(axis=1) == seats).all()
    assert (seating == LEARNER).any(axis=0).all()


def test_a_payoff_is_given_the_finished_hands():
    users_training.seen_hands.clear()
    trained("train.payoff=users_training:remembered", "mix.endgames=1", "train.hands=128", "ppo.tables=128")
    hands = users_training.seen_hands[-1]
    plain = hands.shooter == -1
    assert (hands.taken.dtype, hands.taken.shape) == (np.bool_, (128, 4, 52))
    assert (hands.taken.sum(axis=1) == 1).all()
    assert np.array_equal(
        hands.points[plain], (hands.taken[..., 26:39].sum(axis=2) + 13 * hands.taken[..., 49])[plain]
    )
    assert 40 < hands.totals.max(axis=1).min() <= hands.totals.max() < 100
    after = hands.totals + hands.points
    assert hands.winners.any()
    assert (after[hands.winners] == after.min(axis=1)[hands.winners.any(axis=1)]).all()


def test_the_learner_chases_a_payoff_of_the_users():
    learner, _ = trained("train.payoff=users_training:most_tricks", "train.hands=1500", "ppo.minibatches=6")
    tables, rng = Tables(300, seed=0), np.random.default_rng(0)
    bot = PolicyBot(learner.policy, "learner")
    while len(live := tables.unfinished()):
        views = tables.views(live)
        random = (views.masks() + rng.random((len(live), 52))).argmax(axis=1)
        tables.step(np.where(views.seats == 0, bot.act_batch(views), random), live)
    assert np.mean([len(tables.table(index).taken[0]) / 4 for index in range(300)]) > 13 / 4 + 0.7


@pytest.mark.parametrize(("payoff", "plays_on"), [("users_training:most_tricks", True), ("points", False)])
def test_only_a_payoff_of_the_users_leaves_choices_once_the_points_are_taken(payoff, plays_on):
    learner = tiny_learner(f"train.payoff={payoff}")
    seen = positions(iteration_of(learner, 512).play(learner.policy))
    all_taken = (seen[:, at.GONE] ^ seen[:, at.TRICK]) & at.PENALTY_CARDS == at.PENALTY_CARDS
    assert all_taken.any() == plays_on


def test_the_points_payoff_ignores_the_totals():
    rows = baseline_hands(tiny_learner("mix.endgames=1").config)
    points = rows[:, at.POINTS : at.POINTS + 4]
    assert np.allclose(load_payoff("points").final(rows), points.mean(axis=1, keepdims=True) - points)
    assert not np.allclose(load_payoff("blend").final(rows), load_payoff("points").final(rows))


def test_games_go_on_from_their_totals_to_their_end_and_over_a_resume(tmp_path, monkeypatch):
    monkeypatch.setattr("hearts_training.experience.games.GAMES", 64)
    settings, kept = tiny_settings(mix__games=1, train__payoff="game", rules__target=30), []

    def keep(row):
        kept.append(stored(tmp_path / "unbroken").tensors["games/last_hands"].numpy())

    hearts_training.train(
        "quick", tmp_path / "unbroken", overrides=settings | {"train.checkpoint_seconds": 0}, callback=keep
    )
    for last, now in itertools.pairwise(kept):
        before = now[:, at.TOTAL : at.TOTAL + 4] - now[:, at.POINTS : at.POINTS + 4]
        assert np.array_equal(
            before, last[:, at.TOTAL : at.TOTAL + 4] * (last[:, [at.PHASE]] == at.HAND_OVER)
        )
    assert set(kept[2][:, at.PHASE]) == {at.HAND_OVER, at.GAME_OVER}
    assert not np.allclose(load_payoff("game").final(kept[2]), load_payoff("blend").final(kept[2]))

    hearts_training.train("quick", tmp_path / "broken", overrides=settings, callback=lambda row: True)
    hearts_training.train("quick", tmp_path / "broken", resume=True)
    assert same_tensors(stored(tmp_path / "broken"), stored(tmp_path / "unbroken"))


@pytest.mark.parametrize(
    ("payoff", "cause"),
    [
        ("pionts", "did you mean 'points'"),
        ("users_training:absent", "cannot be imported"),
        ("users_training:one_seat", "must return shape (4096, 4), tables by seats, not shape (4096,)"),
        ("users_training:infinite", "NaN or infinite"),
        ("users_training:wins", "nothing to learn. None of them ended a game; mix.games = 1"),
        ("users_training:seat_numbers", "paid the same in each of 4,096 trial hands"),
        ("users_training:misspelt", "no attribute 'pionts' (users_training.py, line"),
    ],
)
def test_a_faulty_payoff_is_refused_before_anything_is_written(payoff, cause, tmp_path):
    with pytest.raises(HeartsError, match=re.escape(cause)):
        train_tiny(tmp_path / "run", f"train.payoff={payoff}")
    assert not (tmp_path / "run").exists()


def test_the_kl_pull_holds_the_policy_near_its_start_and_the_critic_explains_more_and_more():
    loose, held = (
        trained("train.hands=900", "ppo.minibatches=6", f"ppo.kl_weight={weight}")[1] for weight in (1e-9, 30)
    )
    assert 0 < held[-1]["losses/kl_from_start"] < loose[-1]["losses/kl_from_start"] / 10
    assert loose[0]["losses/explained_variance"] < loose[-1]["losses/explained_variance"] < 1


def test_dmc_improves_and_is_as_sharp_in_its_pool_and_under_ppo(tmp_path):
    learner, statistics = trained(
        "train.algorithm=dmc",
        "train.hands=4000",
        "dmc.tables=128",
        "dmc.minibatches=8",
        "network.card_width=32",
    )
    result = evaluate(PolicyBot(learner.policy, "learner"), "random", deals=400)
    assert result.margin - result.ci95 > 3
    assert statistics[0]["charts/epsilon"] > statistics[-1]["charts/epsilon"]

    (tmp_path / "checkpoint.safetensors").write_bytes(learner.checkpoint().to_bytes())
    start = first_checkpoint(open_config("quick", [*TINY, f"train.start_from={tmp_path}"]))
    sampling = PolicyBot(Learner(start, CPU).policy, "learner", 0, temperature=1.0)
    assert evaluate(sampling, "random", deals=400).margin > result.margin / 2
    pooled = tiny_learner("train.algorithm=dmc", "opponents.pool=1").self_play.opponents
    past_self = pooled.lineup(8, 0, np.random.default_rng(0)).entrants[0].prototype
    assert len(set(past_self.act_batch(Views.of([Table(seed=0).view()] * 50)))) == 1


@pytest.mark.parametrize(("teacher", "other"), [("easy", "normal"), ("normal", "easy")])
def test_a_student_comes_to_play_as_its_own_teacher(teacher, other):
    learner, statistics = trained(
        "train.algorithm=distil",
        f"distil.teacher={teacher}",
        "train.hands=1500",
        "distil.minibatches=12",
        "network.card_width=32",
    )
    views = from_rows(Views, np.concatenate(list(random_positions(Rules(), hands=20))))
    cards = PolicyBot(learner.policy, "student").act_batch(views)
    same = {name: np.mean(load(name).act_batch(views) == cards) for name in (teacher, other)}
    assert same[teacher] > same[other] + 0.1
    assert statistics[-1]["losses/kl_from_teacher"] < statistics[0]["losses/kl_from_teacher"] / 3


def test_a_student_that_equals_its_teacher_has_nothing_to_learn():
    settings = [*TINY, "train.algorithm=distil", "train.start_from=easy", "distil.learning_rate=1e-9"]
    equal, unequal = (
        Learner(first_checkpoint(open_config("quick", [*settings, f"distil.teacher={name}"])), CPU).iterate()
        for name in ("easy", "normal")
    )
    assert equal["losses/kl_from_teacher"] == pytest.approx(0, abs=1e-5)
    assert unequal["losses/kl_from_teacher"] > 0.05


@pytest.mark.parametrize(
    ("teacher", "message"),
    [("", "distilling needs a policy"), ("expert", r"distil\.teacher: 'expert' is not a policy")],
)
def test_a_teacher_must_be_a_policy(teacher, message):
    with pytest.raises(HeartsError, match=message):
        tiny_learner("train.algorithm=distil", f"distil.teacher={teacher}")


def test_adamw_steps_as_torchs_own():
    torch.manual_seed(0)
    ours, theirs = (start.clone().requires_grad_() for start in [torch.randn(3, 4)] * 2)
    optimiser, peer = (
        AdamW([("w", ours)], torch.float32),
        torch.optim.AdamW([theirs], 0.1, (0.9, 0.99), weight_decay=0.5),
    )
    for _ in range(5):
        ours.grad = theirs.grad = torch.randn(3, 4)
        optimiser.step("w", 0.1, 0.5)
        peer.step()
    assert torch.allclose(ours, theirs)


def test_demonstrations_are_one_players_real_choices(hands):
    batch = Recordings.split([hands], "low")[0].batch(range(20), CPU)
    seen, cards = batch.observation.numpy(), batch.action.numpy()
    observations, masks, actions = records.to_arrays(itertools.islice(records.read(hands), 20), "low")
    real = masks.sum(axis=1) > 1
    assert sorted(zip(map(bytes, seen), cards, strict=True)) == sorted(
        zip(map(bytes, observations[real]), actions[real], strict=True)
    )


def test_trajectories_are_cloned_under_the_configs_rules(hearts, tmp_path):
    evaluate("low", "random", deals=2, rules="omnibus", record=tmp_path / "hands.jsonl")
    assert hearts("convert", "hands.jsonl", "--to", "open_spiel", "--out", "hands.txt")[0] == 0
    path = tmp_path / "hands.txt"
    path.write_text(re.sub("#.*", "", path.read_text()))
    settings = ["train.algorithm=clone", f"clone.records={path}", "clone.held_out=0", "rules=omnibus"]
    rows = positions(tiny_learner(*settings).algorithm.training.batch([0], CPU))
    assert (rows[:, at.OPTIONS] & at.JACK_COUNTS).all()


def test_no_deal_is_both_trained_on_and_held_out(hands):
    sides = Recordings.split([hands], held_out=0.3)
    training, held_out = (set(positions(side.batch(range(len(side)), CPU))[:, at.SEED]) for side in sides)
    assert training.isdisjoint(held_out)
    assert (len(training) + len(held_out), 30 < len(held_out) < 60) == (150, True)


def test_an_epoch_meets_every_hand_once(hands):
    clone = tiny_learner("train.algorithm=clone", f"clone.records={hands}").algorithm
    size = len(clone.training)
    first, second = (clone.training.shuffled(range(size * epoch, size * (epoch + 1)), 0) for epoch in (0, 1))
    assert sorted(first) == sorted(second) == list(range(size))
    assert first != second


def test_a_clone_imitates_resumes_and_starts_ppo(hands, tmp_path):
    settings = tiny_settings(
        train__hands=960,
        clone__records=[hands],
        clone__player="low",
        clone__tables=32,
        clone__held_out=0.2,
        clone__minibatches=4,
    )
    run = hearts_training.train("clone", tmp_path / "clone", overrides=settings)
    assert run.metrics()[-1]["clone/held_out_accuracy"] > 0.8
    hearts_training.train("clone", tmp_path / "broken", overrides=settings, callback=lambda row: True)
    hearts_training.train("clone", tmp_path / "broken", resume=True)
    assert same_tensors(stored(tmp_path / "broken"), stored(run.path))

    later = train_tiny(
        tmp_path / "ppo", f"train.start_from={run.path}", "network.encoding=suits-v1", "ppo.critic_warmup=1"
    )
    assert all(t.equal(stored(run.path).part("policy/")[name]) for name, t in later.part("policy/").items())


@pytest.mark.parametrize(
    ("override", "cause"),
    [
        ("clone.records=[]", "cloning needs hands"),
        ("clone.records=absent.jsonl", "cannot read"),
        ("clone.player=lo", "did you mean 'low'"),
    ],
)
def test_cloning_says_what_it_lacks(override, cause, hands, tmp_path):
    with pytest.raises(HeartsError, match=cause):
        train_tiny(tmp_path, "train.algorithm=clone", f"clone.records={hands}", override)
