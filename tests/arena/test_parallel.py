import contextlib
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

import arena_bots
from arena_bots import wait_until, workers_seen
from hearts_agents import BotError, evaluate, tournament
from hearts_agents.arena import parcel, worker, worker_pool
from hearts_env import HeartsError

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these tests send signals")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_FOLDER", str(tmp_path))
    monkeypatch.setattr(worker_pool, "START_SECONDS", 1e-9)
    return tmp_path


def exists(pid):
    with contextlib.suppress(ProcessLookupError):
        os.kill(pid, 0)
        return True
    return False


def test_results_and_records_are_the_same_for_any_number_of_jobs(folder):
    class Local(arena_bots.Seeded):
        """Like a class in a notebook, this cannot be imported."""

    def play(**workers):
        bots = [arena_bots.Shared, Local, "easy", "random"]
        standings = tournament.play(bots, deals=16, rules="small", record=folder / "hands.jsonl", **workers)
        return standings, (folder / "hands.jsonl").read_bytes()

    spread = play(jobs=2)
    assert {exists(pid) for pid in workers_seen(folder)} == {False}
    assert {int(path.stem) for path in folder.glob("*.closed")} == {os.getpid(), *workers_seen(folder)}
    assert spread == play(jobs=1)
    with ThreadPoolExecutor(4) as threads:
        assert spread == play(executor=threads)


def test_a_standard_process_pool_gives_the_same_and_closes_the_bots(folder):
    alone = evaluate(arena_bots.Shared, "easy", deals=8)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert evaluate(arena_bots.Shared, "easy", deals=8, executor=pool) == alone
    [pid] = workers_seen(folder)
    assert (folder / f"{pid}.closed").exists()


def test_a_python_file_plays_as_it_read_at_the_start_wherever_it_is_sent(folder):
    (path := folder / "mine.py").write_text("from arena_bots import Lowest as Bot")
    alone = evaluate(f"{path}:Bot", "low", deals=8)

    class Elsewhere(ThreadPoolExecutor):
        def submit(self, *call):
            path.unlink(missing_ok=True)
            for name in [name for name in sys.modules if name.startswith("_users_bot_")]:
                del sys.modules[name]
            return super().submit(*call)

    with Elsewhere(1) as executor:
        assert evaluate(f"{path}:Bot", "low", deals=8, executor=executor) == alone


def test_a_worker_with_another_program_or_release_is_refused(folder, monkeypatch):
    (script := folder / "bot.py").write_text("# one")

    class Elsewhere(ThreadPoolExecutor):
        def submit(self, *call):
            script.write_text("# another")
            return super().submit(*call)

    with Elsewhere(1) as executor:
        with pytest.raises(HeartsError, match=r"its bot\.py is missing, or is not the one"):
            evaluate(f"exec:{sys.executable} {script}", "low", deals=8, executor=executor)
        monkeypatch.setattr(parcel, "__version__", "0.0.1")
        with pytest.raises(HeartsError, match=r"a worker has hearts-env 0\.0\.1"):
            evaluate("low", "low", executor=executor)
    with pytest.raises(HeartsError, match="the executor takes no more work"):
        evaluate("low", "low", executor=executor)
    with pytest.raises(HeartsError, match="executor must be an Executor"):
        evaluate("low", "low", executor=4)


def test_work_that_ends_before_the_delay_does_starts_no_process(monkeypatch):
    monkeypatch.setattr(worker_pool, "START_SECONDS", 3600)
    before, seen = set(multiprocessing.active_children()), set()

    def look(*_):
        seen.update(multiprocessing.active_children())

    assert evaluate("low", "random", deals=5000, rules="small", jobs=8, progress=look).deals == 5000
    assert seen <= before


def test_workers_are_stopped_on_a_system_without_pgrep(folder, monkeypatch, recwarn):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(worker, "CLOSING_TIME", 0)  # so that they have to be killed
    evaluate(arena_bots.Shared, "low", deals=16, rules="small", jobs=2)
    assert {exists(pid) for pid in workers_seen(folder)} == {False}
    assert [str(warning.message) for warning in recwarn if "psutil" in str(warning.message)] == []
    assert "psutil" in (Path(__file__).parents[2] / "pyproject.toml").read_text()


def test_a_bots_error_in_a_worker_is_reported_in_full(folder):
    with pytest.raises(BotError, match=r"(?s)'RaisesInWorker' raised RuntimeError.*Position.*seed 4$"):
        evaluate(arena_bots.RaisesInWorker, "low", deals=16, seed=4, jobs=2)


def test_a_dying_worker_ends_the_run_and_leaves_the_old_record(folder):
    (folder / "old.jsonl").write_text("precious")
    message = "killed by signal 9 while playing 'DiesInWorker' against 'low', seed 4"
    with pytest.raises(HeartsError, match=message):
        evaluate(arena_bots.DiesInWorker, "low", deals=16, seed=4, jobs=2, record=folder / "old.jsonl")
    assert (folder / "old.jsonl").read_text() == "precious"
    assert not list(folder.glob(".*.part"))


def test_work_that_cannot_be_sent_is_done_here_with_a_warning():
    lock = threading.Lock()

    def task(number):
        with lock:
            return number * number

    with pytest.warns(RuntimeWarning, match="going on without a worker process: .*cannot pickle"):
        assert list(worker_pool.spread(task, range(3), 2, known_slow=True, on_death=None)) == [0, 1, 4]


def test_a_worker_that_grows_goes_on_with_its_task():
    def task(number):
        if number == 1:
            sys.kept = b"x" * 400_000_000
            time.sleep(1.1)  # loky looks at a worker's memory once a second
        return os.getpid()

    with worker.local_workers(1) as [only]:
        assert len({only.submit(task, number).result() for number in range(3)}) == 1


@pytest.mark.parametrize("sent", ["SIGINT", "SIGKILL", "SIGTERM"])
def test_workers_end_with_the_command_even_in_the_middle_of_a_task(folder, sent):
    arguments = ["eval", "arena_bots:SlowThenHangs", "low", "--deals", "16", "--jobs", "2"]
    command = subprocess.Popen(
        [sys.executable, "-m", "hearts_cli", *arguments, "--record", folder / "hands.jsonl"],
        cwd=Path(arena_bots.__file__).parent,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    )
    try:
        wait_until(lambda: len(workers_seen(folder)) == 2)
        (os.kill if sent == "SIGTERM" else os.killpg)(command.pid, signal.Signals[sent])
        out, errors = command.communicate(timeout=60)  # the worker holds stderr open for as long as it lives
    finally:
        command.kill()
    assert "Traceback" not in errors
    assert not (folder / "hands.jsonl").exists()
    if sent != "SIGKILL":
        assert command.returncode == {"SIGINT": 130, "SIGTERM": 143}[sent]
        assert "interrupted after" in out
        assert {int(path.stem) for path in folder.glob("*.closed")} == {command.pid, *workers_seen(folder)}
        assert errors.endswith(f"Stopped. The hands so far are in {folder / 'hands.partial.jsonl'}.\n")
        assert not list(folder.glob(".*.part"))
