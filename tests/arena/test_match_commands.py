import csv
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from hearts_agents import evaluate, registry, tournament
from hearts_agents.arena import match
from hearts_agents.public_names import public_name
from hearts_env import Table, records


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
    assert report["bots"] == ["hard-v2", "arena_bots:Chatty"]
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
        ("--csv", "folder.csv", "it is a folder"),
        ("--csv", "policy.onnx/deep/out.csv", "Not a directory"),
        ("--plot", "x" * 255 + ".png", "too long"),
    ],
)
def test_output_paths_are_checked_before_play(hearts, option, path, message):
    Path("policy.onnx").write_text("precious")
    Path("folder.csv").mkdir()
    status, _, errors = hearts("tournament", "arena_bots:Raises", "low", option, path)
    assert status == 1
    assert message in errors
    assert Path("policy.onnx").read_text() == "precious"


@pytest.mark.parametrize(
    ("source", "arguments"),
    [
        ("deals.jsonl", ["low", "--deal-file", "deals.jsonl"]),
        ("house.toml", ["low", "--rules", "house.toml"]),
        ("mine.py", ["mine.py:Bot"]),
        ("net.onnx", ["expert@net.onnx"]),
        ("run/latest.onnx", ["run"]),
        ("book.csv", ["exec:bot --book=book.csv"]),
    ],
)
@pytest.mark.parametrize(
    "output", ["eval --record out.jsonl", "tournament --csv out.csv", "tournament --plot out.png"]
)
def test_no_output_replaces_an_input(hearts, source, arguments, output):
    command, option, path = output.split()
    text = "".join(
        f'{{"version": 1, "hands": {list(map(list, Table(seed=seed).deal))}}}\n' for seed in (0, 1)
    )
    Path("run").mkdir()
    Path(source).write_text(text := 'preset = "small"' if source == "house.toml" else text)
    Path(path).symlink_to(source)
    status, _, errors = hearts(command, "low", *arguments, option, path)
    assert (status, Path(source).read_text()) == (1, text)
    assert f"would replace the input {source}" in errors


def test_what_is_shared_holds_no_secret_and_no_absolute_path(hearts, tmp_path, monkeypatch):
    for folder in ("a", "b", "work/runs"):
        (tmp_path / folder).mkdir(parents=True)
        shutil.copy(registry.weights_path("easy-v1"), tmp_path / folder / "net.onnx")
    monkeypatch.chdir(tmp_path / "work")
    script = Path(__file__).parents[1] / "arena_program.py"
    programs = [
        "exec:" + shlex.join([sys.executable, str(script), "", key]) for key in ("s3cret", "-k=s3cret2")
    ]
    bots = [*programs, *(tmp_path / folder / "net.onnx" for folder in ("a", "b", "work/runs"))]
    bots.append(f"{script.with_name('arena_bots.py')}:Lowest")
    outputs = "--json", "--record", "t.jsonl", "--csv", "t.csv", "--plot", "t.svg"
    out = hearts("tournament", *bots, "--deals", 2, "--rules", "small", "--jobs", 1, *outputs)[1]
    for text in (out, *(path.read_text() for path in Path().glob("t.*"))):
        for private in ("s3cret", str(tmp_path), str(script.parent), str(Path(sys.executable).parent)):
            assert private not in text
    names = sorted(rating["bot"] for rating in json.loads(out)["ratings"])
    assert [re.sub(r"\[\w{6}\]$", "[]", name) for name in names] == [
        "arena_bots.py:Lowest []",
        *[f"exec:{Path(sys.executable).name} arena_program.py []"] * 2,
        *["net.onnx []"] * 2,
        "runs/net.onnx",
    ]


@pytest.mark.parametrize(
    ("bot", "shown"),
    [
        ("exec:node bot.js", "exec:node bot.js"),
        ("exec:env KEY=s3cret node bot.js", "exec:env bot.js []"),
        ("exec:sh -c 'KEY=s3cret node bot.js'", "exec:sh []"),
        ("exec:client https://me:s3cret@host/bot.js", "exec:client []"),
        ("expert-v2@/home/me/net.onnx", "expert-v2@net.onnx []"),
        ("~/net.onnx", "~/net.onnx"),
        ("{here}/hard", "./hard"),
    ],
)
def test_a_public_name_keeps_what_is_harmless(tmp_path, monkeypatch, bot, shown):
    monkeypatch.chdir(tmp_path)
    Path("bot.js").touch()
    assert re.sub(r"\[\w{6}\]$", "[]", public_name(bot.format(here=tmp_path))) == shown


@pytest.mark.skipif(sys.platform == "win32", reason="the bot calls the C library")
def test_json_is_clear_of_what_reaches_descriptor_1(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    arguments = ["eval", "arena_bots:WritesToDescriptor", "low", "--deals", "2", "--json"]
    done = subprocess.run(
        [sys.executable, "-m", "hearts_cli", *arguments], cwd=Path(__file__).parents[1], capture_output=True
    )
    assert json.loads(done.stdout)["deals"] == 2
    assert set(done.stderr.splitlines()) == {
        b"unbuffered",
        b"buffered by C",
        b"buffered by Python",
        b"at exit",
    }


def test_the_profiles_and_names_are_shown(hearts):
    arguments = "eval", "low", "random", "--deals", 40, "--name", "mine", "--name", "theirs"
    out, report = hearts(*arguments)[1], json.loads(hearts(*arguments, "--json")[1])
    assert "Margin of mine over theirs" in out
    for start, key in [
        ("takes Q♠", "queen"),
        ("shoots the moon", "moon"),
        ("concedes a moon", "moon_conceded"),
    ]:
        assert row(out, f"  {start}") == [f"{rate:.1%}" for rate in report[f"{key}_rate"]]
    margin, ci95 = report["margin_by_pass"]["across"], f"{report['ci95_by_pass']['across']:.2f}"
    assert row(out, "  across") == [f"{margin:+.2f}", "±", ci95, f"{-margin:+.2f}", "±", ci95]
    assert "cut" not in out


def test_every_form_says_how_many_games_were_cut(hearts, monkeypatch):
    monkeypatch.setattr(match, "MAX_GAME_HANDS", 2)
    arguments = "low", "random", "--games", 4
    assert "scored as they stood: 4 of 4." in hearts("eval", *arguments)[1]
    assert json.loads(hearts("eval", *arguments, "--json")[1])["games_cut"] == 4
    assert "4 of 4." in hearts("tournament", *arguments, "--csv", "t.csv", "--plot", "t.svg")[1]
    assert [line["games_cut"] for line in csv.DictReader(Path("t.csv").read_text().splitlines())] == ["4"] * 2
    assert "4 of 4." in Path("t.svg").read_text()


def test_precision_says_when_the_limit_came_first(hearts):
    _, out, errors = hearts("eval", "low", "random", "--precision", 0.5, "--json")
    assert (json.loads(out)["ci95"] <= 0.5, errors) == (True, "")
    _, out, errors = hearts("eval", "low", "random", "--precision", 0.5, "--deals", 50)
    assert "50 deals" in out
    assert "before the interval narrowed to ±0.5" in errors
