import contextlib
import re
import sys
import threading

import gymnasium
import numpy as np
import pytest

import arena_bots
from hearts_agents import BotError, evaluate, load, tournament
from hearts_agents.arena.entrant import Entrant
from hearts_env import HeartsError, Table, View, card_name

SOURCE = """
import hearts_agents

class Mine:
    def act(self, view):
        return view.legal[-1]

    @classmethod
    def make(cls):
        return cls()

def warm():
    return hearts_agents.load("easy", temperature=1.0)

def broken():
    raise OSError("no weights")
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "my_bots").mkdir()
    for name in ("mine.py", "my_bots/mine.py", "With Space.PY.py"):
        (tmp_path / name).write_text(SOURCE)
    (tmp_path / "windows.py").write_text(SOURCE, encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "typo.py").write_text("def oops(:")
    yield tmp_path
    for module in ("my_bots", "my_bots.mine"):
        sys.modules.pop(module, None)


@pytest.mark.parametrize(
    "spec",
    [
        "mine.py:Mine",
        " ./mine.py:Mine.make ",
        "~/mine.py:Mine",
        "{folder}/my_bots/mine.py:Mine",
        "With Space.PY.py:Mine",
        "windows.py:Mine",
        "my_bots.mine:Mine",
    ],
)
def test_a_factory_can_be_named_by_file_or_module(folder, spec):
    spec, view = spec.format(folder=folder), Table(seed=1).view()
    assert load(spec).act(view) == view.legal[-1]
    assert Entrant(spec).name == spec.strip().removeprefix(f"{folder}/")


@pytest.mark.parametrize(
    ("source", "name"),
    [
        *((name, name) for name in ("random", "low", "heuristic", "pimc", "easy-v1", "hard-v1", "expert-v2")),
        ("easy", "easy-v1"),
        ("normal", "normal-v3"),
        *((level, f"{level}-v2") for level in ("hard", "expert")),
        (" Hard ", "hard-v2"),
        ("mine.py:warm", "mine.py:warm"),
        (arena_bots.Lowest, "Lowest"),
        (arena_bots.Lowest(), "Lowest"),
        (lambda: arena_bots.Highest(), "Highest"),
        (load("low"), "low"),
    ],
)
def test_the_name_that_results_print(folder, source, name):
    assert Entrant(source).name == name


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("heuristc", "did you mean 'heuristic'"),
        ("", "unknown bot"),
        ("mine.py", "mine.py:MyBot"),
        (r"C:\bots\bot.py", "name the class or function"),
        ("c:/bots/bot.py", "name the class or function"),
        ("C:bot.py", "name the class or function"),
        (r"C:\bots\bot.py:Mine", "No such file"),
        (r"C:\bots\net.onnx", "cannot read"),
        (r"C:\runs\absent", "unknown bot"),
        ("runs/10:30", "unknown bot"),
        ("m:Mine", "No module named 'm'"),
        ("mine.py:Absent", "no attribute 'Absent'"),
        ("absent.py:Mine", "No such file"),
        ("absent_module:Mine", "No module named"),
        ("typo.py:oops", "SyntaxError"),
        ("mine.py:broken", "no weights"),
        ("builtins:dict", "has no act"),
        ("absent.onnx", "cannot read absent.onnx"),
        (7, "7 is not a bot"),
        (dict, "is not a bot"),
        (lambda: 1 / 0, "raised ZeroDivisionError"),
    ],
)
def test_what_is_not_a_bot_is_refused(folder, source, message):
    with pytest.raises(HeartsError, match=message):
        Entrant(source)


def test_a_bot_that_cannot_be_copied_asks_for_its_class():
    bot = arena_bots.Lowest()
    bot.lock = threading.Lock()
    with pytest.raises(BotError, match="pass its class"):
        evaluate(bot, "low")


@pytest.mark.parametrize(
    ("options", "seats"), [({"deals": 10}, 40), ({"deals": 5, "solo": True}, 20), ({"games": 6}, 12)]
)
def test_an_instance_serves_one_seat_of_one_table_and_is_reset_before_each_episode(options, seats):
    episodes = []

    class Diarist:
        def reset(self, seed):
            self.views = []
            episodes.append((seed, self.views))

        def act(self, view):
            self.views.append(view)
            return view.legal[0]

    evaluate(Diarist, "low", rules={"preset": "small", "passing": "none", "target": 20}, **options)
    assert len(episodes) == seats
    for seed, views in episodes:
        assert type(seed) is int
        assert 0 <= seed < 2**32
        assert all(type(view) is View and view.seat == views[0].seat for view in views)
        assert [len(view.hand) for view in views] == [7, 6, 5, 4, 3, 2, 1] * (len(views) // 7)
        assert (len(views) > 7) == ("games" in options)
        assert views[0].scores == (0, 0, 0, 0)
    assert len({seed for seed, _ in episodes}) == seats


def test_a_users_bot_may_answer_with_a_name_or_a_numpy_integer():
    class Spells:
        def act(self, view):
            return card_name(view.legal[0]) if view.seat % 2 else np.int8(view.legal[0])

    assert evaluate(Spells, arena_bots.Lowest, deals=2).margin == 0


def test_an_illegal_card_stops_the_run_with_a_position_that_can_be_rebuilt():
    with pytest.raises(BotError) as caught:
        evaluate("low", "arena_bots:Revokes", seed=77)
    found = re.fullmatch(
        r"the bot 'arena_bots:Revokes' chose the illegal card (\S+) \(you must follow \w+\) at seat (\d), "
        r"holding (.+)\.\nPosition: rules standard, table seed (\d+), hand number (\d+), "
        r"totals \[0, 0, 0, 0\], actions so far: (.+)\nMatch: 'low' against 'arena_bots:Revokes', seed 77",
        str(caught.value),
    )
    card, seat, held, seed, number, actions = found.groups()
    table = Table(seed=int(seed), hand_number=int(number))
    for action in actions.split():
        table.play(action)
    assert table.turn == int(seat)
    assert [card_name(card) for card in table.view().hand] == held.split()
    assert card_name(arena_bots.Revokes().act(table.view())) == card


def test_an_exception_is_reported_with_its_line_and_kept_as_the_cause():
    message = r"(?s)'Raises' raised KeyError\('plan'\) \(arena_bots.py, line \d+\).*table seed.*seed 3$"
    with pytest.raises(BotError, match=message) as caught:
        evaluate(arena_bots.Raises, "low", seed=3)
    assert isinstance(caught.value.__cause__, KeyError)


@pytest.mark.parametrize(
    ("methods", "message"),
    [
        ({"act": lambda self, view: None}, "answered None, which is not a card"),
        ({"act": lambda self, view: 52}, "answered 52"),
        ({"act": lambda self, view: float(view.legal[0])}, "not a card"),
        ({"act": lambda self, view: sys.exit(0)}, "raised SystemExit"),
        ({"act": lambda self: 0}, "raised TypeError"),
        ({"reset": lambda self: None}, r"raised TypeError.* in reset\(\) at seat 1"),
    ],
)
def test_other_faults_are_named(methods, message):
    with pytest.raises(BotError, match=message):
        evaluate("low", type("Faulty", (arena_bots.Lowest,), methods))


class Batched:
    def __init__(self, answer=None):
        self.inner, self.answer = load("easy", temperature=1.0), answer or (lambda cards: cards)

    def reset(self, seed):
        self.inner.reset(seed)

    def act(self, view):
        raise AssertionError("act_batch should have been asked")

    def act_batch(self, views):
        return self.answer(self.inner.act_batch(views))


@pytest.mark.parametrize("answer", [np.int8, list, lambda cards: map(card_name, cards)])
def test_a_wrapper_with_act_batch_plays_as_what_it_wraps(answer):
    options = {"deals": 50, "names": ["a", "b"]}
    wrapped = evaluate(load("easy", temperature=1.0), "random", **options)
    assert evaluate(lambda: Batched(answer), "random", **options) == wrapped


@pytest.mark.parametrize(("attributes", "largest"), [({}, 200), ({"tables_at_once": 20}, 20)])
def test_one_instance_gets_all_its_seats_at_once(attributes, largest):
    made, sizes = [], []

    def make():
        made.append(type("Sized", (Batched,), attributes)(lambda cards: sizes.append(len(cards)) or cards))
        return made[-1]

    evaluate(make, "low", deals=100)
    assert len(made) == 1
    assert largest / 2 <= max(sizes) <= largest


def test_an_act_that_replaces_an_inherited_or_forwarded_one_is_not_bypassed():
    class Subclass(Batched):
        act = arena_bots.Lowest.act

    class Proxy(arena_bots.Lowest):
        def __getattr__(self, name):
            return getattr(load("random"), name)

    assert [evaluate(bot, arena_bots.Lowest, deals=4).ci95 for bot in (Subclass, Proxy)] == [0, 0]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda cards: 1 / 0, r"raised ZeroDivisionError.* in act_batch\(\), given 4 views"),
        (lambda cards: None, "answered None, which is not one card for each view"),
        (lambda cards: cards[1:], "not one card for each view"),
        (lambda cards: cards[:, None], "not a card"),
        (lambda cards: cards * 1.0, "not a card"),
        (lambda cards: cards + 2**32, "not a card"),
        (lambda cards: [*cards[:-1], cards[0]], r"(?s)illegal card.*you do not hold.*hand number 3,"),
    ],
)
def test_a_bad_batch_is_named(answer, message):
    with pytest.raises(BotError, match=message):
        evaluate(lambda: Batched(answer), "low", deals=4)


def play_in_env(make, bot):
    env = make("Hearts-v0", opponents=bot)
    env.reset(seed=0)
    env.close()
    env.close()


@pytest.mark.parametrize(
    ("play", "fails"),
    [
        (lambda bot: evaluate(bot, "low", deals=4), False),
        (lambda bot: evaluate(bot, arena_bots.Raises), True),
        (lambda bot: evaluate(bot, "absent"), True),
        (lambda bot: tournament.play([bot, "low", bot], deals=2), False),
        (lambda bot: play_in_env(gymnasium.make, bot), False),
        (lambda bot: play_in_env(gymnasium.make_vec, bot), False),
        (lambda bot: gymnasium.make("Hearts-v0", opponents=[bot, bot, "absent"]), True),
    ],
)
def test_every_instance_is_closed_once(play, fails):
    closings = []

    class Closing(arena_bots.Lowest):
        def __init__(self):
            self.number = len(closings)
            closings.append(0)

        def close(self):
            closings[self.number] += 1

    with pytest.raises(BotError) if fails else contextlib.nullcontext():
        play(Closing)
    assert set(closings) == {1}


def test_a_fault_in_close_costs_no_result():
    bot = type("Faulty", (arena_bots.Lowest,), {"close": lambda self: 1 / 0})
    with pytest.warns(RuntimeWarning, match=r"'Faulty' raised ZeroDivisionError.* in close\(\)"):
        assert evaluate(bot, "low", deals=2).deals == 2
