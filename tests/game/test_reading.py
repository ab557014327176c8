"""Reading the table, and the coach's word straight after a mistake."""

import itertools
import random

import pytest

from hearts_agents import load
from hearts_env import Rules, Table
from hearts_env.cards import QUEEN, card_name, card_names
from hearts_game.coach.looks import keep_look
from hearts_game.coach.reading import Moon, moon_on, read_table
from hearts_game.coach.search import Coach
from hearts_game.coach.speaking_up import objection
from hearts_game.faces.plain import commands, dialogue
from hearts_game.faces.tui.table import watching
from hearts_game.positions.codes import code_of
from hearts_game.positions.knowledge import point_cards
from hearts_game.storage.saves import Save
from hearts_game.table.game import Game
from hearts_game.text import reading
from hearts_game.text.words import Names
from redealing import redealt
from sessions import continuing, last_save, new_game, put_in_save


def moments(rules, seed):
    table, bot = Table(Rules.of(rules), seed), load("heuristic")
    while not table.hand_over:
        yield table
        table.play(bot.act(table.view()))


@pytest.mark.parametrize(("rules", "seed"), [("standard", 1), ("small", 2)])
def test_a_reading_is_true_at_any_moment_and_comes_from_the_view_alone(rules, seed):
    rng, voids, guesses = random.Random(seed), 0, 0
    for table in moments(rules, seed):
        seat = rng.randrange(4)
        read = read_table(view := table.view(seat))
        assert read == read_table(redealt(table, seat, rng, swaps=3).view(seat))
        assert reading.paragraphs(read, view, Names(you=seat))
        if table.passing:
            continue
        others = sorted(card for other in range(4) if other != seat for card in table.hands[other])
        assert [card for suit in read.out for card in suit] == others
        for other, hand in enumerate(table.hands):
            assert set(read.known[other]) <= set(hand)
            assert not {card // 13 for card in hand} & set(read.voids[other])
            if QUEEN in hand:
                assert read.queen[other] > 0
                assert (read.queen[other] == 1) == (other == seat or QUEEN in read.known[other])
                guesses += read.queen[other] < 1
        assert read.queen is None or sum(read.queen) == pytest.approx(1)
        voids += any(read.voids)
    assert voids > 3
    assert guesses


def test_the_moon_warning_needs_one_taker_enough_points_and_a_moon_in_the_rules():
    warned = quiet = 0
    for seed in range(8):
        for table, moonless in zip(moments("standard", seed), moments({"moon": "none"}, seed), strict=True):
            moon, taken = moon_on(table.view(2)), [point_cards(cards) for cards in table.taken]
            assert moon_on(moonless.view(2)) is None
            if moon:
                assert sum(map(len, taken)) == len(taken[moon.seat]) == moon.hearts + moon.queen > 2
                assert bool(reading.moon_warning(table.view(2), Names(you=2))) == (moon.seat != 2)
            warned += moon is not None
            quiet += sum(map(len, taken)) == 1
    assert min(warned, quiet) > 5
    assert "West has every point so far (2 hearts and Q♠)" in reading.moon(Moon(1, 2, True), Names())


def test_a_moon_that_has_been_shot_is_no_longer_a_threat():
    rules, shot = Rules.of({"preset": "small", "jack_of_diamonds": True}), 0
    for seed in range(200):
        table = Table(rules, seed)
        while not table.settled:
            if any(len(point_cards(cards)) == 8 for cards in table.taken):  # and J♦ is still out
                shot += 1
                assert moon_on(table.view(0)) is None
            table.play(table.legal[0 if table.passing else -1])
    assert shot


def game_at(wanted):
    """Return a game at the first turn of the player's that fits, in the first hand of some seed."""
    tables = (table for seed in range(200) for table in moments("standard", seed))
    table = next(table for table in tables if table.turn == 0 and len(table.plays) < 40 and wanted(table))
    save = Save.new(table.rules, ("low",) * 3, table.seed)
    return Game(save.model_copy(update={"hands": (card_names(table.actions),)}))


async def test_both_faces_warn_of_a_moon_and_read_the_table(hearts):
    game = game_at(lambda table: reading.moon_warning(table.view(), Names()))
    async with continuing(game) as player:
        await player.sees("has every point so far (")
        await player.press("r")
        await player.sees("Still out")
    text = hearts("play", typed=["read"])
    assert text.count("Moon warning") == 3  # with each question, and in the reading
    assert "The queen of spades:" in text


async def test_the_moon_warning_stands_beside_a_hint_and_without_hand_scores(hearts, monkeypatch):
    monkeypatch.setattr("hearts_game.coach.search.SAMPLES", 16)
    game = game_at(lambda table: reading.moon_warning(table.view(), Names()))
    async with continuing(game, hand_scores=False) as player:
        await player.sees("has every point so far.")
        for size in ((44, 30), (80, 24)):
            await player.resize(size)
            assert all(key in player.text for key in ("R Read", "S Settings", "Esc Home"))
        await player.press("h")
        await player.sees("Show me")
        assert "Moon warning: " in player.text.splitlines()[0]
    assert "has every point so far." in hearts("play")


async def test_the_bots_wait_while_a_reading_is_made(monkeypatch):
    waited = []
    async with continuing(game_at(lambda table: table.tricks)) as player:
        table = player.app.screen
        monkeypatch.setattr(
            watching, "read_table", lambda view: waited.append(not table.watched.is_set()) or read_table(view)
        )
        await player.press("r")
        await player.sees("Still out")
        await player.press("escape")
        await player.until(table.watched.is_set)
    assert waited == [True]


def can_blunder(table):
    """The player is last to a trick of low spades, with Q♠ and a spade that would lose."""
    if len(table.trick) != 3 or table.trick[0].card // 13 != 3 or table.points[0]:
        return False
    return QUEEN in table.legal and table.legal[0] < max(card for _, card in table.trick) < QUEEN


@pytest.fixture
def blunder(monkeypatch):
    monkeypatch.setattr("hearts_game.coach.search.SAMPLES", 64)
    return game_at(can_blunder)


def test_the_coach_objects_only_to_a_clear_mistake(blunder):
    view = blunder.table.view()
    verdict = objection(Coach(), view, [QUEEN])
    assert verdict.is_mistake
    assert objection(Coach(), view, verdict.best) is None


def test_the_plain_coach_speaks_when_asked_to_and_takes_the_card_back(hearts, blunder):
    put_in_save(blunder)
    text = hearts("play", typed=["speak on", "QS", "what?", "undo"])
    assert "Coach: " in text
    assert "will not count" in text
    assert (last_save().hands, last_save().counts) == (blunder.to_save().hands, False)
    assert "Coach: " not in hearts("play", typed=["speak off", "QS"])


def test_asking_why_counts_as_a_hint(hearts, blunder):
    put_in_save(blunder)
    hearts("play", typed=["why", "why QS"])
    assert last_save().hinted == ((0, len(blunder.table.plays) + 1),)


async def test_a_deeper_hint_stands_when_a_pass_is_chosen_and_when_the_coach_speaks(monkeypatch):
    depths = []
    monkeypatch.setattr(
        "hearts_game.faces.tui.table.watching.objection", lambda *call: depths.append(call[3])
    )
    async with continuing(new_game(), coach_speaks=True) as player:
        screen = player.app.screen
        view = screen.loop.state.view
        keep_look(player.app.store, view, 2)
        await screen.run_action("hint")
        await player.until(lambda: screen.hint)
        deeper = Coach().hint(view, depth=2)
        for card in next(cards for cards in itertools.combinations(view.hand, 3) if not deeper.rated(cards)):
            await screen.run_action(f"pick({card})")
        await player.until(lambda: screen.considered)
        assert screen.hint.shown == deeper.shown
        await screen.run_action("pass")
        await player.until(lambda: depths)
        assert depths == [2]


async def test_the_table_waits_for_the_coach_and_plays_on_or_takes_back(blunder):
    before = blunder.table.actions
    async with continuing(blunder, coach_speaks=True) as player:
        game = player.app.lobby.game
        await player.press("q", "enter")
        await player.sees("will not count")
        assert game.table.actions == (*before, QUEEN)
        await player.click("Take it back")
        await player.sees("Not counted")
        assert game.table.actions == before
        await player.press("q", "enter")
        await player.click("Play on")
        await player.reaches("TableScreen")
        assert game.table.actions[: len(before) + 1] == (*before, QUEEN)


def test_no_command_of_the_game_is_ever_taken_for_a_card(hearts, monkeypatch):
    known, run_command = set(), commands.run_command
    monkeypatch.setattr(
        dialogue, "run_command", lambda some, line: known.update(some) or run_command(some, line)
    )
    hearts("play", typed=["last"])
    assert {"hint", "score", "history", "daily"} < known <= {w for ws in commands.PLACES.values() for w in ws}
    table = Table(seed=3, scores=(5, 6, 7, 8))
    typed = ["score", "history", "skip", "name west Ann", "questions", f"pass {card_name(table.legal[0])}"]
    text = hearts("play", "--code", code_of(table), typed=typed)
    assert "is not a card" not in text
    assert "\nTotals: You 5, West 6, North 7, East 8." in text
    assert "history does not apply here: it works at your turn in a whole game" in text
    assert all(part in text for part in ("Pass 2 more cards to Ann", "Which level", "When should I shoot"))
