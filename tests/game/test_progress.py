"""Kept verdicts, the rating, history and practice, in both faces."""

import itertools
import json
import time

import pytest

from hearts_agents import load
from hearts_env import Rules, Table
from hearts_env.cards import card_name, card_names
from hearts_env.home import home_folder
from hearts_game.coach.progress import background
from hearts_game.coach.progress.drill import Drill
from hearts_game.coach.progress.journal import Journal
from hearts_game.coach.progress.rating import LEVEL_LOSSES, Rating, ratings
from hearts_game.coach.search import Coach
from hearts_game.faces.tui.app import ReviewApp
from hearts_game.positions.hands import decisions
from hearts_game.storage.store import Store
from hearts_game.storage.verdicts import JudgedGame, JudgedHand, Note
from hearts_game.table import history
from hearts_game.table.history import latest_history
from hearts_game.text import advice, progress
from hearts_game.text.words import Names
from sessions import PATIENCE, Player, hand_over, new_game, play_on, playing, window


def journal():
    return Journal(Store(home_folder()))


@pytest.fixture
def past(monkeypatch):
    """A finished game, in which every choice but the coach's counts as a mistake."""
    monkeypatch.setattr("hearts_game.coach.advice.is_clear", lambda cost: cost.loss > 0)
    with window() as lobby:
        lobby.begin(play_on(new_game()))
    return latest_history(home_folder())


@pytest.fixture
def mistakes(past):
    notes = journal().judge(past, past.start, Coach())
    return sorted((note for note in notes if note.is_mistake), key=lambda note: -note.loss)


def test_a_kill_during_judging_loses_nothing(past, monkeypatch):
    first = list(itertools.islice(journal().judge(past, 0, Coach()), 2))
    asked, verdict_at = [], Coach.verdict_at
    monkeypatch.setattr(Coach, "verdict_at", lambda *call: asked.append(call[3]) or verdict_at(*call))
    assert not ratings(journal())
    notes = list(journal().judge(past, 0, Coach()))
    assert (notes[:2], asked) == (first, decisions(past.tables[0], 0)[2:])
    assert ratings(journal())[0].hands == [journal().hand(past, 0)]


def test_damaged_verdicts_are_judged_again_and_newer_ones_left_alone(past, hearts_home):
    path = hearts_home / "verdicts" / f"{past.game_id}.json"
    path.parent.mkdir()
    for text, kept in (('{"version": 9}', True), ("{", False)):
        path.write_text(text)
        assert next(journal().judge(past, 0, Coach()))
        assert (path.read_text() == text) == kept


def test_the_latest_hands_are_judged_in_the_background(past, monkeypatch, hearts):
    monkeypatch.setattr(background, "RECENT_HANDS", 1)
    kept, deadline = journal(), time.monotonic() + PATIENCE
    with background.BackgroundJudge(kept) as judge:
        judge.wake()
        while not kept.hand(past, past.start).complete and time.monotonic() < deadline:
            time.sleep(0.01)
    assert not judge.running
    assert [hand.number for hand in journal().game(past.game_id).hands.values()] == [past.start]
    assert f"{ratings(kept)[0].loss:z.1f} over your last 1 hand" in hearts("stats")
    monkeypatch.setattr(background, "RECENT_HANDS", 2)
    assert "not yet judged: 1" in hearts("stats")
    assert "over your last 2 hands" in hearts("stats", "--judge")


def judged(mistakes, hinted=0, kind="lead", loss=1.5):
    """A hand of ten decisions, of which the first are mistakes and the last were hinted."""
    facts = {"cards": [0], "best": [1], "kind": kind, "cause": "void", "costs": [], "depth": 1, "par": 0.5}
    notes = [
        Note(
            step=n,
            loss=loss if n < mistakes else 0.5,
            is_mistake=n < mistakes,
            hinted=n >= 10 - hinted,
            **facts,
        )
        for n in range(10)
    ]
    return JudgedHand(number=0, notes=notes, complete=True)


