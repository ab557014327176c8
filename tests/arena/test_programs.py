import collections
import functools
import gc
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import types
from pathlib import Path

import gymnasium
import pytest

import arena_bots
from arena_bots import wait_until
from hearts_agents import BotError, evaluate, load
from hearts_agents.bots import process, program
from hearts_agents.names import parse_bot
from hearts_agents.public_names import public_name
from hearts_env import Table, View, records
from hearts_game.storage.bot_names import canonical_name

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these tests send signals")

ROOT = Path(__file__).parents[2]
PROGRAM = "exec:" + shlex.join([sys.executable, "-X", "utf8", "-S", str(ROOT / "tests/arena_program.py")])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def started():
    return [path.stem for path in Path().glob("*.pid")]


def all_have_ended():
    """An orphan that was killed may wait a while to be reaped, and counts as ended."""
    states = subprocess.run(["ps", "-o", "stat=", "-p", ",".join(started())], capture_output=True, text=True)
    return started() and not states.stderr and all(state.startswith("Z") for state in states.stdout.split())


def messages():
    [log] = Path().glob("*.log")
    return [json.loads(line) for line in log.read_text().splitlines()]


@pytest.mark.parametrize(("habit", "length"), [("", {"deals": 10}), ("windows", {"games": 4})])
def test_a_program_plays_as_its_python_twin_does_in_one_process(habit, length):
    options = {"names": ["a", "b"], "rules": "small", **length}
    result = evaluate(f"{PROGRAM} {habit}", "random", **options)
    assert len(started()) == 1
    assert all_have_ended()
    assert result == evaluate(arena_bots.Seeded, "random", **options)


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_javascript_example_plays_as_its_python_twin_does(hearts):
    command = "exec:" + shlex.join(["node", str(ROOT / "examples/ducker.js")])
    report = json.loads(hearts("eval", command, "random", "--deals", 24, "--jobs", 1, "--json")[1])
    assert report["bots"] == [public_name(command), "random"]
    assert report["margin"] == evaluate(arena_bots.Ducker, "random", deals=24).margin > 3


def test_the_messages_hold_what_each_seat_knows_and_no_more():
    evaluate(PROGRAM, "low", deals=2, record="hands.jsonl", names=["program", "low"])
    hello, *rest = messages()
    assert hello == {"type": "hello", "version": 1}
    expected = []
    for hand in records.read("hands.jsonl"):
        views = (hand.replay(count).view() for count in range(len(hand.actions)))
        expected += [view for view in views if hand.players[view.seat] == "program"]
    sent = [message["view"] for message in rest if message["type"] == "act"]
    documented = json.loads(
        (ROOT / "docs/train/programs.md").read_text().split("```json\n")[1].split("```")[0]
    )
    assert set(sent[0]) == set(documented["view"])
    assert collections.Counter(map(View.from_dict, sent)) == collections.Counter(expected)
    assert len({message["player"] for message in rest if message["type"] == "reset"}) == 8


@pytest.mark.parametrize(
    ("fault", "deed"),
    [
        ("exits", "exited with status 3"),
        ("hangs", "gave no answer in 2 s "),
        ("prose", """answered 'I pass', which is not {"card": id},"""),
        ("list", "answered '[3]'"),
        ("keyless", """answered '{"move": 3}'"""),
        ("true", "answered True, which is not a card"),
        ("long", "answered '777"),
        ("illegal", "chose the illegal card"),
    ],
)
def test_a_fault_stops_the_run_with_the_name_position_and_stderr(monkeypatch, fault, deed):
    monkeypatch.setattr(process, "EXIT_TIMEOUT", 0.5)
    monkeypatch.setenv("HEARTS_EXEC_TIMEOUT", "2" if fault == "hangs" else "")
    with pytest.raises(BotError) as caught:
        evaluate(f"{PROGRAM} {fault}", "low", names=["mine", "low"])
    message = str(caught.value)
    assert message.startswith(f"the bot 'mine' {deed}")
    assert "Position: rules standard, table seed" in message
    assert "my last words\nMatch:" in message
    assert len(message) < 3000
    assert len(started()) == 2
    wait_until(all_have_ended, 10)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can shrink a pipe")
@pytest.mark.parametrize("habit", ["wordy", "slow"])
def test_pipes_as_small_as_windows_has_are_enough(monkeypatch, habit):
    monkeypatch.setattr(subprocess, "Popen", functools.partial(subprocess.Popen, pipesize=4096))
    monkeypatch.setenv("HEARTS_EXEC_TIMEOUT", "2" if habit == "slow" else "")  # for one answer, not for all
    bot, table = load(f"{PROGRAM} {habit}", seed=1), Table(seed=1)
    for _ in range(60):  # a late view is the longest
        table.play(table.legal[0])
    cards = list(program.answers([bot] * 20, [table.view()] * 20))
    bot.close()
    assert cards == list(table.legal) * 20


