"""Kept verdicts, points lost per hand, history and practice, in both faces."""

import itertools
import time

import pytest

from hearts_env.cards import card_name, card_names
from hearts_env.home import home_folder
from hearts_game.coach.progress import background
from hearts_game.coach.progress.drill import Drill
from hearts_game.coach.progress.journal import Journal
from hearts_game.coach.progress.rating import Rating, ratings
from hearts_game.coach.search import Coach
from hearts_game.positions.hands import decisions
from hearts_game.storage.store import Store
from hearts_game.storage.verdicts import JudgedGame, JudgedHand, Note
from hearts_game.table import history
from hearts_game.table.history import latest_history
from hearts_game.text import advice, progress
from hearts_game.text.words import Names
from sessions import PATIENCE, new_game, play_on, playing, window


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
    assert ratings(journal())[0].loss == pytest.approx(sum(note.loss for note in notes))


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
    assert f"{kept.hand(past, past.start).loss:.1f} over your last 1 hand" in hearts("stats")
    monkeypatch.setattr(background, "RECENT_HANDS", 2)
    assert "not yet judged: 1" in hearts("stats")
    assert "over your last 2 hands" in hearts("stats", "--judge")


def judged(loss, kind="lead"):
    note = Note(
        step=1,
        cards=[0],
        best=[1],
        loss=loss,
        is_mistake=True,
        kind=kind,
        cause="void",
        costs=[],
    )
    return JudgedHand(number=0, notes=[note], complete=True)


def test_progress_has_a_trend_a_split_and_a_level(monkeypatch):
    hard = 2.0
    monkeypatch.setattr("hearts_game.coach.progress.rating.LEVEL_LOSSES", {"normal": 5.0, "hard": 1.5})
    rating = Rating(
        "classic", [judged(20 + n % 2) for n in range(50)] + [judged(hard, "pass"), judged(hard)] * 25
    )
    assert (rating.loss, rating.level) == (pytest.approx(hard), "hard")
    assert progress.facts(rating)["Trend"].startswith("improving: 20.5, then")
    assert rating.by_kind()["pass"] == pytest.approx(hard / 2)
    assert rating.blocks()[0] == ("1-10", 20.5)
    assert progress.facts(Rating("classic", [judged(1), judged(9)] * 10))["Trend"].startswith(
        "no clear change"
    )


def test_a_game_with_an_undo_stays_out_of_the_progress(hearts_home):
    for name, counts in (("a", True), ("b", False)):
        JudgedGame(counts=counts, hands={"x": judged(3 + counts)}).write(
            hearts_home / "verdicts" / f"{name}.json"
        )
    assert [rating.loss for rating in ratings(journal())] == [4]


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
    text = hearts("play", typed=[*typed, "practice", "2c 2c", card_names(worst.cards), "skip", "quit"])
    for phrase in (
        f"against Heuristic: {progress.label(past)[2]}",
        "There is no game '9'",
        "Turning points:",
        "1. " + advice.choice_made(worst)[:8],
        "deals that fit what you knew",
        "hearts play --code",
        "Points lost per hand, small deck",
        "Not yet.",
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
