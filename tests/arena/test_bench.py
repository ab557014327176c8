import hashlib
import json
import math
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import filelock
import pytest

import arena_bots
from hearts_agents import bench, evaluate, load, registry
from hearts_agents.arena.entrant import entered
from hearts_agents.bench import probes, protocol
from hearts_agents.bench.parts import OPPONENTS, Parts
from hearts_env import HeartsError, __version__

PINNED = json.loads((Path(__file__).parents[1] / "samples/bench-v1.json").read_text())

BOT = """
import os, pathlib

class Bot:
    episodes = 0

    def __init__(self):
        self.place = int(pathlib.Path("weights").read_text())

    def reset(self, seed):
        Bot.episodes += 1
        with open("episodes", "a") as log:
            log.write(".")
        if Bot.episodes == 400 and pathlib.Path("stop").exists():
            Bot.episodes = 0
            exec(pathlib.Path("stop").read_text())

    def act(self, view):
        return view.legal[self.place]
"""
COMMAND = "bench", "mine.py:Bot", "--size", "small", "--jobs", "1", "--json"


@pytest.fixture(scope="module")
def low():
    return bench.run("low", size="small")


def matches(report):
    return [*report.hands.values(), report.games, *report.rules.values(), report.attack]


def test_the_protocol_keeps_its_definition():
    """If this or the next test fails, undo the change, or give the protocol a new name and a new sample."""
    assert (PINNED["protocol"], PINNED["first_seed"]) == (protocol.NAME, protocol.FIRST_SEED)
    assert list(map(list, protocol.FIXTURES)) == PINNED["fixtures"]
    assert hashlib.sha256(probes.PATH.read_text("utf-8").encode()).hexdigest() == PINNED["probes_sha256"]
    assert set(OPPONENTS).isdisjoint(registry.LEVELS)  # whose names move


def test_the_full_size_keeps_its_parts():
    """Bots that draw their cards are seeded for each part."""
    with entered(["random", *OPPONENTS], None) as entrants:
        parts = Parts(entrants, "full").parts
    assert {part.fixture: part.numbers.stop for part in reversed(parts)} == {
        None: 250,
        **dict.fromkeys(range(8), 1024),
        3: 900,
        7: 512,
    }


def test_the_protocol_keeps_its_results(low):
    # A network's last bit depends on the CPU, and may turn a near tie. Bots of whole numbers must be exact.
    changed = [
        int((result.per_deal.round(4) != pinned).sum())
        for result, pinned in zip(matches(low), PINNED["low"]["per_deal"], strict=True)
    ]
    assert (changed[0], max(changed) <= 1, sum(changed) <= 2) == (0, True, True)
    assert (low.score, low.ci95) == pytest.approx((PINNED["low"]["score"], PINNED["low"]["ci95"]), abs=0.2)
    chance = bench.run("random", size="small")
    assert chance.hands["heuristic"].per_deal.tolist() == PINNED["random"]["per_deal"]
    for report in (low, chance):
        assert [score.passed for score in report.probes.values()] == PINNED[report.bot]["probes"]


def test_each_track_is_the_match_that_the_manual_gives(low):
    seed = protocol.FIRST_SEED
    assert low.hands["hard-v2"] == evaluate("low", "hard-v2", deals=36, seed=seed + 2)
    assert low.games == evaluate("low", "hard-v1", games=4, seed=seed + 3)
    assert low.rules["omnibus"] == evaluate("low", "hard-v1", deals=8, rules="omnibus", seed=seed + 4)
    assert low.attack == evaluate("hard-v2", "low", deals=8, solo=True, seed=seed + 7)
    hands = low.hands.values()
    assert low.score == pytest.approx(sum(result.margin for result in hands) / 3)
    assert low.ci95 == pytest.approx(math.sqrt(sum(result.ci95**2 for result in hands)) / 3)
    bot, cases = load("low"), enumerate(probes.all_probes(), 1)
    missed = [line for line, probe in cases if bot.act(probe.table.view()) not in probe.right]
    assert [line for score in low.probes.values() for line in score.missed] == missed