@pytest.mark.parametrize("typed", ["npx", '"npx"'])
def test_windows_is_given_the_whole_name_of_a_script(monkeypatch, typed):
    monkeypatch.setattr(process, "sys", types.SimpleNamespace(platform="win32"))
    monkeypatch.setattr(shutil, "which", {"npx": r"C:\Program Files\nodejs\npx.CMD"}.get)
    line = process._arguments(rf'{typed} tsx "my bots\bot.ts"')
    assert line == r'"C:\Program Files\nodejs\npx.CMD" tsx "my bots\bot.ts"'


def test_a_program_that_outstays_its_input_is_killed(monkeypatch):
    monkeypatch.setattr(process, "EXIT_TIMEOUT", 0.2)
    evaluate(f"{PROGRAM} stays", "low", deals=2)
    assert all_have_ended()


def test_sigterm_ends_a_hanging_program_and_leaves_no_draft():
    arguments = ["eval", f"{PROGRAM} hangs", "low", "--record", "hands.jsonl", "--jobs", "1"]
    with subprocess.Popen(
        [sys.executable, "-m", "hearts_cli", *arguments], stderr=subprocess.DEVNULL
    ) as command:
        try:
            wait_until(Path("hanging").exists)
            command.terminate()
            assert command.wait(60) == 128 + signal.SIGTERM
        finally:
            command.kill()
    assert not list(Path().glob("*hands*"))
    wait_until(all_have_ended, 10)


def test_loading_starts_nothing_and_a_forgotten_bot_ends_with_its_last_reference():
    bot, view = load(PROGRAM, seed=1), Table(seed=1).view()
    assert not started()
    assert bot.act(view) in view.legal
    assert evaluate(bot, "low", deals=2).bots[0] == public_name(PROGRAM)
    assert not all_have_ended()
    del bot
    gc.collect()
    assert all_have_ended()


def test_an_interrupted_request_leaves_no_answer_for_the_next(monkeypatch):
    bot, views = load(PROGRAM, seed=1), [Table(seed=1).view(), position_of_second_passer()]
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patch.setattr(process._Child, "receive", lambda self: 1 / 0)
        bot.act(views[0])
    bot.reset(1)
    assert bot.act(views[1]) in views[1].legal
    bot.close()


def position_of_second_passer():
    table = Table(seed=1)
    for card in table.legal[:3]:
        table.play(card)
    return table.view()


def test_a_vector_env_runs_one_process_and_closes_it():
    envs = gymnasium.make_vec("Hearts-v0", 20, opponents=PROGRAM)
    observation, _ = envs.reset(seed=0)
    for _ in range(4):
        observation = envs.step(observation["action_mask"].argmax(axis=1))[0]
    envs.close()
    assert len(started()) == 1
    assert all_have_ended()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("", "name a command"),
        ("absent --fast", "cannot run 'absent': there is no such program"),
        ("./plain.js", "not executable"),
        ("runnable", "write ./runnable"),
        ("node 'bot.js", "no closing quotation"),
        ("./runnable", r"could not be started \(Exec format error\)"),
    ],
)
def test_a_command_that_cannot_run_says_why(command, message):
    Path("plain.js").touch()
    Path("runnable").touch(0o755)
    with pytest.raises(BotError, match=message):
        evaluate(f"exec:{command}", "low")


@pytest.mark.parametrize("seconds", ["0", "soon", "nan"])
def test_a_bad_time_limit_is_refused(monkeypatch, seconds):
    monkeypatch.setenv("HEARTS_EXEC_TIMEOUT", seconds)
    with pytest.raises(BotError, match="HEARTS_EXEC_TIMEOUT must be"):
        load(PROGRAM)


@pytest.mark.parametrize("prefix", ["", " ", "expert@", "Expert-v1 @ "])
@pytest.mark.parametrize(
    "spec", ["exec:bot", "EXEC:./bot net.onnx", "exec:python bot.py", "exec:a/b\\c", "exec:b a.py:B"]
)
def test_a_command_counts_as_code_whatever_it_ends_in(prefix, spec):
    assert parse_bot(prefix + spec).runs_code
    assert parse_bot(spec).policy_file() is None
    assert canonical_name(spec) == spec
