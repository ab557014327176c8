"""The page in real Chromium, against the real server."""

import contextlib
import dataclasses
import threading

import pytest
from playwright.sync_api import expect

from hearts_env import Rules, Table
from hearts_game.faces.web.rooms import opponents
from hearts_game.faces.web.searches.advice import options_of
from hearts_game.storage.game_files import game_paths
from hearts_game.storage.store import Store
from hearts_game.table.game import read_saved_game
from web.browsers import DESKTOP, PHONE, SIDEWAYS, TABLET, Person
from web.clients import SHORT, serving, set_up

ONE_HAND = Rules(target=1, ties="share")
MARKUP = "<img src>"

# The parts of the table that leave the window, scroll or overlap, and how wide each card is to a thumb.
MEASURE = """() => {
  const box = (element) => element.getBoundingClientRect();
  const parts = [".corner > *", ".tools > *", ".plate", ".say > *", ".actions > *", ".pass > *", ".fan"]
    .flatMap((selector) => [...document.querySelectorAll(selector)].map((element) => [element]));
  parts.push(...[".hand", ".trick"].map((group) => [...document.querySelectorAll(`${group} .card`)]));
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const isOut = (a) => a.left < -0.5 || a.top < -0.5
    || a.right > innerWidth + 0.5 || a.bottom > innerHeight + 0.5;
  const faults = parts.flatMap((part, n) => part.flatMap((one) => [
    ...parts.slice(n + 1).flat().filter((other) => meet(box(one), box(other)))
      .map((other) => `${one.className} ${one.innerText} meets ${other.className} ${other.innerText}`),
    ...(isOut(box(one)) ? [`${one.className} is out`] : []),
  ]));
  const main = document.querySelector("main");
  if (main.scrollHeight > main.clientHeight || main.scrollWidth > main.clientWidth) faults.push("it scrolls");
  const widths = [...document.querySelectorAll(".hand .card")].map((card) => {
    const {left, top, width} = box(card);
    const hits = (x) => [16, 44].every((y) => card.contains(document.elementFromPoint(left + x, top + y)));
    return Array.from({length: width / 2}, (_, x) => 2 * x).filter(hits).length * 2;
  });
  return {faults, narrowest: Math.min(...widths)};
}"""

COUNT_MOVES = """() => {
  const animate = Element.prototype.animate;
  window.moves = 0;
  Element.prototype.animate = function (...all) { moves++; return animate.apply(this, all); };
}"""


@pytest.fixture
def folder(hearts_home):
    set_up(hearts_home, speed="instant")
    return hearts_home


def deal_from(club, seed):
    club.plan.options.seed = seed


def seed_where_west_leads():
    """Without a pass, the player then follows to a club, and holds cards that are forbidden."""
    rules = dataclasses.replace(SHORT, passing="none")
    tables = ((seed, Table(rules, seed)) for seed in range(1000))
    return rules, next(
        n for n, table in tables if table.turn == 1 and sum(c < 13 for c in table.hands[0]) == 3
    )


def test_a_whole_game_by_touch_on_a_phone(browser, folder):
    with serving(folder, rules=ONE_HAND) as club, Person(browser, PHONE) as person:
        deal_from(club, 1)
        page = person.open(club.link).page
        person.button("New game").wait_for()
        assert person.accessibility_faults() == []
        person.press("New game")
        person.turn()
        person.tap(chosen := person.held()[0])
        expect(person.said).to_have_text("Choose two more cards to pass to West.")
        page.reload()
        expect(person.said).to_have_text("Choose two more cards to pass to West.")
        person.tap(chosen)
        person.pass_by_touch()
        person.turn()
        game = read_saved_game(game_paths(folder)[0])
        assert person.held(".received") == list(game.table.passes[3])
        assert person.accessibility_faults() == []

        for large in (False, True):
            for size in (SIDEWAYS, (640, 360), *([] if large else [TABLET, DESKTOP]), PHONE):
                person.resize(size)
                measured = page.evaluate(MEASURE)
                assert (size, measured["faults"]) == (size, [])
                assert measured["narrowest"] >= 38, size
            if not large:
                usual = person.cards().first.bounding_box()["width"]
                person.press("Settings")
                page.get_by_label("Larger cards").tap()
                expect(page.locator("html")).to_have_class("large-cards")
                assert person.accessibility_faults() == []
                person.press("Close")
        assert person.cards().first.bounding_box()["width"] > 1.15 * usual

        person.play_hand()
        assert page.locator(".ending .card-row svg").count() == 14
        assert person.accessibility_faults() == []
        person.press("Home")
        person.press("Statistics")
        expect(page.locator(".facts dd").first).to_have_text("1")
        assert person.accessibility_faults() == []
    assert len(Store(folder).statistics().results) == 1