@pytest.fixture
def levels(monkeypatch):
    for level, loss in {"easy": 5.0, "normal": 1.5, "hard": 0.0, "expert": -0.7}.items():
        monkeypatch.setitem(LEVEL_LOSSES, level, loss)


def test_progress_has_a_trend_and_a_split():
    rating = Rating("classic", [judged(2)] * 50 + [judged(1, kind="pass"), judged(0)] * 25)
    assert progress.facts(rating)["Trend"].startswith("improving: 2.0, then 0.5")
    assert (rating.loss, rating.by_kind()["pass"], rating.blocks()[0]) == (0.5, 0.5, ("1-10", 2))
    steady = Rating("classic", [judged(1)] * 9 + [judged(0), judged(1)] * 5 + [judged(2)])
    assert progress.facts(steady)["Trend"].startswith("no clear change")


def test_the_rating_is_againsthards_choices_and_caps_each_decision():
    assert Rating("classic", [judged(1, loss=40)]).loss == 3
    assert Rating("classic", [judged(4, loss=0)]).loss == -2
    hand, hard = Table(seed=4), load("hard")
    while not hand.hand_over:
        hand.play(hard.act(hand.view()))
    notes = [verdict.note() for verdict in Coach().judge(hand, 1)]
    assert sum(note.loss for note in notes) > 1  # all of it noise, at so few samples
    assert Rating("classic", [JudgedHand(number=0, notes=notes)]).loss == 0


@pytest.mark.parametrize(
    ("lost", "hands", "level"),
    [
        (1, 50, "Normal (1.5)"),
        (1, 12, "Normal (1.5) or Hard (0.0)"),
        (0, 20, "Hard (0.0) or Expert (-0.7)"),
        (3, 50, "between Easy (5.0) and Normal (1.5)"),
        (9, 50, "not yet Easy (5.0)"),
        (0, 4, "too few unaided hands to tell"),
    ],
)
def test_every_level_that_the_interval_covers_is_named(levels, lost, hands, level):
    assert progress.facts(Rating("classic", [judged(lost)] * hands))["Level"] == level


def test_hinted_decisions_neither_help_nor_harm_the_rating(levels):
    assert Rating("classic", [judged(1, hinted=5)] * 20).loss == 2
    assert Rating("classic", [judged(10, hinted=2)] * 20).loss == pytest.approx(10)
    assert not Rating("classic", [judged(0, hinted=8)] * 50).levels


def test_copying_every_hint_earns_no_rating(hearts):
    game = new_game()
    while not play_on(game, lambda game: game.state(0).your_turn or hand_over(game)).table.hand_over:
        game.note_hint(0)
        best = Coach().hint(game.table.view(0)).best
        if game.state(0).choosing_pass:
            game.choose(0, best)
            game.pass_chosen(0)
        else:
            game.play(0, *best)
    kept = journal()
    assert all(note.hinted for note in kept.judge(history.History.of(game, 0), 0, Coach()))
    assert kept.game(game.id).counts
    assert journal().game(game.id).rules == game.table.rules
    assert not ratings(journal())


def test_a_game_with_an_undo_stays_out_of_the_progress(hearts_home):
    for name, counts in (("a", True), ("b", False)):
        JudgedGame(counts=counts, hands={"x": judged(3 + counts)}).write(
            hearts_home / "verdicts" / f"{name}.json"
        )
    assert [rating.loss for rating in ratings(journal())] == [4]