def test_the_command_reports_as_text_and_as_json(hearts, hearts_home):
    status, out, errors = hearts("bench", "easy", "--size", " Small", "--json", "--jobs", 1)
    report = json.loads(out)
    assert (status, errors) == (0, "")
    assert list(report["tracks"]) == ["hands", "games", "rules", "attack", "probes"]
    digest = hashlib.sha256(registry.weights_path("easy-v1").read_bytes()).hexdigest()
    facts = [report[key] for key in ("protocol", "size", "version", "bot", "sha256")]
    assert facts == ["hearts-bench-v1", "small", __version__, "easy-v1", {"easy-v1.onnx": digest}]
    text = hearts("bench", "easy", "--size", "small", "--name", "a\x1b[2J", "--jobs", 1)[1]
    assert f"{report['score']:+.2f} ± {report['ci95']:.2f}" in text.splitlines()[0]
    assert (digest in text, "size small" in text, "\x1b" in text) == (True, True, False)
    assert not list(hearts_home.glob("bench/*.jsonl"))
    assert "did you mean 'small'" in hearts("bench", "easy", "--size", "smal")[2]


@pytest.fixture
def stopped(hearts, hearts_home):
    """Stop a benchmark by Ctrl-C, and return a function that runs it again and counts the bot's episodes."""
    Path("mine.py").write_text(BOT)
    Path("weights").write_text("0")
    Path("stop").write_text("raise KeyboardInterrupt")
    assert hearts(*COMMAND) == (130, "", "Stopped. The same command goes on from here.\n")

    def again(*options):
        for name in ("stop", "episodes"):
            Path(name).unlink(missing_ok=True)
        status, out, errors = hearts(*COMMAND, *options)
        return status or json.loads(out)["score"], errors, len(Path("episodes").read_text())

    return again


@pytest.fixture(scope="module")
def whole():
    return {bot: bench.run(bot, size="small").score for bot in (arena_bots.Lowest, arena_bots.Highest)}


EPISODES = 4 + 250 + 4 * (3 * 36 + 2 + 3 * 8) + 12 * 8  # the signature, probes, two against two, the attack


def test_a_stopped_run_goes_on_where_it_was_even_from_a_torn_line(stopped, whole, hearts_home):
    [journal] = hearts_home.glob("bench/*.jsonl")
    journal.write_bytes(journal.read_bytes()[:-20])
    score, errors, episodes = stopped()
    assert (score, errors.startswith("Going on with a stopped run")) == (whole[arena_bots.Lowest], True)
    assert episodes == EPISODES - 250 - 4 * 32


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_a_killed_run_goes_on_too(stopped, whole, hearts_home):
    shutil.rmtree(hearts_home)
    Path("stop").write_text("os.kill(os.getpid(), 9)")
    assert subprocess.run([sys.executable, "-m", "hearts_cli", *COMMAND]).returncode == -signal.SIGKILL
    assert stopped()[::2] == (whole[arena_bots.Lowest], EPISODES - 250 - 4 * 36)


def test_an_edited_bot_starts_afresh(stopped, whole):
    Path("mine.py").write_text(BOT + "# edited")
    assert stopped() == (whole[arena_bots.Lowest], "", EPISODES)


def test_a_change_in_a_file_that_the_bot_reads_is_noticed(stopped, whole, hearts_home):
    Path("weights").write_text("-1")
    status, errors, _ = stopped()
    assert (status, "now plays other cards" in errors) == (1, True)
    kept = shutil.copytree(hearts_home, "kept")
    assert stopped("--restart") == (whole[arena_bots.Highest], "", EPISODES)
    shutil.copytree(kept, hearts_home, dirs_exist_ok=True)
    assert stopped("--resume")[2] == EPISODES - 250 - 4 * 36


def test_two_runs_never_share_their_file(stopped, hearts_home):
    [journal] = hearts_home.glob("bench/*.jsonl")
    with filelock.FileLock(journal.with_suffix(".lock")):
        assert "another process is running the same benchmark" in stopped()[1]


def test_a_replaced_policy_starts_afresh(tmp_path):
    def stop(done, total):
        starts.append(done)
        if done:
            raise KeyboardInterrupt

    for name, fresh in (("easy-v1", True), ("normal-v1", True), ("easy-v1", False)):
        path, starts = shutil.copy(registry.weights_path(name), tmp_path / "latest.onnx"), []
        with pytest.raises(KeyboardInterrupt):
            bench.run(path, size="small", keep_in=tmp_path, progress=stop)
        assert (starts[0] == 0) == fresh


def test_a_folder_that_cannot_keep_progress_is_refused_before_play(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(HeartsError, match="cannot keep the benchmark's progress"):
        bench.run("low", keep_in=tmp_path / "file/bench", progress=lambda *_: pytest.fail("play began"))
