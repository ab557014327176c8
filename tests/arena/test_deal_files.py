import json
from pathlib import Path

import numpy as np
import pytest

import arena_bots
from hearts_agents import BotError, evaluate, tournament
from hearts_agents.arena import deal_file
from hearts_agents.arena.results import Estimate
from hearts_env import HeartsError, Table, records

PBN = """[Board "1"]
[Deal "N:AKQ.JT9.876.5432 JT9.876.5432.AKQ 876.5432.AKQ.JT9 5432.AKQ.JT9.876"]

[Board "2"]
[Deal "E:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"]
"""


def position(actions, rules="standard", **options):
    table = Table(rules, actions, **options)
    for _ in range(actions):
        table.play(table.legal[-1])
    return table


@pytest.fixture
def save(tmp_path):
    def write(*tables):
        (tmp_path / "positions.jsonl").write_text(
            "".join(json.dumps(table.to_dict()) + "\n" for table in tables)
        )
        return tmp_path / "positions.jsonl"

    return write


@pytest.mark.parametrize("solo", [False, True])
def test_a_matchs_record_gives_the_match_again(tmp_path, solo):
    bots, options = (arena_bots.Seeded, "random"), {"solo": solo, "seed": 3}
    first = evaluate(*bots, **options, deals=30, rules="small", record=tmp_path / "hands.jsonl")
    assert evaluate(*bots, **options, deal_file=tmp_path / "hands.jsonl") == first
    shorter = evaluate(*bots, **options, deals=8, deal_file=tmp_path / "hands.jsonl")
    assert shorter.per_deal.tolist() == first.per_deal[:8].tolist()
    assert evaluate(*bots, solo=solo, deal_file=tmp_path / "hands.jsonl").margin != first.margin


def test_positions_are_played_on_from_where_they_stand(tmp_path, save):
    starts = [position(actions, scores=[90, 0, 40, 7]) for actions in (0, 4, 12, 31, 63)]
    result = evaluate("random", "low", deal_file=save(*starts), record=tmp_path / "hands.jsonl")
    hands = list(records.read(tmp_path / "hands.jsonl"))
    for start, hand in zip(starts, hands[::2], strict=True):
        assert hand.replay(len(start.actions)).view() == start.view()
    assert result.per_deal[-1] == 0
    assert sum(result.points_per_hand) == pytest.approx(sum(sum(hand.points) for hand in hands) / 20)


def variants(seed):
    """Five positions of one deal: as dealt, at other totals, turned by a seat, and twice in mid-hand."""
    dealt = Table("small", seed)
    tables = [dealt, Table("small", seed, scores=[30, 0, 9, 2])]
    tables.append(Table("small", 0, hands=dealt.deal[1:] + dealt.deal[:1]))
    for actions in (13, 18):
        tables.append(table := dealt.copy())
        for _ in range(actions):
            table.play(table.legal[-1])
    return tables


def test_positions_from_one_deal_are_one_sample(tmp_path, save):
    tables = [table for seed in range(9) for table in variants(seed)[: 1 + seed % 5]]
    path = save(*tables[::2], *tables[1::2])
    result = evaluate(arena_bots.Seeded, "low", deal_file=path, record=tmp_path / "hands.jsonl")
    leads = {}
    for hand in records.read(tmp_path / "hands.jsonl"):
        signs = np.where(np.array(hand.players) == "low", 0.5, -0.5)
        leads.setdefault(frozenset(hand.hands), []).append(signs @ hand.points)
    samples = Estimate.of(np.array([np.mean(each) for each in leads.values()]))
    assert (result.deals, len(result.per_deal), result.hands) == (9, 9, 2 * len(tables))
    assert (result.margin, result.ci95) == pytest.approx((samples.mean, samples.ci95))
    assert result.points_per_hand[1] - result.points_per_hand[0] == pytest.approx(result.margin)
    assert result.ci95_by_pass == {"left": pytest.approx(result.ci95)}
    [best, _] = tournament.play([arena_bots.Seeded, "low"], deal_file=path).ratings
    assert best.ci95 == pytest.approx(result.ci95 / 2)


def test_a_record_of_games_holds_each_deal_at_many_totals(hearts):
    hearts("tournament", "random", "low", "heuristic", "easy", "--games", 12, "--record", "games.jsonl")
    report = json.loads(hearts("eval", "heuristic", "low", "--deal-file", "games.jsonl", "--json")[1])
    assert (report["deals"], report["hands"], round(report["ci95"], 2)) == (79, 2 * 656, 1.02)
    assert "79 deals a pair" in hearts("tournament", "low", "random", "--deal-file", "games.jsonl")[1]


def test_deals_and_precision_count_whole_deals(tmp_path, save):
    path = save(*(table for seed in range(60) for table in variants(seed)))
    bots, record = (arena_bots.Seeded, "low"), tmp_path / "hands.jsonl"
    result = evaluate(*bots, deal_file=path, precision=5, record=record)
    assert (result.deals, result.hands, len(list(records.read(record)))) == (36, 360, 360)
    assert result == evaluate(*bots, deal_file=path, deals=36)


def test_the_commands_take_pbn_and_trajectories(hearts):
    Path("deals.pbn").write_text(PBN)
    hearts(
        "eval", "low", "random", "--deal-file", "deals.pbn", "--rules", "omnibus", "--record", "hands.jsonl"
    )
    deals = [table.deal for table in records.read_positions("deals.pbn")]
    played = [(hand.hands, str(hand.rules)) for hand in records.read("hands.jsonl")]
    assert played[::2] == played[1::2] == [(deal, "omnibus") for deal in deals]

    decks = [np.random.default_rng(way).permutation(52) for way in range(3)]
    Path("deals.txt").write_text("".join(f"{way} {' '.join(map(str, decks[way]))}\n" for way in range(3)))
    out = hearts("tournament", "low", "random", "heuristic", "--deal-file", "deals.txt")[1]
    assert "3 deals a pair; rules: open_spiel" in out

    status, _, errors = hearts(
        "eval", "low", "low", "--deal-file", "hands.jsonl", "--record", "./hands.jsonl"
    )
    assert (status, "would replace the input" in errors) == (1, True)


def test_a_failure_shows_a_deal_that_the_seed_does_not_give(save):
    with pytest.raises(BotError, match=r"Dealt, not by that seed: dealer \d, hands \['"):
        tournament.play([arena_bots.Raises, "low"], deal_file=save(position(0), position(1)))


@pytest.mark.parametrize(
    ("tables", "options", "message"),
    [
        ([(0,), (0,)], {}, "it holds 1, and an interval needs 2"),
        ([(0,), (1,)], {"deals": 3}, "it holds 2, and 3 were asked for"),
        ([(0,), (1,)], {"games": 4}, "does not go with a number of games"),
        ([(0,), (1, "omnibus")], {}, "position 2 has the rules omnibus"),
        ([(0,), (1,), (2,), (3,)], {}, "up to 3 positions"),
    ],
)
def test_a_file_that_makes_no_match_is_refused(save, monkeypatch, tables, options, message):
    monkeypatch.setattr(deal_file, "MAX_POSITIONS", 3)
    with pytest.raises(HeartsError, match=message):
        evaluate("low", "random", deal_file=save(*(position(*each) for each in tables)), **options)
