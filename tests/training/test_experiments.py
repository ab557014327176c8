import csv
import hashlib
import json
import math
import re
import shutil
import statistics
from concurrent.futures import ThreadPoolExecutor

import pytest
from scipy import stats

from hearts_agents import evaluate
from hearts_env import HeartsError, __version__
from hearts_training import Run, train
from hearts_training.config.loading import load_config
from hearts_training.experiments.compare import Group, MeasuredRun, Point
from hearts_training.experiments.exploit import Gain, best_gain
from hearts_training.experiments.sweep import plan, run_jobs, sweep
from hearts_training.runs.status import LOG_SEED
from tiny_runs import TINY, same_tensors, stored, train_tiny

SET = [f"--set={setting}" for setting in TINY]
VARY = ["ppo.learning_rate=0.01,0.001"]


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    """A sweep that was stopped in its first run, and started again."""
    out = tmp_path_factory.mktemp("sweep")
    jobs = plan(["quick"], VARY, 2, out, TINY)
    train(jobs[0].config.model_dump(exclude_unset=True), jobs[0].folder, callback=lambda row: True)
    assert [end.hands for _, end in run_jobs(plan(["quick"], VARY, 2, out, TINY), 1)] == [256] * 4
    return out


def test_a_sweep_says_that_late_rollouts_are_gone(tmp_path, hearts):
    config = tmp_path / "old.toml"
    config.write_text("[train]\nhands = 1\n[ppo]\nrollouts_per_hand = 2\n")
    with pytest.warns(UserWarning, match="no late rollouts"):
        plan([str(config)], VARY, 2, tmp_path / "out", TINY)
    code, said, *_ = hearts(
        "sweep", str(config), "--out", str(tmp_path / "out"), "--seeds", "1", "--jobs", "1", *SET
    )
    assert (code, said.count("no late rollouts")) == (0, 1)


def test_a_sweep_trains_each_setting_and_seed_as_a_single_run_would(swept, tmp_path):
    folders = sorted(path.parent.relative_to(swept).as_posix() for path in swept.rglob("config.toml"))
    assert folders == [
        f"ppo.learning_rate={rate}/seed-{seed}" for rate in ("0.001", "0.01") for seed in (0, 1)
    ]
    for rate, seed in (("0.01", 0), ("0.001", 1)):
        alone = train_tiny(tmp_path / rate, f"ppo.learning_rate={rate}", f"train.seed={seed}")
        assert same_tensors(alone, stored(swept / f"ppo.learning_rate={rate}/seed-{seed}"))


def test_a_finished_sweep_trains_nothing_and_refuses_other_settings(swept, hearts):
    logs = {path: path.read_bytes() for path in swept.rglob("metrics.jsonl")}
    command = ["sweep", "quick", "--vary", VARY[0], "--seeds", 2, "--out", swept, "--jobs", 1, *SET]
    status, out, _ = hearts(*command)
    assert (status, "[4/4]" in out) == (0, True)
    assert {path: path.read_bytes() for path in logs} == logs
    status, _, errors = hearts(*command, "--set", "ppo.clip=0.1")
    assert (status, "holds a run with another ppo.clip" in errors) == (1, True)


def test_a_sweep_that_is_made_far_longer_takes_in_no_run_of_another_size(swept):
    longer = [*TINY, "train.hands=1e7"]
    assert len(plan(["quick"], VARY, 2, swept, longer)) == 4
    with pytest.raises(HeartsError, match=r"holds a run with another network\.depth"):
        plan(["quick"], VARY, 3, swept, longer)


def test_a_run_that_fails_stops_no_other(hearts, tmp_path):
    vary = "train.payoff=users_training:infinite,points"
    status, out, errors = hearts(
        "sweep", "quick", "--vary", vary, "--seeds", 1, "--out", "s", "--jobs", 1, *SET
    )
    assert (status, "NaN or infinite" in out, "1 of the 2 runs failed" in errors) == (1, True, True)
    assert stored(tmp_path / "s/train.payoff=points/seed-0").progress.hands == 256


def test_a_plan_crosses_configs_and_settings(tmp_path):
    jobs = plan(
        ["quick", "dmc"], ["eval.bots=[low, random],low", "train.optimiser=soap, adamw"], 3, tmp_path, []
    )
    assert len({job.folder for job in jobs}) == 24
    assert [job.config.eval.bots for job in jobs[1:3]] == [["low", "random"], ["low"]]
    assert {job.config.train.processes for job in jobs} == {1}
    assert {job.folder.parents[1] for job in jobs} == {tmp_path}


