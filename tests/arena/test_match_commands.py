import csv
import json
from pathlib import Path

import pytest
from PIL import Image

from hearts_agents import evaluate, tournament
from hearts_env import records


def row(text, start):
    return next(line for line in text.splitlines() if line.startswith(start)).removeprefix(start).split()


def test_eval_shows_the_margin_points_and_moons(hearts):
    status, out, _ = hearts("eval", "random", "heuristic", "--deals", 1200, "--seed", 4, "--rules", "small")
    result = evaluate("random", "heuristic", deals=1200, seed=4, rules="small")
    assert status == 0
    assert f"random over heuristic: {result.margin:+.2f} ± {result.ci95:.2f}" in out
    assert "heuristic is better." in out
    assert row(out, "points per hand") == [f"{points:.2f}" for points in result.points_per_hand]
    assert row(out, "moons shot") == [str(result.moons_shot), str(result.moons_conceded)]
    assert row(out, "moons conceded") == [str(result.moons_conceded), str(result.moons_shot)]
    assert "1,200 deals (2,400 hands); rules: small; seed 4" in out


def test_eval_of_games_shows_wins_and_places(hearts):
    _, out, _ = hearts("eval", "low", "low", "--games", 8, "--solo")
    assert "Neither is clearly better." in out
    assert row(out, "seats") == ["1", "3"]
    assert row(out, "share of wins")[::3] == ["25.0%", "75.0%"]
    assert row(out, "mean place") == ["2.50", "2.50"]


def test_json_is_one_object_whatever_a_bot_prints(hearts):
    _, out, errors = hearts(
        "eval", "hard", "arena_bots:Chatty", "--deals", 2, "--json", "--record", "a/b.jsonl"
    )
    report = json.loads(out)
    assert report["bots"] == ["hard-v1", "arena_bots:Chatty"]
    assert report["deals"] == 2
    assert {"margin", "ci95", "points_per_hand", "moons_shot", "moons_conceded", "rules"} < set(report)
    assert "thinking aloud" in errors
    assert len(list(records.read("a/b.jsonl"))) == 4


def test_a_terminal_gets_a_progress_bar_on_stderr(hearts, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    _, out, errors = hearts("eval", "low", "random", "--deals", 10, "--json")
    assert "100%" in errors
    assert json.loads(out)["deals"] == 10


@pytest.mark.parametrize("command", ["eval", "tournament"])
def test_a_failing_bot_stops_the_command(hearts, command):
    status, out, errors = hearts(command, "low", "arena_bots:Raises", "--seed", 12, "--record", "hands.jsonl")
    assert (status, out) == (1, "")
    assert "Error: the bot 'arena_bots:Raises' raised KeyError" in errors
    assert errors.endswith("seed 12\n")
    assert not list(Path().iterdir())


def test_tournament_gives_the_same_figures_in_every_form(hearts):
    bots = ["low", "random", "heuristic"]
    standings = tournament.play(bots, games=10)
    best, match = standings.ratings[0], standings.between("heuristic", "low")
    _, text, _ = hearts("tournament", *bots, "--games", 10, "--csv", "out.CSV", "--plot", "plots/out.png")
    assert row(text, "1 heuristic") == [f"{best.rating:+.2f}", "±", f"{best.ci95:.2f}"]
    assert row(text.split("Margin")[1], "1 heuristic")[:2] == ["-", f"{match.margin:+.2f}"]
    assert row(text.split("Share")[1], "1 heuristic")[:2] == ["-", f"{match.win_share:.1%}"]

    rows = list(csv.DictReader(Path("out.CSV").read_text().splitlines()))
    assert len(rows) == 6
    assert [rows[0][key] for key in ("bot", "opponent", "rules")] == ["heuristic", "low", "standard"]
    figures = [float(rows[0][key]) for key in ("rating", "margin", "mean_place")]
    assert figures == [best.rating, match.margin, match.mean_place[0]]
    with Image.open("plots/out.png") as picture:
        assert len(picture.getcolors(1 << 20)) > 100

    report = json.loads(hearts("tournament", *bots, "--games", 10, "--json")[1])
    assert report["ratings"][0] == {"bot": "heuristic", "rating": best.rating, "ci95": best.ci95}
    assert [each["margin"] for each in report["matches"]] == [each.margin for each in standings.matches]


def test_a_bots_name_stays_text(hearts):
    name = "=[red]$\\x{$\x1b[2J,猫.py"
    Path(name).write_text("from arena_bots import Lowest as B")
    _, out, _ = hearts("tournament", f"{name}:B", "low", "--deals", 2, "--csv", "t.csv", "--plot", "t.svg")
    spelled = name.replace("\x1b", "\\x1b") + ":B"
    assert spelled in out
    assert {line["bot"] for line in csv.DictReader(Path("t.csv").read_text().splitlines())} == {
        "low",
        f"'{spelled}",
    }
    assert spelled in Path("t.svg").read_text()


@pytest.mark.parametrize(
    ("option", "path", "message"),
    [
        ("--record", "policy.onnx", "ends in .jsonl"),
        ("--plot", "plot.gif", "ends in .png or .svg or .pdf"),
        ("--csv", "folder.csv", "it is not a file"),
        ("--csv", "policy.onnx/deep/out.csv", "Not a directory"),
        ("--plot", "x" * 245 + ".png", "too long"),
    ],
)
def test_output_paths_are_checked_before_play(hearts, option, path, message):
    Path("policy.onnx").write_text("precious")
    Path("folder.csv").mkdir()
    status, _, errors = hearts("tournament", "arena_bots:Raises", "low", option, path)
    assert status == 1
    assert message in errors
    assert Path("policy.onnx").read_text() == "precious"
