"""Reviews, history and shared hands, through the real server's WebSocket."""

import contextlib
import json

import pytest

from hearts_agents import load
from hearts_env import Table
from hearts_game.coach.progress.journal import Journal
from hearts_game.coach.search import Coach
from hearts_game.coach.second_opinion import ComparedBot
from hearts_game.faces.web import launch
from hearts_game.faces.web.requests import NEED_COACH, REQUESTS
from hearts_game.faces.web.rooms import opponents
from hearts_game.faces.web.searches import advice
from hearts_game.faces.web.workers import Processes
from hearts_game.positions.codes import code_of, hand_of
from hearts_game.positions.hands import decisions, view_at
from hearts_game.storage.game_files import game_paths
from hearts_game.storage.store import Store
from hearts_game.table.game import read_saved_game
from hearts_game.table.history import read_game
from web.audit import leaks
from web.clients import SHORT, Client, RefusedError, friends, serving, set_up
from web.past import SMALL, saved_game
from web.test_alone import eventually
from web.test_safety import code_of as refusal_of
from web.test_safety import get
from web.trials import audited_game

pytestmark = pytest.mark.usefixtures("quick_coach")
AT_A_TABLE = {"ping", "guide", "settings_form", "set", "choose", "pass", "play", "finish", "undo", "go_on"}
AT_A_TABLE |= {
    "score_sheet",
    "leave",
    "hint",
    "options",
    "show_me",
    "read_table",
    "review",
    "judge",
    "decision",
}


async def judged(page, **hand):
    while (judgement := await page.ask("judge", **hand))["judging"]:
        pass
    return judgement


async def forbidden_to(page):
    """Every request that is allowed is malformed with this field."""
    return {kind for kind in REQUESTS if await refusal_of(page.ask(kind, nonsense=1)) == "forbidden"}


async def test_a_review_gives_the_coachs_own_verdicts_and_keeps_a_deeper_one(hearts_home):
    game = saved_game(hearts_home, hands=2)
    table, hand = game.finished_hands[0], {"source": f"game-{game.id}", "index": 0}
    with serving(hearts_home, coach=True) as club:
        async with Client(club.link) as page:
            moments = (await page.ask("review", **hand))["moments"]
            assert moments[0]["picture"]["hands"] == list(map(list, table.deal))
            assert [each["step"] for each in moments if "step" in each] == decisions(table, 0)
            assert moments[-1]["picture"]["trick"] == list(map(list, table.tricks[-1].plays))
            assert await refusal_of(page.ask("decision", **hand, step=0)) == "refused"
            assert await refusal_of(page.ask("options")) == "refused"
            notes = (await judged(page, **hand))["notes"]
            assert [note["standing"] for note in notes] == [
                v.note().standing for v in Coach().judge(table, 0)
            ]

            step = notes[1]["step"]
            options = (await page.ask("decision", **hand, step=step))["options"]
            assert [each["cards"] for each in options if each["yours"]] == [[table.plays[step - 1].card]]
            assert "2 times" in (await page.ask("options", deeper=True))["depth"]
            example = await page.ask("show_me", cards=options[-1]["cards"])
            assert len(example["imagined"]["lines"]) == 2
            assert await refusal_of(page.ask("show_me", cards=[])) == "refused"

            other = await page.ask("review", **hand, place=2)
            assert other["moments"][0]["picture"]["hands"][0] == list(table.deal[2])
            await page.ask("replay", **hand, step=step)
            assert (page.frame["kind"], set(page.allowed)) == ("replay", {one["cards"][0] for one in options})
            await page.play_hand()
            assert "the first time" in page.picture["ending"]["detail"]
            assert (await page.ask("review", source="table"))["source"] == "replay"
            await page.ask("continue", reloading=True)
            assert page.frame["title"] == "Hand 3"
    kept = Journal(Store(hearts_home)).hand(read_game(game_paths(hearts_home)[0]), 0)
    assert (kept.complete, [note.step for note in kept.notes if note.depth == 2]) == (True, [step])


async def test_a_deeper_look_at_the_table_stands_in_the_next_hint_the_objection_and_the_review(
    hearts_home, monkeypatch
):
    objections, depths = [], []
    monkeypatch.setattr(advice.advice, "headline", lambda hint: depths.append(hint.depth) or "")
    monkeypatch.setattr(advice, "objection", lambda *call: objections.append(call[3]))
    set_up(hearts_home, coach_speaks=True)
    with serving(hearts_home, rules=SHORT, coach=True) as club:
        async with Client(club.link) as page:
            await page.ask("new_game")
            await page.move("hint")
            deeper = await page.ask("options", deeper=True)
        async with Client(club.link) as page:
            await page.ask("continue")
            await page.move("hint")
            assert (await page.ask("options"), depths) == (deeper, [1, 2, 2, 2])
            await page.step()
            await eventually(lambda: objections)
            await page.ask("set", setting="coach_speaks", value=False)
            await page.play_hand()
            [note] = (await page.ask("judge", source="table"))["notes"]
    assert (objections, note["why"].endswith("(A deeper look.)")) == ([2], True)