@pytest.mark.parametrize(
    ("vary", "seeds", "cause"),
    [
        (["ppo.clip"], 1, "--vary takes section.key=a,b"),
        (["ppo.clip=0.1,"], 1, "--vary takes section.key=a,b"),
        (["ppo.clip=0.1,7"], 1, "ppo.clip cannot be 7"),
        (["ppo.clip=0.1,0.1"], 1, "would share the folder"),
        (["train.seed=1,2"], 1, "not train.seed"),
        (["ppo.clip=0.1,0.2"], 600, "at most 1,000 runs"),
        ([], 0, "--seeds must be"),
    ],
)
def test_a_wrong_plan_is_refused_before_any_run(vary, seeds, cause, tmp_path):
    with pytest.raises(HeartsError, match=re.escape(cause)):
        plan(["quick"], vary, seeds, tmp_path, [])


def test_compare_pools_the_seeds_of_each_setting_on_fresh_deals(swept, hearts, tmp_path):
    options = ["--against", "low", "--deals", 30, "--jobs", 1]
    status, out, _ = hearts("compare", swept, *options, "--json", "--csv", "a.csv", "--plot", "a.png")
    groups = json.loads(out)["groups"]
    assert (status, [group["name"] for group in groups]) == (
        0,
        ["ppo.learning_rate=0.001", "ppo.learning_rate=0.01"],
    )
    assert json.loads(out)["version"] == __version__
    for group in groups:
        seeds = [run["eval_seed"] for run in group["runs"]]
        assert (len(set(seeds)), LOG_SEED in seeds) == (2, False)
        margins = [
            evaluate(run["path"], "low", deals=30, seed=run["eval_seed"]).margin for run in group["runs"]
        ]
        assert group["margin"] == pytest.approx(statistics.mean(margins))
        assert group["ci95"] == pytest.approx(
            stats.t.ppf(0.975, 1) * statistics.stdev(margins) / math.sqrt(2)
        )
        for run in group["runs"]:
            logged = [(row["hands"], row["seconds"]) for row in Run(run["path"]).metrics()]
            assert [(point["hands"], point["seconds"]) for point in run["curve"]] == logged
            digest = hashlib.sha256((Run(run["path"]).path / "latest.onnx").read_bytes()).hexdigest()
            assert (len(run["sha256"]), run["sha256"][-1]) == (len(logged), {"latest.onnx": digest})
    assert len(list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))) == 2 * 2 * 4
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert f"{groups[0]['margin']:+.2f} ± {groups[0]['ci95']:.2f}" in hearts("compare", swept, *options)[1]
    assert "there is no run in" in hearts("compare", tmp_path)[2]


def test_compare_pools_neither_an_unfinished_run_nor_a_copy(swept, hearts, tmp_path):
    setting = shutil.copytree(swept / "ppo.learning_rate=0.01", tmp_path / "a")
    shutil.copytree(setting / "seed-0", tmp_path / "copy")
    train(
        setting / "seed-0/config.toml",
        setting / "seed-2",
        overrides={"train.seed": 2},
        callback=lambda row: True,
    )
    groups = json.loads(hearts("compare", "a", "copy", "--deals", 2, "--jobs", 1, "--json")[1])["groups"]
    assert [(group["name"], group["seeds"]) for group in groups] == [
        ("a", 2),
        ("a (unfinished)", 1),
        ("copy", 1),
    ]


def test_a_run_that_was_shortened_after_its_end_is_no_seed_of_the_short_setting(swept, hearts, tmp_path):
    setting = shutil.copytree(swept / "ppo.learning_rate=0.01", tmp_path / "s/ppo.learning_rate=0.01")
    with pytest.raises(HeartsError, match="holds a longer run than is asked for"):
        plan(["quick"], ["ppo.learning_rate=0.01"], 2, tmp_path / "s", [*TINY, "train.hands=64"])
    train("quick", setting / "seed-0", overrides={"train.hands": 64}, resume=True)
    shutil.rmtree(setting / "seed-1")
    train(setting / "seed-0/config.toml", setting / "seed-1", overrides={"train.seed": 1})
    groups = json.loads(hearts("compare", "s", "--deals", 2, "--jobs", 1, "--json")[1])["groups"]
    assert [(group["hands"], group["seeds"]) for group in groups] == [(256, 1), (64, 1)]


def test_a_sweep_from_a_trained_policy_suits_its_rate_and_can_be_rerun(tmp_path):
    for _ in range(2):
        jobs = plan(["quick"], [], 1, tmp_path, [*TINY, "train.start_from=easy"])
        assert [end.hands for _, end in run_jobs(jobs, 1)] == [256]
    assert stored(jobs[0].folder).config.ppo.learning_rate < 1e-3


def test_a_worker_that_dies_costs_one_run(tmp_path):
    vary = ["train.payoff=users_training:kills_a_worker,points,blend"]
    first, second, third = (end for _, end in run_jobs(plan(["quick"], vary, 1, tmp_path, TINY), 2))
    assert ("killed by signal 9" in first, second.hands, third.hands) == (True, 256, 256)


