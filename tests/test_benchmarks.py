"""Every script in benchmarks/ runs at a tiny size. Any speed will do."""

import importlib
import json
import math
import re
import runpy
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch

import hearts_training
from hearts_agents import bench
from hearts_env import Table, parse_card
from hearts_env.rules import CHOICES

BENCHMARKS = Path(__file__).parent.parent / "benchmarks"
SHARED_MODULES = {"judging", "measuring", "peers", "workloads"}
TINY_CONFIG = """
version = 1
train = {hands = 256, processes = 1, device = "cpu"}
network = {factory = "hearts_training.examples.mlp:Mlp", options = {width = 16, depth = 1}, critic_width = 16}
ppo = {tables = 64, minibatches = 2}
eval = {times = 0}
"""


class Output:
    def __init__(self, text):
        self.text, self.tables = text, []
        for block in re.findall(r"(?:^\|.*\n)+", text, re.MULTILINE):
            header, _, *rows = (line[2:-2].split(" | ") for line in block.splitlines())
            self.tables.append([dict(zip(header, row, strict=True)) for row in rows])


def number(cell):
    """Return a cell's first figure."""
    return float(cell.split()[0].rstrip("%×,").replace(",", ""))


def column(table, title):
    return [row[title] for row in table]


def all_positive(table, *titles):
    return bool(table) and all(0 < number(row[title]) < math.inf for row in table for title in titles)


@pytest.fixture
def run(request, monkeypatch, capfd, tmp_path):
    """Run the script that the test is named after, in this process, which has the libraries loaded."""
    script = BENCHMARKS / f"{request.node.name.removeprefix('test_')}.py"
    monkeypatch.syspath_prepend(BENCHMARKS)
    monkeypatch.chdir(tmp_path)
    Path("tiny.toml").write_text(TINY_CONFIG)

    def run(arguments=""):
        monkeypatch.setattr(sys, "argv", [str(script), *arguments.split()])
        runpy.run_path(str(script), run_name="__main__")
        text = capfd.readouterr().out
        assert not re.search(r"\b(nan|inf)\b", text), text
        return Output(text)

    threads = torch.get_num_threads()
    yield run
    torch.set_num_threads(threads)


def test_every_script_has_a_test_of_its_name():
    scripts = {path.stem for path in BENCHMARKS.glob("*.py")} - SHARED_MODULES
    assert {name for name in scripts if f"test_{name}" not in globals()} == set()


def test_coach(run, monkeypatch):
    monkeypatch.setattr("hearts_game.coach.search.SAMPLES", 8)
    monkeypatch.setattr("hearts_game.coach.advice.is_clear", lambda cost: cost.loss > 0.5)
    sizes = "--jobs 1 --batch 1 --depth 2 --cards 2 --passes 1 --reasons 2 --explanations 1"
    output = run(f"{sizes} --levels hard --hands 2 --timed 1 --trials 1 --window 2")
    hints, [level], [trials], reasons, _, stand, swept = output.tables
    assert all_positive(hints, "count")
    assert (level["hands"], number(level["points lost per hand against Hard"])) == ("2", 0)
    assert (trials["trials of 2 hands"], column(stand, "checked")) == ("1", ["2", "1", "3"])
    assert all_positive(reasons, "count")
    assert all_positive(swept[:1], "checked")
    assert output.text.count("Holding") == 1
    # One find in a quarter of the choices says less than four in all of them.
    first_share = runpy.run_path(str(BENCHMARKS / "coach.py"))["first_share"]
    sampled, whole = (re.findall(r"[\d.]+", first_share([(16, 1), rest])) for rest in ((1, 4), (4, 1)))
    assert sampled[0] == whole[0] == "80.0"
    assert float(sampled[1]) < float(whole[1]) - 10
    monkeypatch.setattr("hearts_game.coach.advice.Verdict.note", None)  # nothing is judged a second time
    assert run(f"{sizes} --only reasons verdicts").tables == output.tables[3:]


def test_history(run):
    assert column(run("--games 3").tables[0], "with 3 games") == ["History", "Statistics"]


