import random

import numpy as np
import pytest
import torch

from hearts_agents import evaluate, registry
from hearts_agents.bots.policy import PolicyBot
from hearts_agents.networks.encodings import SUITS_V1
from hearts_agents.search.options import run_of
from hearts_env import Rules
from hearts_env.cards import from_bitboard
from hearts_env.engine import layout as at
from hearts_env.engine import row_of
from hearts_env.rules import CHOICES, rules_of_row
from hearts_training.config.loading import open_config
from hearts_training.config.schema import MixConfig, NetworkConfig, OpponentsConfig
from hearts_training.distributed.hardware import CPU
from hearts_training.experience.deals import practice_tables, random_positions
from hearts_training.experience.equivalent_cards import keep_one_of_each_run
from hearts_training.experience.gae import gae
from hearts_training.experience.opponents import LEARNER, Opponents
from hearts_training.models import critic_features
from hearts_training.models.actors import StockActor
from hearts_training.optimisers.soap import Soap
from hearts_training.runs.learner import Learner
from hearts_training.runs.starting import first_checkpoint
from rigging import random_table
from tiny_runs import tiny_learner, train_tiny

torch.set_num_threads(1)


def one_batch(learner, opponents=None):
    config, rng, ppo = learner.config, np.random.default_rng(0), learner.algorithm
    rows = practice_tables(config.rules, config.mix, 32, rng)
    lineup = Opponents(opponents or config.opponents, learner.actor).lineup(32, 0, rng)
    return rows, lineup, ppo.experience(ppo.play_out(rows, lineup, ppo.decide, rng))


def test_the_first_minibatch_has_a_ratio_of_one():
    learner = tiny_learner("train.precision=float32", "mix.other_rules=0.5", "mix.endgames=0.5")
    learner.actor.module.score_card.weight.data *= 1000  # a near-uniform policy would hide a mix-up of cards
    *_, experience = one_batch(learner)
    assert experience.log_probs.std() > 0.3
    first = learner.algorithm.losses(experience)
    assert first["approx_kl"].item() == pytest.approx(0, abs=1e-7)
    assert first["clipfrac"] == 0


def test_a_tiny_run_improves():
    learner = tiny_learner("train.hands=2500", "ppo.minibatches=6", "network.card_width=32")
    bot = PolicyBot(learner.actor, "learner", 0, temperature=1.0)
    before = evaluate(bot, "random", deals=400)
    while learner.share_done < 1:
        learner.iterate()
    after = evaluate(bot, "random", deals=400)
    assert abs(before.margin) < 1
    assert after.margin - after.ci95 > 3


def test_with_lambda_one_a_return_is_the_payoff_still_to_come():
    rows, _, experience = one_batch(tiny_learner("ppo.gae_lambda=1"))
    final = {row[at.SEED]: row[at.POINTS : at.POINTS + 4] for row in rows}
    for row, returns in zip(experience.rows, experience.returns, strict=True):
        to_come = np.roll(final[row[at.SEED]] - row[at.POINTS : at.POINTS + 4], -row[at.TURN])
        assert returns == pytest.approx(to_come.mean() - to_come, abs=1e-4)


def test_advantages_by_hand():
    rows = np.zeros((2, at.ROW_SIZE), np.int64)
    rows[:, at.TURN] = [0, 1]
    values = np.array([[1, 0, 0, 0], [0, 0, 0, 2]], np.float32)  # seat 0 is worth 1, and then 2
    advantages = np.empty_like(values)
    gae(rows, np.zeros(2, np.int64), values, 0.5, np.array([[6, 0, 0, 0]], np.float32), advantages)
    assert advantages.tolist() == [[(2 - 1) + 0.5 * (6 - 2), 0, 0, 0], [0, 0, 0, 6 - 2]]


def test_only_the_learners_own_choices_are_learned_from():
    opponents = OpponentsConfig(fixed=0.5, bots=["low"], pool=0.5)
    rows, lineup, experience = one_batch(tiny_learner(), opponents)
    assert ((lineup.seating == LEARNER).sum(axis=1) == 2).all()
    assert set(lineup.seating.flat) == {LEARNER, 0, 1}
    seating = dict(zip(rows[:, at.SEED], lineup.seating, strict=True))
    assert {seating[row[at.SEED]][row[at.TURN]] for row in experience.rows} == {LEARNER}
    assert (np.bitwise_count(experience.rows[:, at.LEGAL]) > 1).all()


def test_the_pool_keeps_past_selves():
    learner = tiny_learner("opponents.pool=0.5", "opponents.pool_size=2", "opponents.pool_every_hands=128")
    seen = []
    for _ in range(3):
        learner.iterate()
        seen.append(learner.actor.module.score_card.weight.detach().clone())
    past = learner.checkpoint().part("pool/")["1.score_card.weight"]
    assert [past.equal(weights) for weights in seen] == [False, True, False]


def test_the_mix_meets_every_option_and_live_late_games():
    rows = practice_tables(Rules(), MixConfig(other_rules=0.5, endgames=0.5), 2000, np.random.default_rng(0))
    met = [rules_of_row(row) for row in rows]
    for name, values in CHOICES.items():
        assert {getattr(rules, name) for rules in met} == set(values)
    assert 0.45 < np.mean([rules == Rules() for rules in met]) < 0.6
    highest = rows[:, at.TOTAL : at.TOTAL + 4].max(axis=1)
    assert 0.45 < (highest > 0).mean() < 0.55
    assert 95 < highest.max() < 100


