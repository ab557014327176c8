"""The guided hand, the lessons and the daily deal."""

import collections
import random
import shutil
from datetime import date, timedelta

import pytest

from hearts_env import FileError, IllegalMoveError, Rules
from hearts_env.cards import card_name, card_names
from hearts_game.coach.learning.first_hand import TOPICS, Guide, first_hand, is_newcomer
from hearts_game.coach.learning.lessons import LESSONS, Course, puzzles
from hearts_game.faces.plain import learning as plain_learning
from hearts_game.faces.tui.app import HeartsApp
from hearts_game.positions.knowledge import unseen
from hearts_game.storage.learning import DailyRecord, PuzzleRecord
from hearts_game.storage.store import Store
from hearts_game.table import daily
from hearts_game.table.bots import SeatedBots
from hearts_game.text import lessons
from hearts_game.text.first_hand import remark
from hearts_game.text.words import Names
from sessions import SAMPLES, Player, hand_over, mid_trick, play_on, playing, window

DAY = date(2027, 1, 1)
ODD_RULES = {"passing": "none", "breaking": "none", "moon": "none", "jack_of_diamonds": True}


@pytest.fixture
def store(hearts_home):
    return Store(hearts_home)


@pytest.fixture
def quick_expert(monkeypatch):
    monkeypatch.setattr(daily, "EXPERT", "heuristic")


@pytest.mark.parametrize(
    ("rules", "absent"),
    [("standard", {"jack"}), ("small", {"jack"}), (ODD_RULES, {"pass", "broken", "unbroken", "moon"})],
)
def test_the_guide_explains_each_rule_in_force_once(store, rules, absent):
    session, guide, rng, said = first_hand(Rules.of(rules)), Guide(store), random.Random(0), {}
    bots = SeatedBots(session)
    assert is_newcomer(store)
    while "end" not in said:
        if move := bots.next_move():
            move.make()
            continue
        view = session.state(0).view
        for topic in guide.new_topics(view):
            assert topic not in said
            said[topic] = remark(topic, view, Names())[1]
        if view.legal:
            session.advance(rng.choice(session.table.legal))
    assert set(said) == set(TOPICS) - absent
    assert f"which is {7 if rules == 'small' else 13} points" in said["queen"]
    assert store.learning().guided
    assert not is_newcomer(store)


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_puzzle_has_a_clear_answer_that_its_lesson_teaches(lesson):
    own = puzzles(lesson)
    assert len(own) >= 5
    assert [puzzle.difficulty for puzzle in own] == sorted(puzzle.difficulty for puzzle in own)
    for puzzle in own:
        assert puzzle.idea
        assert puzzle.view.seat == 0
        assert puzzle.right < set(puzzle.figures) == set(puzzle.view.legal)
        for card, figures in puzzle.figures.items():
            assert figures.loss <= 0.25 if card in puzzle.right else figures.loss >= 0.7
            said = lessons.feedback(puzzle, card, Names())
            assert f"you {'pass' if puzzle.view.passing else 'play'} {card_name(card)}" in said
            if card not in puzzle.right:  # the answer is kept back for another try
                assert said.endswith("with the best card.")