def test_find_puzzles(run):
    [[row]] = run("puzzles.jsonl --ideas duck_points --hands 20 --deals 32 --puzzles 1").tables
    (found,) = map(json.loads, Path("puzzles.jsonl").read_text().splitlines())
    assert (row["puzzles"], found["lesson"]) == ("1", "ducking")
    assert set(found["right"]) < set(found["figures"])


def test_find_probes(run):
    [[row]] = run("probes.jsonl --themes keep_an_exit --probes 4 --hands 100").tables
    assert (row["probes"], number(row["the lowest card passes"]) <= 1) == ("4", True)
    found = list(map(json.loads, Path("probes.jsonl").read_text().splitlines()))
    assert [probe["theme"] for probe in found] == ["keep_an_exit"] * 4
    assert all(
        set(map(parse_card, each["right"].split())) < set(Table.from_dict(each).legal) for each in found
    )


def test_game_value(run):
    losses, _, places = run("--policy easy --games 100").tables
    assert 0 < number(losses[0]["model"]) < math.log(4)  # the loss of a blind guess
    real = list(map(number, column(places, "real")))
    assert len(real) == 4
    assert real == sorted(real)


def test_ismcts(run):
    text = run("heuristic --deals 8 --simulations 2 --jobs 1").text
    assert re.fullmatch(r"heuristic over ISMCTS: \+[\d.]+ ± [\d.]+ \(8 deals\)\n", text)


def test_leaderboard(run):
    for seed in (0, 1):
        hearts_training.train("tiny.toml", f"runs/tiny/seed-{seed}", overrides={"train.seed": seed})
    Path("runs/reference.csv").touch()  # which reference.py writes last
    arguments = (
        "--bots heuristic --configs tiny.toml --imitators clone --hands 64 --runs runs --size small --jobs 1"
    )
    scores, probes = (tables := run(arguments).tables)
    assert column(scores, "bot") == column(probes, "bot") == ["`heuristic`", "`tiny`, 2 seeds", "`clone`"]
    assert scores[0]["score"].split()[0] == f"{bench.run('heuristic', size='small').score:+.2f}"
    assert run(arguments).tables == tables  # from the results that it kept


def test_learning_curve(run):
    arguments = "0.001 --around 0 --config tiny.toml --deals 20 --out curve.png"
    [[point]] = run(arguments).tables
    assert point["the recipe's"] == "yes"
    assert number(point["over `hard-v1`"]) < 0
    assert Path("curve.png").read_bytes().startswith(b"\x89PNG")
    shutil.rmtree("runs")
    assert run(arguments).tables == [[point]]
    assert not Path("runs").exists()


def test_levels(run):
    ladder, by_option = run("--deals 8").tables
    assert ladder[0]["margin of"] == "`easy` over `random`"
    assert all_positive(ladder[:1], "`standard`", "`omnibus`", "`small`")
    assert {cell.strip("`").split()[0] for cell in column(by_option, "option")} == {*CHOICES, "target"}
    assert by_option[-1]["`hard` over `hard-v1`"].endswith("of the wins")


def test_maskable_ppo(run):
    [table] = run("random --seconds 0.01 --cores 1 --deals 8").tables
    assert column(table, "it trains against") == ["`random`"]
    assert 0 < number(table[0]["its decisions a second (our ratio)"]) < number(table[0]["with forced cards"])


def test_move_time(run):
    [table] = run("hard pimc --hands 1").tables
    assert [(row["bot"], row["moves"]) for row in table] == [("`hard`", "64"), ("`pimc`", "64")]
    assert all_positive(table[1:], "mean, ms", "longest, ms")


def test_outside_bots(run):
    output = run("--deals 8 --program-deals 4")
    assert len(output.tables[0]) == 3
    assert all_positive(output.tables[0], "wall clock", "CPU time")
    assert "Each played exactly as its peer did." in output.text


def test_precision(run):
    [table] = run("--runs 20 --deals 500").tables
    deals = list(map(number, column(table, "mean deals")))
    assert deals[0] > deals[1] > deals[2]  # as the interval asked for widens
    assert all(number(cell) >= 70 for cell in column(table, "intervals that hold the true margin"))