@pytest.mark.parametrize(
    ("rules", "level"),
    [
        ({"moon": "subtract", "passing": "left", "first_lead": "any_club", "target": 50}, "Normal (1.5)"),
        ({"jack_of_diamonds": True, "target": 30}, "under other rules (yours: J♦ is -10, game to 30)"),
        ({"passing": "none"}, "(yours: no passing)"),
        ({"moon": "none", "no_trick_bonus": True}, "(yours: no moon, no trick is -5)"),
        ({"deck": "small"}, "(yours: small deck)"),
    ],
)
def test_a_level_is_named_only_under_rules_that_keep_the_stakes(levels, hearts_home, rules, level):
    hands, rules = {str(number): judged(1) for number in range(25)}, Rules(**rules)
    JudgedGame(rules=Rules(), hands=hands).write(hearts_home / "verdicts" / "a.json")
    JudgedGame(deck=rules.deck, rules=rules, hands=hands).write(hearts_home / "verdicts" / "b.json")
    found = ratings(journal())
    assert len(found) == (1 if level.startswith("Normal") else 2)
    assert found[0].levels == ("normal",)
    assert progress.facts(found[-1])["Level"].endswith(level)


def test_an_earlier_releases_verdicts_are_judged_again_and_keep_their_practice(
    past, mistakes, hearts_home, monkeypatch
):
    path, fresh = hearts_home / "verdicts" / f"{past.game_id}.json", journal().hand(past, past.start).notes
    stored = json.loads(path.read_text()) | {"version": 1}
    [hand] = stored["hands"].values()
    released = ("step", "cards", "best", "is_mistake", "kind", "cause", "costs")
    then = {"loss": 9.0, "explanation": "As it was said.", "tries": 2, "solved": True}
    hand["notes"] = [{key: note[key] for key in released} | then for note in hand["notes"]]
    path.write_text(json.dumps(stored))
    monkeypatch.setattr(background, "RECENT_HANDS", 1)
    assert not ratings(journal())
    [waiting] = background.waiting_hands(journal())
    list(journal().judge(*waiting, Coach()))
    again = journal().hand(past, past.start).notes
    assert again == tuple(note.model_copy(update={"tries": 2, "solved": True}) for note in fresh)
    assert ratings(journal())


def test_a_deeper_look_becomes_the_verdict_in_reviews_and_in_practice(past, mistakes):
    step = mistakes[0].step
    deeper = next(Coach().deeper(journal().verdict(past, past.start, step, Coach()))).note()
    journal().keep(past, past.start, deeper)
    assert journal().keep(past, past.start, mistakes[0]) == deeper != mistakes[0]
    assert journal().verdict(past, past.start, step, Coach()).note() == deeper
    drill = Drill(journal())
    assert (drill.puzzles[0].step, drill.hint().depth) == (step, 2)


def test_a_plain_review_takes_any_seat_and_a_deeper_look(hearts, past, mistakes):
    typed = ["history", "game 2", "review", "deeper 1", "seat south", "seat north", "quit", "quit"]
    own, norths = hearts("play", typed=typed).split("From North's seat")
    assert "(A deeper look.)" in own
    assert "Name a seat: You, West, North, East." in own
    deal = [card_names(cards, symbols=False) for cards in past.tables[-1].deal]
    assert f"You (Heuristic) held {deal[2]}" in norths
    assert f"South held {deal[0]}" in norths
    assert len(journal().game(past.game_id).hands) == 1  # North's verdicts are not the player's


async def test_the_full_screen_review_takes_any_seat_and_a_deeper_look(past, mistakes):
    with window() as lobby:
        async with ReviewApp(lobby.store, past).run_test() as pilot:
            player, review = Player(pilot), pilot.app.screen
            await player.press("m", "w")
            await player.sees("Deeper look")
            await player.press("d")
            await player.sees("with 10 times the deals")
            assert review.verdict.depth == 10
            assert list(lobby.store.looks().depths.values()) == [10]
            await player.press("escape", "o")
            await player.sees("West, hand")
            await player.until(lambda: not review.judging)
            assert [note.step for note in review.verdicts] == decisions(past.tables[-1], 1)
            assert "South" in player.text


