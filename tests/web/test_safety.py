"""What the server refuses: foreign requests, bad messages, and more than its limits."""

import asyncio
import http.client
import json
import os
import re
import signal
import threading

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from hearts_game.faces.web.address import Address
from hearts_game.faces.web.launch import STATIC
from hearts_game.faces.web.page import Goodbye, Page
from hearts_game.faces.web.requests import REQUESTS
from hearts_game.faces.web.rooms import opponents
from hearts_game.storage.settings import Settings
from hearts_game.storage.store import Store
from web.clients import Client, RefusedError, command, friends, serving, socket_of


def get(club, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", club.address.port)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        response.read()
    connection.close()
    return response


def stored(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.json")}


async def code_of(asked):
    with pytest.raises(RefusedError) as refusal:
        await asked
    return refusal.value.code


async def test_a_request_needs_its_key_and_may_not_be_foreign(hearts_home):
    with serving(hearts_home, url="https://hearts.test") as club:
        key, own = club.link.split("/")[-2], f"127.0.0.1:{club.address.port}"
        assert club.link == f"https://hearts.test/{key}/"
        for path in (
            "/",
            "/main.js",
            f"/{key[:-1]}/",
            f"/{key}0/main.js",
            "/%ff/",
            f"/{club._keys.visitors}/",
        ):
            assert get(club, path).status == 403
        for headers in (
            {"Host": "other.test"},
            {"Host": f"{own}@other.test"},
            {"Origin": "http://other.test"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
        ):
            assert get(club, f"/{key}/", **headers).status == 403
        for path in ("../plan.py", "%2e%2e/plan.py", "art/"):
            assert get(club, f"/{key}/{path}").status == 404
        assert get(club, f"/{key}").headers["Location"] == f"/{key}/"
        assert get(club, f"/{key}/", Host="hearts.test", Origin="https://hearts.test").status == 200
        page = get(club, f"/{key}/main.js", Host="localhost:9", Origin="http://localhost:9")
        assert (page.status, page.headers["Referrer-Policy"]) == (200, "no-referrer")
        assert page.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in page.headers["Content-Security-Policy"]
        for path, origin in (
            (f"{key}/socket", "http://other.test"),
            ("0/socket", None),
            (f"{key}/other", None),
        ):
            with pytest.raises(InvalidStatus, match="403"):
                await connect(f"ws://{own}/{path}", origin=origin, proxy=None)
    if os.name == "posix":
        assert (hearts_home / "web").stat().st_mode & 0o077 == 0


def test_a_study_does_not_open_for_the_hosts_key(hearts_home, tmp_path):
    with serving(hearts_home, record=tmp_path / "people.jsonl") as club:
        assert [get(club, f"/{key}/").status for key in (club._keys.host, club._keys.visitors)] == [403, 200]


def test_a_server_on_every_address_answers_only_to_its_own():
    address = Address("0.0.0.0", 80)  # which is never listened on
    hosts = ("192.0.2.7:80", "192.0.2.8:80", "other.test", "")
    assert [address.answers_to(host, "192.0.2.7") for host in hosts] == [True, False, False, False]
    assert [Address(host, 80).is_private for host in ("127.0.0.1", "::1", "192.0.2.7")] == [True, True, False]


async def test_bad_messages_change_nothing(hearts_home):
    with serving(hearts_home) as club:
        async with friends(club.link, 1) as (host, guest):
            old = guest.frame["at"]
            await asyncio.gather(host.step(), guest.step())
            await asyncio.gather(
                *(page.until(lambda page=page: not page.picture["passing"]) for page in (host, guest))
            )
            await host.until(lambda: host.picture["waiting_for"][0] in (0, 1))
            await guest.ask("ping")
            due, idle = (host, guest) if host.picture["waiting_for"] == [0] else (guest, host)
            before, card = stored(hearts_home), due.allowed[0]
            for text in (
                "",
                "{",
                "[]",
                "null",
                b"\x00",
                "[" * 4000,
                '{"type":"ping"}',
                '{"id":true,"type":"ping"}',
            ):
                assert await code_of(due.answer_to(text)) == "malformed"
            for fields in (
                {},
                {"card": 52},
                {"card": str(card)},
                {"card": card + 0.0},
                {"card": card, "seat": 2},
            ):
                assert await code_of(due.move("play", **fields)) == "malformed"
            assert await code_of(due.ask(["play"])) == "malformed"
            assert await code_of(due.ask("play", at=old, card=card)) == "stale"
            again = {"id": due.last_id, "type": "play", "at": due.frame["at"], "card": card}
            assert await code_of(due.answer_to(json.dumps(again))) == "repeated"
            for page, kind, fields in (
                (idle, "play", {"card": idle.hand[0]}),
                (idle, "play", {"card": card}),
                (due, "play", {"card": idle.hand[0]}),
                (due, "pass", {"cards": due.hand[:3]}),
                (due, "finish", {}),
                (due, "go_on", {}),
            ):
                assert await code_of(page.move(kind, **fields)) == "refused"
            assert await code_of(host.ask("start_party")) == "refused"
            assert stored(hearts_home) == before
            await due.move("play", card=card)


async def test_an_invitation_opens_nothing_of_the_hosts(hearts_home):
    table = {"choose", "pass", "play", "finish", "undo", "go_on", "hint", "score_sheet", "leave"}
    table |= {"options", "show_me", "read_table", "review", "judge", "decision", "share"}
    own = {
        "ping",
        "guide",
        "settings_form",
        "set",
        "sit",
        "enter_party",
        "invitation",
        "allow_hints",
        "stand_in",
    }
    with serving(hearts_home, coach=True) as club:
        async with friends(club.link, 1, start=False) as (_, guest):
            for kind in REQUESTS.keys() - table - own:
                assert await code_of(guest.ask(kind)) == "forbidden", kind


async def test_a_page_cannot_name_a_file_a_module_or_a_command(hearts_home, tmp_path):
    (rules := tmp_path / "rules.toml").write_text("target = 7")
    with serving(hearts_home) as club:
        async with Client(club.link) as host:
            for name in ("mine.onnx", "exec:mine", "mine:Bot", "expert@mine", "file", "person", "rules.toml"):
                for kind, fields in (
                    ("set_level", {"level": name}),
                    ("continue", {"instead": name}),
                    ("set_preset", {"preset": name}),
                    ("set_rule", {"option": "preset", "value": name}),
                    ("set_rule", {"option": "deck", "value": name}),
                    ("set", {"setting": "policy_file", "value": name}),
                    ("set", {"setting": "card_back", "value": name}),
                ):
                    assert await code_of(host.ask(kind, **fields)) != "fault"
            assert await code_of(host.ask("set_preset", preset=str(rules)[-64:])) != "fault"
            assert Store(hearts_home).settings == Settings()
            await host.ask("set_rule", option="target", value=7)
            await host.ask("set_level", level="hard", seat=2)
    settings = Store(hearts_home).settings
    assert (settings.rules.target, settings.opponents) == (7, ("normal", "hard", "normal"))


async def test_the_limits_on_messages(hearts_home):
    with serving(hearts_home, messages_at_once=3, messages_a_second=1e-6) as club:
        async with Client(club.link) as page:
            for _ in range(3):
                await page.ask("ping")
            assert [await code_of(page.ask("ping")) for _ in range(4)] == ["rate"] * 4
            kinds = [message["type"] for message in page.messages]
            answers = [kind for kind in kinds if kind != "ready"]  # which may come at any moment
            assert answers[-2:] == ["refused", "goodbye"]
        async with Client(club.link) as page:
            with pytest.raises(ConnectionClosed, match="1009"):
                await page.ask("ping", padding="x" * 4096)
        with pytest.raises(RefusedError, match="hello"):
            await Client(club.link, token="short").__aenter__()
    with serving(hearts_home, hello_seconds=0.01) as club:
        async with connect(socket_of(club.link), proxy=None) as silent:
            assert json.loads(await silent.recv())["code"] == "idle"


async def test_an_idle_table_is_let_go(hearts_home):
    with serving(hearts_home, idle_seconds=1) as club:
        async with Client(club.link) as page:
            await page.ask("new_game")
            assert await code_of(page.until(lambda: False)) == "idle"
        async with asyncio.timeout(60):
            while club.house.tables:
                await asyncio.sleep(0.01)


def test_a_page_that_stops_reading_is_dismissed():
    page = Page("host", None, most_unsent=2)
    for _ in range(9):
        page.send("ready")
    assert [type(page.outbox.get_nowait()) for _ in range(page.outbox.qsize())] == [str, str, Goodbye]


async def test_the_limits_on_pages_tables_and_people(hearts_home, tmp_path):
    limits = {"pages": 3, "pages_a_person": 2, "tables": 1, "people": 1}
    with serving(hearts_home, record=tmp_path / "people.jsonl", **limits) as club:
        async with Client(club.link) as first, Client(club.link, first.token):
            with pytest.raises(RefusedError, match="2 pages open"):
                await Client(club.link, first.token).__aenter__()
            async with Client(club.link) as second:
                with pytest.raises(RefusedError, match="server is full"):
                    await Client(club.link, second.token).__aenter__()
                await first.ask("new_game")
                with pytest.raises(RefusedError, match="Every table is taken"):
                    await second.ask("new_game")
                await first.ask("leave")
                await second.ask("new_game")
                with pytest.raises(RefusedError, match="no more new players"):
                    await Client(club.link).__aenter__()


async def test_a_busy_coach_refuses_past_its_limit_and_holds_up_no_move(hearts_home, tmp_path):
    released = threading.Event()
    limits = {"coach_queue": 2, "coach_queue_a_person": 1}
    with serving(hearts_home, record=tmp_path / "people.jsonl", coach=True, **limits) as club:
        club.workers.coach.call = lambda *_: released.wait(60) and {}
        async with Client(club.link) as one, Client(club.link) as two, Client(club.link) as three:
            for page in (one, two, three):
                await page.ask("new_game")
            for page in (one, two):
                page.last_id += 1
                await page.socket.send(
                    json.dumps({"id": page.last_id, "type": "hint", "at": page.frame["at"]})
                )
                with pytest.raises(RefusedError, match="your last question"):
                    await page.move("hint")
            with pytest.raises(RefusedError, match="too many questions"):
                await three.move("hint")
            await one.step()
            released.set()


async def test_a_page_is_told_while_the_engine_compiles(hearts_home, monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(opponents, "warm_up", lambda: compiled.wait(60))
    with serving(hearts_home) as club:
        async with Client(club.link) as page:
            await page.ask("home")
            assert not page.latest["welcome"]["ready"]
            compiled.set()
            await page.until(lambda: "ready" in page.latest)


def test_the_page_is_under_300_kb_up_to_the_first_card():
    waiting = [STATIC / name for name in ("main.js", "screens/home.js", "screens/table.js")]
    needed = {path for path in STATIC.rglob("*.*") if path.suffix != ".js"}
    while waiting:
        if (path := waiting.pop().resolve()) not in needed:
            needed.add(path)
            imports = re.findall(r'(?m) from "(.*)";$', path.read_text(encoding="utf-8"))
            waiting += [path.parent / name for name in imports]
    assert STATIC / "art" / "faces.js" in needed
    assert sum(path.stat().st_size for path in needed) < 300_000


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_the_command_listens_on_loopback_and_says_when_its_port_is_taken(hearts_home, hearts):
    with command(hearts_home) as (process, link):
        assert link.startswith("http://127.0.0.1:")
        status, _, error = hearts("serve", "--no-open", "--port", link.split(":")[2].split("/")[0])
        assert (status, "it is in use" in error) == (1, True)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0


@pytest.mark.parametrize("options", ["--port 70000", "--url hearts.test/a", "--level nobody", "--rules none"])
def test_a_bad_option_is_explained(hearts, options):
    status, _, error = hearts("serve", "--no-open", *options.split())
    assert (status, error.startswith("Error: "), "Traceback" in error) == (1, True, False)