def test_a_whole_game_by_keyboard_on_a_desktop(browser, folder):
    with (
        serving(folder, rules=dataclasses.replace(SHORT, target=14)) as club,
        Person(browser, DESKTOP) as person,
    ):
        deal_from(club, 1)
        page = person.open(club.link).page
        person.button("New game").wait_for()
        keys = page.keyboard.press
        keys("Tab")
        keys("Enter")
        while True:
            while person.turn():
                held = len(person.held())
                if person.is_passing:
                    for key in ("ArrowRight", "Space") * 3 + ("Enter",):
                        keys(key)
                    expect(page.locator(".pass button")).to_have_count(0)
                else:
                    keys("23456789tjqka"[person.held(":not(.dimmed)")[0] % 13])
                    keys("Enter")
                    expect(person.cards()).to_have_count(held - 1)
            if page.locator(".place").count():
                break
            keys("Enter")
            expect(page.locator(".ending .sheet")).to_have_count(0)
        expect(page.locator("#spoken")).to_contain_text("the trick")
        for key, title in (("c", "Score sheet"), ("?", "How to play")):
            keys(key)
            expect(page.locator("dialog h2")).to_have_text(title)
            assert person.accessibility_faults() == []
            keys("Escape")
    [result] = Store(folder).statistics().results
    assert result.hands > 1


def test_cards_move_and_can_be_dragged_refused_hinted_and_taken_back(browser, hearts_home):
    rules, seed = seed_where_west_leads()
    set_up(hearts_home, speed="fast", sound=True)
    with (
        serving(hearts_home, rules=rules, coach=True) as club,
        Person(browser, DESKTOP, motion="no-preference") as person,
    ):
        deal_from(club, seed)
        best = Table(rules, seed).hands[0][0]
        hint = {"best": [best], "figures": [{"card": best, "text": "pick", "tone": "good"}]}
        words = {"headline": "Play low.", "why": "It is safe.", "remarks": []}
        club.workers.coach.call = lambda *_: hint | words  # the real one is tested without a browser
        page = person.open(club.link).page
        page.evaluate(COUNT_MOVES)
        person.press("New game")
        person.turn()
        person.let_cards_land()
        assert page.evaluate("moves") >= 28

        person.tap(person.held(".dimmed")[0])
        expect(person.said).to_have_text("You must follow clubs.")
        person.press("Hint")
        expect(person.cards(f"[data-card='{best}'] .figure")).to_have_text("pick")
        expect(person.said).to_have_text("Play low. It is safe.")

        def listed(_, question):
            words["why"] = f"At depth {question.depth}."
            texts = dict.fromkeys(("headline", "outlook", "legend"), "") | {"depth": words["why"]}
            return texts | {"can_deepen": question.depth == 1, "options": []}, None

        club.workers.coach.call = lambda *job: listed(*job) if job[0] is options_of else hint | words
        page.keyboard.press("w")
        person.press("Look deeper")
        expect(page.locator(".options .notice")).to_have_text("At depth 2.")
        person.press("Close")
        expect(person.said).to_have_text("Play low. At depth 2.")

        page.mouse.move(*person.spot(best))
        page.mouse.down()
        page.mouse.move(640, 350, steps=3)
        page.mouse.up()
        expect(person.cards()).to_have_count(6)
        person.turn()
        person.press("Last trick")
        expect(person.said).to_contain_text("The last trick began with 8♣")
        expect(page.locator(".trick .card")).to_have_count(4)
        person.press("Undo")
        page.locator("dialog .primary").click()
        expect(person.cards()).to_have_count(7)
        expect(page.locator(".corner")).to_contain_text("Not counted")

        page.emulate_media(reduced_motion="reduce")
        person.let_cards_land()
        moves = page.evaluate("moves")
        person.play_by_touch()
        person.turn()
        assert page.evaluate("moves") == moves