async def test_an_abandoned_replay_gives_its_table_up(hearts_home):
    with serving(hearts_home, tables=1) as club:
        link = club.link_to(club.key_to_share(code_of(Table(SMALL, 1))))
        async with Client(club.link) as host:
            async with Client(link) as recipient:
                await recipient.ask("replay", source="shared")
                assert await refusal_of(host.ask("new_game")) == "full"
            await eventually(lambda: all(room.is_abandoned() for room in club.house.tables))
            assert len(club.house.tables) == 1
            await host.ask("new_game")
            assert host.frame["kind"] == "game"


async def test_only_a_finished_hand_opens(hearts_home):
    source = f"game-{saved_game(hearts_home, hands=1).id}"
    with serving(hearts_home, coach=True) as club:
        async with Client(club.link) as page:
            await page.ask("daily_deal")
            await page.step()
            day = f"daily-{next(iter(Store(hearts_home).learning().daily))}"
            for kind in ("review", "judge", "share", "replay", "outline"):
                assert await refusal_of(page.ask(kind, source=source, index=1)) == "no_hand"
                for other in ("table", day, "daily-x", "replay", "file", "game-../settings", "h1-aaaa", ""):
                    assert await refusal_of(page.ask(kind, source=other)) == "no_hand", other
                assert await refusal_of(page.ask(kind, source=source, index=-1)) == "malformed"
            assert await refusal_of(page.ask("replay", source=source, step=52)) == "refused"
            assert await refusal_of(page.ask("review", source=code_of(Table(SMALL, 1)))) == "unplayed"


async def test_friends_review_their_own_seats_and_learn_nothing_of_a_running_hand(hearts_home):
    source = f"game-{saved_game(hearts_home).id}"
    set_up(hearts_home, preset="custom", custom_rules={"deck": "small", "target": 12})
    with serving(hearts_home, coach=True) as club:
        messages, found = await audited_game(club, 1, hints=0.15)
        assert (messages > 60, found) == (True, [])
        async with friends(club.link, 1) as (_, guest):
            assert await refusal_of(guest.ask("review", source="friends")) == "no_hand"
            assert await refusal_of(guest.ask("read_table")) == "forbidden"
            for hand in ({"source": "friends", "place": 1}, {"source": source}, {"source": "table"}):
                for kind in ("review", "share"):
                    assert await refusal_of(guest.ask(kind, **hand)) == "forbidden"
    running = read_saved_game(game_paths(hearts_home)[0])
    shown = {"type": "reply", "result": {"code": code_of(running.table)}}
    assert leaks([guest.frame, shown], running, 1) == ["a hand that is not finished"]


async def test_who_may_ask_for_what(hearts_home, tmp_path):
    with serving(hearts_home) as club:
        async with Client(club.link) as host:
            assert await forbidden_to(host) == NEED_COACH | {"sit"}
            await host.ask("set", setting="coach_speaks", value=True)
            await host.ask("new_game")
            await host.step()
            assert [host.frame[part] for part in ("hints", "reading", "moon", "hold")] == [
                False,
                False,
                None,
                None,
            ]
    source = f"game-{saved_game(hearts_home).id}"
    with serving(hearts_home, coach=True, rules=SHORT, record=tmp_path / "people.jsonl") as club:
        assert club.role_for(club.key_to_share(code_of(Table(SMALL, 1)))) is None
        async with Client(club.link) as visitor:
            own = {"home", "new_game", "continue", "set_level"}
            assert REQUESTS.keys() - await forbidden_to(visitor) == AT_A_TABLE | own
            assert await refusal_of(visitor.ask("review", source=source)) == "no_hand"
            assert await refusal_of(visitor.ask("continue", game=source[5:])) == "forbidden"
            await visitor.ask("new_game")
            await visitor.play_hand()
            assert (await visitor.ask("review", source="table"))["seats"] == []


async def test_a_shared_link_opens_its_hand_and_nothing_else(hearts_home):
    game = saved_game(hearts_home, hands=2, seed=987654321)
    with serving(hearts_home, coach=True) as club:
        async with Client(club.link) as host:
            shared = await host.ask("share", source=f"game-{game.id}", index=0)
        assert club._keys.host not in json.dumps(shared)
        assert hand_of(shared["code"]).seed != game.table.seed
        signature, other = shared["link"].split(".")[-1], code_of(game.finished_hands[1])
        assert [get(club, f"/{code}.{signature}").status for code in (shared["code"], other, "")] == [
            200,
            403,
            403,
        ]
        async with Client(shared["link"]) as page:
            own = {"outline", "replay", "back_to_replay", "share"}
            assert REQUESTS.keys() - await forbidden_to(page) == AT_A_TABLE | own
            for source in (f"game-{game.id}", other, "file", "friends"):
                assert await refusal_of(page.ask("review", source=source)) == "forbidden"
            assert await page.ask("share", source="shared") == {"code": shared["code"]}
            await page.ask("replay", source="shared")
            assert page.hand == list(game.finished_hands[0].deal[0])