def test_gpu(run):
    [table] = run("quick dmc clone distil mmd --device cpu --tables 8 --iterations 2").tables
    assert column(table, "check") == ["ok"] * 5
    assert all_positive(table, "on the CPU", "ratio")


def test_reference(run):
    text = run("tiny.toml --minutes 0.001 --seeds 1 --deals 8 --attack 1 --search-deals 0 --out runs").text
    assert re.search(r"`tiny` \| \+\d", text)
    assert re.search(r"over heuristic +over hard-v1\n.*tiny +1 ", text)
    assert "hard-v1" in Path("runs/reference.csv").read_text()
    assert Path("runs/reference.png").read_bytes().startswith(b"\x89PNG")


def test_the_searches_meet_each_run_on_deals_of_its_own(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    reference, runs = importlib.import_module("reference"), [tmp_path / f"tiny/seed-{n}" for n in (0, 1)]
    asked, reports = [], iter([{"margin": 1, "ci95": 0.6}, {"margin": 2, "ci95": 0.8}])

    def hearts(command, **_):
        asked.append(command[3:])
        return SimpleNamespace(stdout=json.dumps(next(reports)))

    monkeypatch.setattr(reference.subprocess, "run", hearts)
    for _ in range(2):  # the second time from the results that it kept
        assert reference.searchs_gain(runs, "search", 8) == "+1.50 ± 0.50"
    assert [command[:6] for command in asked] == [
        ["eval", f"expert@{run}", str(run), "--solo", "--deals=8", f"--seed={seed}"]
        for seed, run in enumerate(runs)
    ]


def test_sampling(run):
    [table] = run("--batch 100 --calls 2").tables
    assert column(table, "position") == ["passing", "first trick", "fifth trick", "tenth trick"]
    assert all_positive(table, "uniform, µs", "weighted, µs")


def test_scaling(run):
    [size], threads = run("--tables 1000 --repeats 1 --seconds 0.001").tables
    assert all_positive([size], *size)
    assert number(size["held, bytes"]) < number(size["peak, bytes"])
    assert all_positive(threads, "1 thread, a second")


def test_search_gain(run):
    [[same, search]] = run("easy pimc --policy easy --hands 2 --samples 20").tables
    assert same["all"] == "+0.00 ± 0.00"
    assert search["over the first"] == search["all"] != same["all"]


def test_speed(run):
    [table] = run("--quick --repeats 1 --seconds 0.001").tables
    assert len(table) == 4
    assert all_positive(table, "ours, a second", "peer, a second")


def test_serving(run):
    sizes = "--games 2 --target 1 --kills 1 --tables 2 --seconds 0.5 --pause 0.2 --waves 1"
    audit, kills, latency, memory, page = run(sizes).tables
    assert (column(audit, "leaks"), column(kills, "cards lost")) == (["0"], ["0"])
    assert all_positive(audit, "messages")
    assert all_positive(kills, "cards acknowledged")
    assert all_positive(latency, "moves", "95th percentile, ms")
    assert all_positive(memory, "MB")
    assert all_positive(page, "kB", "kB as sent")


def test_startup(run):
    warm, cold = run("--repeats 1 --compile step").tables
    assert len(warm) == 2
    assert all_positive(warm, "seconds (range)")
    assert all_positive(cold, "CPU seconds")
    exec(runpy.run_path(str(BENCHMARKS / "startup.py"))["FIRST_GAME"])  # too slow to compile afresh here


def test_training(run):
    [table] = run("tiny.toml --seconds 0.1 --on processes --products 1").tables
    assert column(table, "on") == ["2 processes"]
    assert all_positive(table, "hands a second")


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_training_overhead(run):
    [shares], cloning = run("tiny.toml --hands 256 --recorded 100").tables
    parts = [number(cell) for cell in shares.values() if cell.endswith("%")]
    assert len(parts) == 5
    assert min(parts) >= 0  # the rest would be negative if some time were counted twice
    assert all_positive(cloning, "recorded hands", "peak MB of cloning")
