import random

import numpy as np
import pytest
import torch

from hearts_agents import evaluate, registry
from hearts_agents.bots.policy import PolicyBot
from hearts_agents.networks.encodings import SUITS_V1
from hearts_agents.search.options import run_of
from hearts_env import Rules, Table
from hearts_env.cards import from_bitboard
from hearts_env.engine import from_row, row_of
from hearts_env.engine import layout as at
from hearts_env.rules import CHOICES, rules_of_row
from hearts_training import Batch, gae
from hearts_training.batch import positions
from hearts_training.config.loading import open_config
from hearts_training.config.schema import MixConfig, NetworkConfig
from hearts_training.distributed.hardware import CPU
from hearts_training.experience.deals import practice_tables, random_positions
from hearts_training.experience.equivalent_cards import keep_one_of_each_run
from hearts_training.experience.opponents import LEARNER
from hearts_training.models import critic_features
from hearts_training.models.policy import StockPolicy
from hearts_training.optimisers.soap import Soap
from hearts_training.runs.learner import Learner
from hearts_training.runs.starting import first_checkpoint
from rigging import random_table
from tiny_runs import iteration_of, tiny_learner, train_tiny

torch.set_num_threads(1)


def one_batch(learner, hands=32):
    ppo = learner.algorithm
    batch = iteration_of(learner, hands).play(ppo.act)
    batch.add(target=batch.value + gae(batch, batch.value, ppo.settings.gae_lambda))
    batch.add(advantage=ppo.advantages(batch), weight=torch.ones(len(batch)))
    return batch


def losses(learner, batch):
    iteration = iteration_of(learner)
    learner.algorithm.loss(batch, learner.policy(batch), iteration)
    return iteration.means()


def test_the_first_minibatch_has_a_ratio_of_one():
    learner = tiny_learner("train.precision=float32", "mix.other_rules=0.5", "mix.endgames=0.5")
    learner.policy.network.score_card.weight.data *= (
        1000  # a near-uniform policy would hide a mix-up of cards
    )
    batch = one_batch(learner)
    assert batch.log_prob.std() > 0.3
    first = losses(learner, batch)
    assert first["losses/approx_kl"] == pytest.approx(0, abs=1e-7)
    assert first["losses/clipfrac"] == 0


def test_a_tiny_run_improves():
    learner = tiny_learner("train.hands=2500", "ppo.minibatches=6", "network.card_width=32")
    bot = PolicyBot(learner.policy, "learner", 0, temperature=1.0)
    before = evaluate(bot, "random", deals=400)
    while learner.share_done < 1:
        learner.iterate()
    after = evaluate(bot, "random", deals=400)
    assert abs(before.margin) < 1
    assert after.margin - after.ci95 > 3


def test_with_lambda_one_a_return_is_the_payoff_still_to_come():
    batch = one_batch(tiny_learner("ppo.gae_lambda=1", "train.merge_equivalent_cards=false"))
    rows, final = positions(batch), {}
    for row, table, card in zip(rows, batch.table.tolist(), batch.action.tolist(), strict=True):
        final[table] = row, card
    for table, (row, card) in final.items():
        last = from_row(Table, row.copy())
        last.play(card)
        while not last.hand_over:
            last.play(last.legal[0])
        final[table] = np.array(last.points)
    for row, table, target, returns in zip(rows, batch.table, batch.target, batch.returns, strict=True):
        to_come = np.roll(final[int(table)] - row[at.POINTS : at.POINTS + 4], -row[at.TURN])
        assert target.numpy() == pytest.approx(to_come.mean() - to_come, abs=1e-4)
        assert returns.item() == pytest.approx(target[0].item(), abs=1e-4)


def test_advantages_by_hand():
    rows = np.zeros((2, at.ROW_SIZE), np.int64)
    rows[:, at.TURN] = [0, 1]
    batch, following = Batch(rows, CPU), torch.tensor([1, -1])
    batch.add(next_at_table=following, table_rewards=torch.tensor([[0.0, 0, 0, 0], [0, 0, 0, 6]]))
    values = torch.tensor([[1.0, 0, 0, 0], [0, 0, 0, 2]])  # seat 0 is worth 1, and then 2
    assert gae(batch, values, 0.5).tolist() == [[(2 - 1) + 0.5 * (6 - 2), 0, 0, 0], [0, 0, 0, 6 - 2]]
    batch.add(next=following, reward=torch.tensor([3.0, 6]))
    discounted = gae(batch, torch.tensor([1.0, 2]), 0.5, discount=0.25)
    assert discounted.tolist() == [3 + 0.25 * 2 - 1 + 0.25 * 0.5 * (6 - 2), 6 - 2]