def test_the_mix_varies_no_rule_that_the_network_cannot_see():
    blind = SUITS_V1._replace(option_bits=SUITS_V1.option_bits & ~(at.JACK_COUNTS | at.NO_MOON))
    rows = practice_tables(Rules(), MixConfig(other_rules=1.0), 500, np.random.default_rng(0), blind)
    met = [rules_of_row(row) for row in rows]
    assert {rules.jack_of_diamonds for rules in met} == {False}
    assert {rules.moon for rules in met} == {"add", "subtract", "conditional"}


def test_the_critics_features_fill_their_array_exactly():
    import numba

    row = practice_tables(Rules(), MixConfig(), 1, np.random.default_rng(0))[0]
    written = numba.njit(lambda row, out: critic_features.write_suit(row, 0, out))(
        row, np.zeros(512, np.int8)
    )
    assert written == critic_features.CRITIC_FEATURES


def test_soap_solves_a_badly_conditioned_problem_that_stalls_adam():
    torch.manual_seed(0)
    inputs = torch.randn(256, 12) * torch.logspace(0, -2.5, 12) @ torch.linalg.qr(torch.randn(12, 12)).Q
    targets = inputs @ torch.randn(12, 4)
    losses = {}
    for name in ("soap", "adam"):
        weights = torch.zeros(12, 4, requires_grad=True)
        soap, adam = Soap([("weights", weights)], torch.float32), torch.optim.Adam([weights])
        for step in range(200):
            weights.grad, adam.param_groups[0]["lr"] = None, (rate := 0.1 * (1 - step / 200))
            losses[name] = (inputs @ weights - targets).square().mean()
            losses[name].backward()
            soap.step({"weights": rate}, 0) if name == "soap" else adam.step()
    assert losses["soap"] < losses["adam"] / 10


def test_a_weighted_sample_has_the_losses_of_the_whole():
    learner = tiny_learner("ppo.sample_share=0.3", "train.precision=float32")
    *_, experience = one_batch(learner)
    ppo, rng = learner.algorithm, np.random.default_rng(0)
    samples = [ppo.sample(experience, rng) for _ in range(60)]
    assert np.mean([len(sample.rows) for sample in samples]) == pytest.approx(0.3 * len(experience.rows), 0.1)
    assert np.abs(samples[0].advantages).mean() > 1.2 * np.abs(experience.advantages).mean()
    for name in ("value_loss", "entropy"):
        sampled = np.mean([ppo.losses(sample)[name].item() for sample in samples])
        assert sampled == pytest.approx(ppo.losses(experience)[name].item(), rel=0.03)


def test_merging_leaves_any_one_card_of_each_run():
    rng, merged = random.Random(0), 0
    for view in (random_table(rng).view() for _ in range(300)):
        rows = np.tile(row_of(view), (200, 1))
        keep_one_of_each_run(rows, 5)
        runs = {card: card if view.passing else run_of(view, card) for card in view.legal}
        kept = [from_bitboard(legal) for legal in rows[:, at.LEGAL].tolist()]
        assert all(len(cards) == len({*map(runs.get, cards)}) == len({*runs.values()}) for cards in kept)
        assert set().union(*kept) == set(view.legal)
        merged += len(kept[0]) < len(view.legal)
    assert merged > 50


def test_merging_spares_the_learner_decisions():
    def decisions(merged):
        *_, experience = one_batch(tiny_learner(f"train.merge_equivalent_cards={merged}"))
        assert (np.bitwise_count(experience.rows[:, at.LEGAL]) > 1).all()
        return len(experience.rows)

    assert decisions("true") < 0.95 * decisions("false")


def test_a_policy_takes_a_wider_encoding_and_plays_as_before():
    def started_from(level):
        settings = [f"train.start_from={level}", "network.encoding=suits-v2", "train.processes=1"]
        return first_checkpoint(open_config("stock", settings))

    actor = Learner(started_from("hard-v1"), CPU).actor
    rows = np.concatenate(list(random_positions(Rules(), hands=4)))
    assert actor.encoding.name == "suits-v2"
    assert actor.scores(rows) == pytest.approx(registry.model("hard-v1").scores(rows), abs=1e-3)
    assert started_from("easy").config.network.encoding == "suits-v1"


@pytest.mark.parametrize("gated", [False, True])
def test_only_gated_units_still_learn_when_their_sums_are_below_zero(gated):
    torch.manual_seed(0)
    actor = StockActor(NetworkConfig(gated=gated), CPU)
    inner = actor.module.blocks[0].inner
    inner.bias.data.fill_(-2)
    actor.forward(next(random_positions(Rules(), hands=4))).sum().backward()
    assert inner.weight.grad.any(dim=1).tolist() == [gated] * inner.out_features


@pytest.mark.parametrize("gated", ["network.gated=false", "network.gated=true"])
def test_a_grown_network_scores_and_values_as_before(tmp_path, gated):
    small = Learner(train_tiny(tmp_path, "network.encoding=suits-v1", gated), CPU)
    sizes = ["network.depth=2", "network.critic_width=8", gated]
    config = open_config("quick", [f"train.start_from={tmp_path}", "train.grow=true", *sizes])
    large = Learner(first_checkpoint(config), CPU)
    assert large.config.network == config.network.model_copy(update={"critic_width": 16})
    rows = np.concatenate(list(random_positions(Rules(), hands=2)))
    for before, after in zip(small.algorithm.forward(rows), large.algorithm.forward(rows), strict=True):
        assert torch.allclose(before, after, atol=1e-5)
    large.iterate()
    assert large.actor.module.score_card.weight[0, 8:].abs().sum() > 0
    assert large.actor.module.blocks[1].outer.weight.abs().sum() > 0