def test_turning_points_name_what_happened():
    game = history.History.of(play_on(new_game("standard", seed=3)), 0)
    turns = progress.story(game, Names())
    assert len(turns) == 3
    for turn in turns:
        hand = game.tables[int(turn.split()[1].strip(":")) - 1]
        taker = next(seat for seat in range(4) if 49 in hand.taken[seat])
        assert turn.split()[2] == ("you", "West", "North", "East")[taker]
        assert ("moon" in turn) == (hand.shooter is not None)


def test_a_mistake_comes_back_until_it_is_put_right(mistakes):
    worst, drill = mistakes[0], Drill(journal())
    assert [puzzle.step for puzzle in drill.puzzles] == [note.step for note in mistakes]
    assert drill.answer(worst.cards).is_mistake
    drill = Drill(journal())
    assert drill.puzzles[-1].step == worst.step
    drill.puzzles.rotate(1)
    assert not drill.answer(Coach().hint(drill.puzzles[0].view).best).is_mistake
    assert worst.step not in [puzzle.step for puzzle in Drill(journal()).puzzles]


def test_the_plain_game_has_history_retries_and_practice(hearts, past, mistakes):
    worst = mistakes[0]
    typed = [
        "history",
        "game 9",
        "game 2",
        "review",
        "show 1",
        "retry 1",
        "quit",
        "share",
        "quit",
        "progress",
    ]
    text = hearts(
        "play", typed=[*typed, "practice", "read", "2c 2c", card_names(worst.cards), "hint", "skip", "quit"]
    )
    for phrase in (
        f"against Heuristic: {progress.label(past)[2]}",
        "There is no game '9'",
        "Turning points:",
        "1. " + advice.choice_made(worst)[:8],
        "deals that fit what you knew",
        "hearts play --code",
        "Points lost per hand against Hard, small deck",
        "Still out:",
        "Not yet.",
        advice.COMES_BACK,
    ):
        assert phrase in text
    retry = text.split("This is a replay")[1].split("The replay is over")[0]
    assert (f"Trick {(worst.step + 3) // 4}." if worst.step else "Pass 3 cards") in retry


async def test_history_reads_only_the_games_in_sight_and_leads_to_a_retry(
    past, mistakes, hearts_home, monkeypatch
):
    for number in range(300):
        (hearts_home / "games" / f"2000-{number:03}.json").write_text("{")
    read = []
    monkeypatch.setattr(
        "hearts_game.faces.tui.study.history.read_game",
        lambda path: read.append(path) or history.read_game(path),
    )
    play = next(note for note in mistakes if note.step)
    async with playing() as player:
        await player.click("History")
        await player.sees("Game 1 of 301")
        assert progress.story(past, Names())[0][:20] in player.text
        assert len(read) < 24
        await player.press("end")
        await player.sees("damaged")
        await player.press("home", "enter")
        player.app.screen.action_go(play.step)
        await player.press("e")
        await player.sees(f"With {card_name(*play.cards)}")
        await player.press("escape", "w")
        await player.sees("Your choice")
        await player.press("escape", "r")
        await player.reaches("TableScreen")
        assert player.app.screen.loop.state.view.plays == past.tables[-1].plays[: play.step - 1]


async def test_practice_and_progress_on_the_full_screen(mistakes):
    async with playing(one_click=True, card_style="ascii") as player:
        await player.press("g")
        await player.sees("Points lost per hand")
        assert player.text.isascii()
        await player.press("escape", "p")
        await player.sees(f"0 right, {len(mistakes)} to go")
        await player.press("w")
        await player.sees("The hand so far")
        await player.press("enter")
        drill = player.app.screen
        for card in Coach().hint(drill.loop.state.view).best:
            await drill.run_action(f"pick({card})")
        await player.press("p")
        await player.sees("Right. You")
        assert f"1 right, {len(mistakes) - 1} to go" in player.text
        await player.press("enter")
        await player.sees("You went wrong here")