def take_turns(people):
    for person in people:
        if person.page.locator(".south .plate.due").count():
            person.play_by_touch()


def test_four_people_play_and_one_drops_out_and_returns(browser, folder):
    with serving(folder, rules=SHORT) as club, contextlib.ExitStack() as stack:
        host, *guests = people = [
            stack.enter_context(Person(browser, size)) for size in (DESKTOP, *[PHONE] * 3)
        ]
        host.open(club.link).press("With friends")
        host.page.get_by_label("Your name").fill("Host")
        host.page.keyboard.press("Enter")
        expect(host.page.locator(".invitation .notice")).to_contain_text("hearts serve --host 0.0.0.0")
        link = host.page.locator(".link input").input_value()
        for number, (guest, name) in enumerate(zip(guests, (MARKUP, "Second", "Third"), strict=True), 1):
            guest.open(link).page.get_by_label("Your name").fill(name)
            guest.page.keyboard.press("Enter")
            guest.press("Settings")
            guest.page.get_by_label("Instant").tap()
            guest.press("Close")
            expect(host.page.locator(".roster bdi").nth(number)).to_have_text(name)
        assert host.accessibility_faults() == []
        host.press("Deal")
        for person in reversed(people):
            person.turn()
            person.pass_by_touch()
        expect(host.page.locator(".west .name")).to_have_text(MARKUP)

        def play(present, *, until):
            """Whoever is due plays, until the host has so many cards."""
            while len(host.held()) > until or (not until and not host.page.locator(".ending .sheet").count()):
                take_turns(present)

        expect(host.cards()).to_have_count(7)
        play(people, until=6)
        leaver = guests.pop()
        leaver.page.close()
        while not host.button("Bot for Third").count():
            take_turns((host, *guests))
        host.press("Bot for Third")
        expect(host.page.locator(".east small")).to_have_text("bot stands in")
        play((host, *guests), until=2)
        leaver.open(link)
        expect(host.page.locator(".east small")).to_have_count(0)
        leaver.cards().first.wait_for()
        assert len(leaver.held()) <= 3
        play(people, until=0)
        for person in people:
            person.press("go on")
        expect(leaver.cards()).to_have_count(7)
    assert [read_saved_game(path).over for path in game_paths(folder)] == [False, True]


def test_a_visitor_is_told_of_the_record_and_the_wait_and_outlives_a_restart(
    browser, folder, tmp_path, monkeypatch
):
    compiled, warm_up = threading.Event(), opponents.warm_up
    monkeypatch.setattr(opponents, "warm_up", lambda: compiled.wait(60) and warm_up())
    study = {"level": "easy", "rules": SHORT, "record": tmp_path / "people.jsonl"}
    with Person(browser, PHONE) as person:
        with serving(folder, **study) as club:
            page = person.open(club.link).page
            expect(page.locator("#banner")).to_contain_text("compiles the engine")
            expect(page.locator(".menu .notice")).to_contain_text("recorded for research")
            compiled.set()
            person.press("New game")
            person.turn()
            held = person.held()
            expect(page.locator(".actions button")).to_have_text(["Last trick"])
        expect(page.locator("#banner")).to_contain_text("Reconnecting")
        page.evaluate("document.querySelector('.table').classList.add('old')")
        with serving(folder, port=club.address.port, **study):
            page.locator(".table:not(.old) .hand .card").first.wait_for()
            expect(page.locator("#banner")).to_be_empty()
            assert person.held() == held
            page.close()