def test_what_a_puzzle_says_of_a_lead_is_true_of_each_card():
    def may_win(view, card):
        out = [other for other in unseen(view) if other // 13 == card // 13]
        return not out or min(out) < card

    by_idea = collections.defaultdict(list)
    for puzzle in (*puzzles("voids"), *puzzles("queen")):
        by_idea[puzzle.idea].append(puzzle)
    assert min(len(by_idea["lead_round_void"]), len(by_idea["hold_off"])) > 0
    for puzzle in by_idea["lead_round_void"]:  # "Q♠ could be thrown on such a trick"
        assert all(may_win(puzzle.view, card) for card in puzzle.figures.keys() - puzzle.right)
    for puzzle in by_idea["hold_off"]:  # "sure to give the lead away"
        assert not any(may_win(puzzle.view, card) for card in puzzle.right)


def test_the_passing_lesson_teaches_a_void_where_a_higher_card_is_wrong():
    voids = [puzzle for puzzle in puzzles("passing") if puzzle.idea == "pass_for_void"]
    assert len(voids) >= 2
    for puzzle in voids:
        kept = set(puzzle.view.hand) - puzzle.right
        assert all(card // 13 != puzzle.best // 13 for card in kept)
        assert any(card % 13 > puzzle.best % 13 for card in kept)
        assert "is the last of your" in lessons.feedback(puzzle, puzzle.best, Names())


def test_two_windows_add_to_one_record_of_the_lessons(store, hearts_home):
    one, other = Course(store), Course(Store(hearts_home))
    first, second, *rest = puzzles("ducking")
    with pytest.raises(IllegalMoveError):
        one.answer(first, min(set(range(52)) - set(first.view.legal)))
    assert not one.answer(first, min(first.figures.keys() - first.right))
    assert other.answer(second, second.best)
    assert one.answer(first, first.best)
    assert not other.answer(second, min(second.figures.keys() - second.right))
    assert one.standings()["ducking"] == (2, 1, 2 + len(rest))
    assert other.to_do("ducking") == rest


def test_progress_that_cannot_be_saved_is_kept_until_it_can(store, hearts_home):
    hearts_home.mkdir(exist_ok=True)
    (hearts_home / "locks").touch()
    store.change_learning(lambda old: old.with_answer("a", right=False))
    assert "Cannot save" in store.take_notices()[0]
    (hearts_home / "locks").unlink()
    store.change_learning(lambda old: old.with_answer("a", right=True))
    assert Store(hearts_home).learning().puzzles == {"a": PuzzleRecord(misses=1, solved=True)}


def test_the_sample_of_version_1_opens(store, hearts_home):
    hearts_home.mkdir(exist_ok=True)
    shutil.copy(SAMPLES / "game-learning-v1.json", hearts_home / "learning.json")
    assert list(store.learning().puzzles.values()) == [PuzzleRecord(misses=1, solved=True)]
    assert daily.daily_results(store) == [(DAY, 23, 5)]
    assert daily.DailyHand(store, DAY).table.points[0] == store.learning().on(DAY).points
    assert mid_trick(daily.DailyHand(store, daily.day_to_play(store, DAY + timedelta(9))))


def test_a_dates_deal_and_opponents_never_change():
    table = daily.daily_deal(DAY)
    assert card_names(table.hands[0], symbols=False) == "5D 9D QD 8H 9H 10H JH AH 3S 5S 6S 7S QS"
    assert (table.rules, table.pass_offset) == (Rules(), 2)
    assert (daily.OPPONENTS, daily.EXPERT) == (("hard-v2",) * 3, "expert-v2")
    assert daily.daily_deal(DAY + timedelta(1)).hands != table.hands


def test_the_daily_deal_has_one_attempt_which_no_quit_or_second_window_renews(
    store, hearts_home, quick_expert
):
    late = daily.DailyHand(Store(hearts_home), DAY)
    first = play_on(daily.DailyHand(store, DAY), lambda hand: hand.table.tricks and hand.table.turn == 0)
    for refused in (first.undo, first.note_hint):
        with pytest.raises(IllegalMoveError, match="daily deal has no"):
            refused(0)
    late.choose(0, late.table.legal[-3:])
    late.pass_chosen(0)
    assert late.table.actions == first.table.actions
    assert daily.day_to_play(store, DAY + timedelta(2)) == DAY
    assert daily.daily_results(store) == []
    finished = play_on(daily.DailyHand(store, DAY), hand_over).table
    assert finished.actions[: len(first.table.actions)] == first.table.actions
    results = [(DAY, finished.points[0], daily.experts_hand(DAY).points[0])]
    assert daily.daily_results(store) == results
    first.play(0, first.table.legal[0])
    assert first.table.actions == finished.actions
    assert store.learning().on(DAY) == DailyRecord(
        moves=card_names(finished.actions, symbols=False), points=results[0][1], expert=results[0][2]
    )
    assert daily.day_to_play(store, DAY + timedelta(2)) == DAY + timedelta(2)


@pytest.mark.parametrize("record", [{"moves": "XX"}, {"moves": "", "points": 3}, {"moves": "10c"}])
def test_a_damaged_attempt_is_refused_and_left_as_it_is(store, record):
    damaged = store.change_learning(lambda old: old.with_daily(DAY, DailyRecord(**record)))
    with pytest.raises(FileError, match=r"damaged at 2027-01-01.*Take that day out"):
        daily.DailyHand(store, DAY)
    assert store.learning() == damaged


async def test_the_command_line_goes_straight_to_each_screen():
    for start, screen in (("lessons", "LearnScreen"), ("daily", "DailyScreen"), ("guided", "Dialog")):
        with window() as lobby:
            async with HeartsApp(lobby, start).run_test() as pilot:
                await Player(pilot).reaches(screen)


def test_the_plain_game_offers_the_guided_hand_once_and_has_the_lessons(hearts):
    assert "Type guided" in hearts("play", typed=["guided", "quit"])
    assert "Type guided" not in hearts("play")
    text = hearts("play", "--guided", "--rules", "small", plays=True)
    assert all(part in text for part in ("The pass:", "Following suit:", "Those are the rules"))
    first = puzzles("passing")[0]
    wrong, whole = min(first.figures.keys() - first.right), card_names([*first.view.passed, first.best])
    typed = ["9", "1", "hint", "read", card_name(wrong), whole, *["skip"] * (len(puzzles("passing")) - 1)]
    text = hearts("play", "--lessons", typed=typed)
    said = ("no lesson '9'", "hint does not apply", "Still out", "Not that one.", "Right.", "Passing: 1 of")
    assert all(part in text for part in said)
    assert "takes no --seed" in hearts("play", "--daily", "--seed", 0, status=1)


def test_the_plain_daily_deal_is_played_once(hearts, quick_expert):
    text = hearts("play", "--daily", typed=["hint", "undo"], plays=True)
    assert all(part in text for part in ("hint does not apply", "has no undo", "In 1 deal"))
    again = hearts("play", "--daily", plays=True)
    assert "Your cards" not in again
    assert again.splitlines()[-3:] == text.splitlines()[-3:]


def test_the_plain_daily_deal_says_when_a_later_one_waits_and_takes_questions(
    hearts, store, quick_expert, monkeypatch
):
    monkeypatch.setattr(plain_learning, "at_terminal", lambda: True)
    old = play_on(daily.DailyHand(store, DAY.replace(year=2020)), lambda hand: len(hand.table.plays) > 47)
    last = [card_name(card) for card in old.table.hands[0]]
    text = hearts("play", "--daily", typed=[*last, "score", "rules", "read"])
    assert all(part in text for part in ("a later deal", "\nTotals: You", "The first trick:", "Still out"))
    assert "does not apply" not in text


def test_a_damaged_record_is_mentioned_before_the_first_question(hearts, hearts_home, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    hearts_home.mkdir(exist_ok=True)
    (hearts_home / "learning.json").write_text("{")
    monkeypatch.setattr(plain_learning.Learning, "_lesson", interrupt)
    assert "learning-damaged-1.json" in hearts("play", "--lessons", typed=["1"])


async def test_puzzles_on_the_full_screen():
    async with playing() as player:
        await player.click("start here")
        for number, lesson in enumerate(("passing", "ducking")):
            first = puzzles(lesson)[0]
            await player.click(lessons.LESSONS[lesson].title)
            await player.click("Puzzles")
            await player.reaches("PuzzleTable")
            for card, said in ((min(first.figures.keys() - first.right), "Not that"), (first.best, "Right")):
                player.app.screen.action_pick(card)
                await player.press("enter")
                await player.sees(said)
                await player.press("enter")
            await player.sees("Puzzle 2 of")
            await player.press("escape")
            await player.until(lambda number=number: player.text.count(" 1 of ") == number + 1)


async def play_out(player, table_screen):
    """Play low cards and dismiss every dialog, and return the dialogs' text."""
    said = []
    while player.screen_name != "LastSheet":
        screen = player.app.screen
        if player.screen_name == "Dialog":
            await player.pilot.pause()
            said.append(player.text)
            screen.answer("OK")
        elif player.screen_name == table_screen and (state := screen.loop.state).choosing_pass:
            screen.loop.choose(state.view.legal[:3])
            screen.action_pass()
        elif player.screen_name == table_screen and state.your_turn:
            screen.play_card(state.view.legal[0])
        await player.pilot.pause()
    await player.pilot.pause()
    return "\n".join(said)


async def test_the_guided_hand_on_the_full_screen(store):
    async with playing(preset="small") as player:
        await player.press("l", "enter")
        await player.sees("The aim")
        assert "Following suit" in await play_out(player, "GuidedTable")
        await player.press("enter")
        await player.sees("done")
    assert store.learning().guided


async def test_the_daily_deal_on_the_full_screen(store, quick_expert):
    play_on(daily.DailyHand(store, DAY.replace(year=2020)), lambda hand: len(hand.table.plays) > 40)
    async with playing() as player:
        await player.click("half played")
        await player.press("enter")
        await player.reaches("DailyTable")
        await player.until(lambda: player.app.screen.loop.state.your_turn)
        await player.press("h")
        await player.sees("has no hints")
        await play_out(player, "DailyTable")
        assert "with your cards" in player.text
        await player.press("enter")
        await player.sees("In 1 deal")
        assert "Not played yet" in player.text