def test_only_the_learners_own_choices_are_learned_from():
    learner = tiny_learner("opponents.fixed=0.5", "opponents.bots=low", "opponents.pool=0.5")
    seating = learner.self_play.opponents.lineup(32, 0, np.random.default_rng(0)).seating
    assert set(seating.flat) == {LEARNER, 0, 1}
    batch = one_batch(learner)
    assert {len(batch.seat[batch.table == table].unique()) for table in range(32)} == {2}
    assert (batch.mask.sum(1) > 1).all()


def test_the_pool_keeps_past_selves():
    learner = tiny_learner("opponents.pool=0.5", "opponents.pool_size=2", "opponents.pool_every_hands=128")
    seen = []
    for _ in range(3):
        learner.iterate()
        seen.append(learner.policy.network.score_card.weight.detach().clone())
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
            soap.step("weights", rate, 0) if name == "soap" else adam.step()
    assert losses["soap"] < losses["adam"] / 10


def test_a_weighted_sample_has_the_losses_of_the_whole():
    learner = tiny_learner("ppo.sample_share=0.3", "train.precision=float32")
    batch = one_batch(learner)
    whole = losses(learner, batch)
    torch.manual_seed(0)
    samples = [learner.algorithm.sample(batch) for _ in range(60)]
    assert np.mean(list(map(len, samples))) == pytest.approx(0.3 * len(batch), 0.1)
    assert samples[0].advantage.abs().mean() > 1.2 * batch.advantage.abs().mean()
    for name in ("losses/value_loss", "losses/entropy"):
        sampled = np.mean([losses(learner, sample)[name] for sample in samples])
        assert sampled == pytest.approx(whole[name], rel=0.03)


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
        batch = one_batch(tiny_learner(f"train.merge_equivalent_cards={merged}"))
        assert (batch.mask.sum(1) > 1).all()
        return len(batch)

    assert decisions("true") < 0.95 * decisions("false")


def test_a_policy_takes_a_wider_encoding_and_plays_as_before():
    def started_from(level):
        settings = [f"train.start_from={level}", "network.encoding=suits-v2", "train.processes=1"]
        return first_checkpoint(open_config("stock", settings))

    policy = Learner(started_from("hard-v1"), CPU).policy
    rows = np.concatenate(list(random_positions(Rules(), hands=4)))
    assert policy.encoding.name == "suits-v2"
    assert policy.scores(rows) == pytest.approx(registry.model("hard-v1").scores(rows), abs=1e-3)
    assert started_from("easy").config.network.encoding == "suits-v1"


@pytest.mark.parametrize("gated", [False, True])
def test_only_gated_units_still_learn_when_their_sums_are_below_zero(gated):
    torch.manual_seed(0)
    policy = StockPolicy(NetworkConfig(gated=gated), CPU)
    inner = policy.network.blocks[0].inner
    inner.bias.data.fill_(-2)
    policy.logits(Batch(next(random_positions(Rules(), hands=4)), CPU)).sum().backward()
    assert inner.weight.grad.any(dim=1).tolist() == [gated] * inner.out_features


@pytest.mark.parametrize("gated", ["network.gated=false", "network.gated=true"])
def test_a_network_with_more_inputs_scores_and_values_as_before_and_learns_to_use_them(tmp_path, gated):
    narrow = Learner(train_tiny(tmp_path, "network.encoding=suits-v1", gated), CPU)
    settings = [f"train.start_from={tmp_path}", "network.card_identity=true", "ppo.tables=64"]
    wide = Learner(first_checkpoint(open_config("quick", settings)), CPU)
    assert wide.policy.encoding.name == "suits-v2-cards"
    batch = Batch(np.concatenate(list(random_positions(Rules(), hands=2))), CPU)
    torch.testing.assert_close(narrow.algorithm.act(batch), wide.algorithm.act(batch), atol=1e-5, rtol=1e-5)
    wide.iterate()
    assert wide.policy.network.read_card.weight[:, SUITS_V1.widths.card :].any()


def test_acting_gives_what_torch_does_even_after_the_weights_are_changed_behind_its_back():
    learner = tiny_learner("train.precision=float32")
    batch = Batch(np.concatenate(list(random_positions(Rules(), hands=2))), CPU)
    for _ in range(2):
        with torch.no_grad():
            acted = learner.algorithm.act(batch)
        torch.testing.assert_close(acted, learner.algorithm.act(batch), atol=1e-4, rtol=1e-4)
        for weights in learner.algorithm.trained.parameters():
            weights.data = 2 * weights.data
