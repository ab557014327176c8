import csv
import json
from pathlib import Path

import pytest

import arena_bots
from hearts_agents import evaluate, tournament
from hearts_agents.arena import ledger
from hearts_env import FileError, Table, records

SOURCE = """
import arena_bots

episodes = 0

class Bot(arena_bots.Seeded):
    def reset(self, seed):
        global episodes
        if (episodes := episodes + 1) > {last}:
            episodes = 0
            raise KeyboardInterrupt
        super().reset(seed)
"""


def stopping_after(last):
    """Return a bot during whose later episode Ctrl-C comes. It has four episodes a deal."""
    Path("slow.py").write_text(SOURCE.format(last=last))
    return "slow.py:Bot"


def figures(report):
    return {key: value for key, value in report.items() if key not in ("bots", "sha256", "interrupted")}


def test_eval_gives_the_result_so_far_and_keeps_its_hands_apart(hearts):
    Path("hands.jsonl").write_text("precious")
    arguments = "eval", stopping_after(40), "low", "--jobs", 1, "--record", "hands.jsonl"
    status, out, errors = hearts(*arguments, "--json")
    whole = hearts("eval", "arena_bots:Seeded", "low", "--deals", 8, "--json")[1]
    assert (status, json.loads(out)["interrupted"], json.loads(whole)["interrupted"]) == (130, True, False)
    assert figures(json.loads(out)) == figures(json.loads(whole))
    assert errors == "Stopped. The hands so far are in hands.partial.jsonl.\n"
    assert len(list(records.read("hands.partial.jsonl"))) == 16

    Path("hands.partial.jsonl").write_text("precious")
    out = hearts(*arguments)[1]
    assert out.startswith("Play was stopped early.")
    assert "interrupted after 8 deals (16 hands)" in out
    assert len(list(records.read("hands.partial-2.jsonl"))) == 16
    assert Path("hands.jsonl").read_text() == Path("hands.partial.jsonl").read_text() == "precious"


def test_a_tournament_rates_the_deals_that_every_pair_has_finished(hearts):
    Path("t.csv").write_text("precious")
    outputs = "--record", "t.jsonl", "--csv", "t.csv", "--plot", "t.svg"
    arguments = "tournament", "low", "heuristic", stopping_after(90), "--jobs", 1, "--deals", 3000
    status, out, _ = hearts(*arguments, "--json", *outputs)
    report, whole = json.loads(out), tournament.play(["low", "heuristic", arena_bots.Seeded], deals=8)
    assert (status, report["interrupted"]) == (130, True)
    assert [(each["rating"], each["ci95"]) for each in report["ratings"]] == [
        (each.rating, each.ci95) for each in whole.ratings
    ]
    assert len(list(records.read("t.partial.jsonl"))) == 3 * 16
    rows = list(csv.DictReader(Path("t.partial.csv").read_text().splitlines()))
    assert {(row["deals"], row["interrupted"]) for row in rows} == {("8", "True")}
    assert "interrupted after 8 deals" in Path("t.partial.svg").read_text()
    assert Path("t.csv").read_text() == "precious"
    assert hearts(*arguments)[1].startswith("Play was stopped early.")


@pytest.mark.parametrize(("episodes", "hands"), [(2, 0), (6, 1)])
def test_too_little_for_an_interval_gives_no_result(hearts, episodes, hands):
    arguments = "--games", 20, "--jobs", 1, "--record", "hands.jsonl"
    status, out, errors = hearts("eval", stopping_after(episodes), "low", *arguments)
    assert (status, out, len(list(Path().glob("*hands*")))) == (130, "", hands)
    assert ("Nothing was written" in errors) == (not hands)


def test_a_deal_whose_positions_were_not_all_played_does_not_count(hearts):
    tables = [Table(seed=seed, scores=[total, 0, 0, 0]) for seed in range(5) for total in range(3)]
    Path("deals.jsonl").write_text("".join(json.dumps(table.to_dict()) + "\n" for table in tables))
    results = []
    with pytest.raises(KeyboardInterrupt):  # after 8 positions
        evaluate(stopping_after(40), "low", deal_file="deals.jsonl", record="h.jsonl", on_stop=results.append)
    assert [(result.deals, result.hands, result.interrupted) for result in results] == [(2, 12, True)]
    assert len(list(records.read("h.partial.jsonl"))) == 12


def test_a_script_that_does_not_ask_sees_the_result_in_its_traceback(hearts):
    with pytest.raises(KeyboardInterrupt, match=r"The result so far: .*deals=8, .*margin="):
        evaluate(stopping_after(40), "low")


@pytest.mark.parametrize(("episodes", "deals"), [(40, 8), (1000, 12)])
def test_a_record_that_cannot_be_saved_does_not_cost_the_result(hearts, monkeypatch, episodes, deals):
    def full_disk(path):
        raise FileError(f"cannot write {path}: No space left on device")

    monkeypatch.setattr(ledger, "atomic_writer", full_disk)
    arguments = "--deals", 12, "--jobs", 1, "--json", "--record", "hands.jsonl"
    status, out, errors = hearts("eval", stopping_after(episodes), "low", *arguments)
    assert (status, json.loads(out)["deals"], json.loads(out)["interrupted"]) == (1, deals, deals < 12)
    assert "No space left" in errors