def test_an_executor_trains_the_same_runs(swept, tmp_path):
    overrides = dict(setting.split("=") for setting in TINY)
    with ThreadPoolExecutor(2) as threads:
        runs = sweep(
            "quick",
            tmp_path,
            vary={"ppo.learning_rate": [0.01]},
            seeds=2,
            overrides=overrides,
            executor=threads,
        )
    assert len(runs) == 2
    assert all(same_tensors(stored(run.path), stored(swept / run.path.relative_to(tmp_path))) for run in runs)


def test_a_worker_with_another_disk_trains_nothing(tmp_path):
    class Elsewhere(ThreadPoolExecutor):
        def submit(self, *call):
            shutil.rmtree(tmp_path / "s", ignore_errors=True)
            return super().submit(*call)

    with (
        Elsewhere(1) as executor,
        pytest.raises(HeartsError, match=r"(?s)1 of the 1 runs failed.*must share"),
    ):
        sweep("quick", tmp_path / "s", seeds=1, overrides={"train.hands": 64}, executor=executor)
    assert not (tmp_path / "s").exists()


def test_a_size_that_start_from_decides_cannot_be_varied(tmp_path):
    with pytest.raises(HeartsError, match=r"cannot change network\.width"):
        plan(["quick"], ["network.width=32,64"], 1, tmp_path, ["train.start_from=easy"])


def test_a_band_lines_the_seeds_up_on_either_axis():
    fast = MeasuredRun("a", 0, [Point(100, 1, 1.0, 0.1), Point(300, 3, 3.0, 0.1)])
    slow = MeasuredRun("b", 1, [Point(100, 2, 1.0, 0.1), Point(200, 4, 2.0, 0.1)])
    group = Group("x", "low", Point(250, 3.5, 2.5, 6.4), [fast, slow])
    assert [(p.hands, p.margin, p.ci95) for p in group.band("hands")] == [(100, 1, 0), (200, 2, 0)]
    assert [(p.seconds, p.margin) for p in group.band("seconds")] == [(2, 1.5), (3, 2.25)]


EXPLOIT = ["--hands", 1, "--rules", "small", "--jobs", 1, "--search-deals", 2]


def test_exploit_reports_the_best_of_its_attackers(hearts, tmp_path):
    status, out, _ = hearts("exploit", "easy", *EXPLOIT, "--json", "--out", "response")
    report, config = json.loads(out), load_config(tmp_path / "response/config.toml")
    assert (status, report["bot"], report["best_response"]["hands"]) == (0, "easy-v1", 1024)
    assert (config.train.start_from, config.opponents.bots, config.opponents.seats) == ("hard", ["easy"], 3)
    assert config.train.processes == 1
    gains = {gain["attacker"]: gain for gain in report["attackers"]}
    assert report["search"] == gains["search"]
    files = [list(each["sha256"]) for each in (report, gains["trained"])]
    assert (report["version"], files) == (__version__, [["easy-v1.onnx"], ["latest.onnx"]])
    for name, attacker in (("trained", "response"), ("hard", "hard"), ("search", "expert@easy")):
        result = evaluate(attacker, "easy", deals=gains[name]["deals"], rules="small", solo=True)
        assert (gains[name]["margin"], gains[name]["ci95"]) == (result.margin, result.ci95)
    best, hard = report["best_response"], gains["hard"]
    assert best["margin"] - best["ci95"] >= hard["margin"] - hard["ci95"] > 0
    assert "choose another --out" in hearts("exploit", "low", *EXPLOIT, "--out", "response")[2]


def test_no_gain_is_below_0_or_owed_to_luck():
    losing, lucky, clear = Gain("a", -0.19, 0.07, 10_000), Gain("b", 3.0, 4.0, 8), Gain("c", 1.0, 0.1, 10_000)
    assert best_gain([losing, lucky]).margin == 0
    assert best_gain([losing, lucky, clear]) == clear


def test_exploit_gives_its_bound_so_far_when_a_search_is_stopped(hearts, monkeypatch):
    def stopping_in_the_search(attacker, *args, **options):
        if attacker.startswith("expert"):
            raise KeyboardInterrupt
        return evaluate(attacker, *args, **options)

    monkeypatch.setattr("hearts_agents.evaluate", stopping_in_the_search)
    status, out, _ = hearts("exploit", "low", *EXPLOIT)
    assert status == 130
    assert re.search(r"for 128 hands.\n.* three of low, .*\n  trained +\S+ ± \S+ on 100 deals", out)
    assert re.search(r"Stopped. So far the lower bound .* is \+\d", out)


def test_exploit_can_leave_out_the_searches(hearts):
    report = json.loads(hearts("exploit", "low", *EXPLOIT, "--search-deals", 0, "--json")[1])
    assert [gain["attacker"] for gain in report["attackers"]] == ["trained", "heuristic", "hard-v1", "hard"]
    assert "0, or at least 2" in hearts("exploit", "low", *EXPLOIT, "--search-deals", 1)[2]