async def test_history_goes_on_with_any_game_and_is_judged_in_the_background(hearts_home, monkeypatch):
    monkeypatch.setattr("hearts_game.coach.progress.background.RECENT_HANDS", 2)
    over, older, _ = (saved_game(hearts_home, hands) for hands in (None, 1, 0))
    (hearts_home / "games" / "0.json").write_text("{")
    with serving(hearts_home, coach=True) as club:
        async with Client(club.link) as page:
            games = (await page.ask("games"))["games"]
            assert [each.get("resumable") for each in games] == [True, True, False, None]
            for game in (over.id, "0", "none"):
                assert await refusal_of(page.ask("continue", game=game)) == "no_game"
            assert await refusal_of(page.ask("past_game", game="../settings")) == "malformed"
            await page.ask("continue", game=older.id)
            assert page.frame["title"] == "Hand 2"

            assert (await page.ask("progress"))["waiting"] == 2
            await eventually(lambda: not club.judge._is_running)
            progress = await page.ask("progress")
            assert progress["waiting"] == 0
            assert "2 hands" in progress["ratings"][0]["facts"]["Now"]
            past = await page.ask("past_game", game=over.id)
            assert (past["hands"][-1]["scores"], bool(past["turns"])) == (list(over.table.scores), True)


@contextlib.asynccontextmanager
async def judged_beside(name, home, monkeypatch):
    """Yield a page that has judged a saved hand, its history, and the jobs sent to other processes."""
    saved_game(home, hands=1)
    history, jobs, call = read_game(game_paths(home)[0]), [], Processes.call
    monkeypatch.setattr(Processes, "call", lambda *job: jobs.append(job[1]) or call(*job))
    with (
        contextlib.closing(ComparedBot(name)) as bot,
        serving(home, coach=True, study=(history, bot)) as club,
    ):
        async with Client(club.link) as page:
            await page.ask("judge", source="file")
            yield page, history, jobs


async def test_a_bots_choice_is_rated_in_the_coachs_process(hearts_home, monkeypatch):
    async with judged_beside("random", hearts_home, monkeypatch) as (page, _, jobs):
        await page.ask("bots_view", source="file", step=0)
    assert advice.verdict_on in jobs


async def test_a_compared_search_runs_in_another_process(hearts_home, monkeypatch):
    async with judged_beside("pimc", hearts_home, monkeypatch) as (page, history, jobs):
        step = (await page.ask("judge", source="file"))["notes"][1]["step"]
        [chosen] = (await page.ask("bots_view", source="file", step=step))["odds"]
    assert jobs.count(opponents._search) == 1  # and it is not shown its earlier views
    assert chosen["card"] == load("pimc", 0).act(view_at(history.tables[0], 0, step))


async def test_a_file_is_reviewed_with_a_bots_probabilities(hearts_home, tmp_path, hearts, monkeypatch):
    saved_game(tmp_path / "elsewhere", hands=2)
    [path], started = game_paths(tmp_path / "elsewhere"), []
    monkeypatch.setattr(
        launch, "run_server", lambda *given, **named: started.append((*given, named["screen"]))
    )
    assert hearts("review", str(path), "--web", "--hand", "1", "--bot", "normal")[0] == 0
    assert "not both" in hearts("review", str(path), "--web", "--plain")[2]
    [(plan, address, screen)] = started
    assert (address.host, screen, plan.bot.name) == ("127.0.0.1", "review/file", "normal")
    with (
        contextlib.closing(ComparedBot("normal")) as bot,
        serving(hearts_home, coach=True, study=(plan.history, bot)) as club,
    ):
        async with Client(club.link) as page:
            assert (await page.ask("review", source="file"))["title"] == "Hand 1 of 2"
            await page.ask("judge", source="file")
            odds = (await page.ask("bots_view", source="file", step=0))["odds"]
            assert (len(odds), sum(each["tone"] == "chosen" for each in odds)) == (7, 3)
            assert all(
                each["odds"] for each in (await page.ask("decision", source="file", step=0))["options"]
            )
            with pytest.raises(RefusedError, match="no verdict"):
                await page.ask("bots_view", source="file", step=51)
    assert "elsewhere" not in json.dumps(page.messages)
    assert not (hearts_home / "verdicts").exists()
