import json
from pathlib import Path

import pytest

import arena_bots
from hearts_agents import BotError, evaluate, tournament
from hearts_agents.arena import deal_file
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


def test_the_commands_take_pbn_and_trajectories(hearts):
    Path("deals.pbn").write_text(PBN)
    hearts(
        "eval", "low", "random", "--deal-file", "deals.pbn", "--rules", "omnibus", "--record", "hands.jsonl"
    )
    deals = [table.deal for table in records.read_positions("deals.pbn")]
    played = [(hand.hands, str(hand.rules)) for hand in records.read("hands.jsonl")]
    assert played[::2] == played[1::2] == [(deal, "omnibus") for deal in deals]

    Path("deals.txt").write_text("".join(f"{way} {' '.join(map(str, range(52)))}\n" for way in range(3)))
    out = hearts("tournament", "low", "random", "heuristic", "--deal-file", "deals.txt")[1]
    assert "3 deals a pair; rules: open_spiel" in out

    status, _, errors = hearts(
        "eval", "low", "low", "--deal-file", "hands.jsonl", "--record", "./hands.jsonl"
    )
    assert (status, "would replace the deal file" in errors) == (1, True)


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
