import itertools
import threading

import pytest
from rich.color import Color
from textual import events

from hearts_agents import BotError
from hearts_env import card_name
from hearts_game.faces.tui.app import ReviewApp
from hearts_game.faces.tui.drawing.layout import arrange
from hearts_game.faces.tui.drawing.look import BLUE, PAPER
from hearts_game.table.bots import SeatedBots
from hearts_game.table.history import History
from hearts_game.text import words
from sessions import (
    Player,
    continuing,
    hand_over,
    last_save,
    mid_trick,
    new_game,
    play_on,
    playing,
    put_in_save,
    window,
)


def forbidden(game):
    return next(card for card in game.table.hands[0] if card not in game.table.legal)


async def test_the_pass_can_be_changed_and_the_cards_received_are_framed_in_blue(hearts_home):
    async with continuing(new_game("standard")) as player:
        game = player.app.lobby.game
        held = game.table.hands[0]
        for card in held[:4]:
            await player.click(card_name(card))
        assert "put one back first" in player.text
        for card in (held[0], held[5]):
            await player.click(card_name(card))
        assert len(last_save().chosen.split()) == 3
        await player.press("P")
        await player.until(lambda: game.state(0).your_turn and not game.table.passing)
        await player.press("down")
        assert game.table.passes[0] == (held[1], held[2], held[5])
        places = arrange(80, 24, 13).hand_places(13)
        blue = [player.style_at(*place.offset).color == Color.parse(BLUE) for place in places]
        assert tuple(itertools.compress(game.table.hands[0], blue)) == game.table.view(0).received


async def test_a_dimmed_card_says_why_and_rings_only_with_sound_on(monkeypatch):
    bells = []
    monkeypatch.setattr("textual.app.App.bell", lambda app: bells.append(app))
    game = play_on(new_game("standard"), mid_trick)
    async with continuing(game, one_click=True) as player:
        name = card_name(forbidden(game))
        assert player.style_at(*player.find(name)).bgcolor != Color.parse(PAPER)
        assert player.style_at(*player.find(card_name(game.table.legal[0]))).bgcolor == Color.parse(PAPER)
        await player.click(name)
        assert "You must follow" in player.text
        assert not bells
        player.app.change_settings(lambda settings: settings.changed(sound=True))
        await player.click(name)
        assert len(bells) == 1
        assert player.app.lobby.game.table.actions == game.table.actions


async def test_keys_typed_in_a_burst_act_in_order():
    game = new_game("standard")
    by_rank = {card_name(card)[0].lower(): card for card in reversed(game.table.hands[0])}
    keys, absent = list(by_rank)[:2], next(key for key in "23456789jqka" if key not in by_rank)
    async with continuing(game) as player:
        for key in (keys[0], "space", keys[1], "space", absent):
            player.app.post_message(events.Key(key, None))
        await player.sees(f"You hold no {absent.upper()}")
        assert player.app.lobby.game.state(0).chosen == tuple(by_rank[key] for key in keys)
        assert player.app.screen.cursor is None


async def test_a_resize_in_mid_trick_keeps_everything_in_sight():
    game = play_on(new_game("standard"), mid_trick)
    table = game.table
    async with continuing(game) as player:
        await player.press("right")
        for size in [(120, 40), (44, 46), (200, 60), (60, 30), (5, 3), (30, 12), (80, 24)]:
            await player.resize(size)
            if size[0] < 36:
                assert size[0] < 30 or "too small" in player.text
                continue
            shown = [card for _, card in table.trick] + list(table.hands[0]) * (size[0] != 60)
            for text in (
                *map(card_name, shown),
                words.PASSES[table.pass_offset],
                "broken",
                "● You",
                "West",
                "North",
                "East",
            ):
                assert text in player.text, (text, size)
            assert f"Led {card_name(table.trick[0].card)}" in player.text
            assert not any(card_name(card) in player.text for hand in table.hands[1:] for card in hand)
        await player.press("enter")
        assert (0, table.legal[0]) in player.app.lobby.game.table.plays


@pytest.mark.parametrize("revealed", [False, True])
@pytest.mark.parametrize("hand_size", [7, 13])
def test_nothing_overlaps_or_falls_off_at_any_size(hand_size, revealed):
    for width, height in itertools.product(range(30, 130, 3), range(18, 62, 2)):
        layout = arrange(width, height, hand_size, revealed=revealed)
        assert layout or width < 36 or height < (24 if width >= 78 else 40 + 8 * revealed), (width, height)
        if layout:
            parts = [layout.hand, layout.message, layout.trick, *layout.plates, *layout.holdings.values()]
            for one, other in itertools.combinations(filter(None, parts), 2):
                assert not one.overlaps(other), (width, height)
            assert all(map(layout.hand.contains_region, layout.hand_places(hand_size)))
            assert layout.step >= 3


async def test_the_last_trick_and_a_hint_are_shown():
    game = play_on(new_game("standard"), mid_trick)
    names = [card_name(card) for _, card in game.table.tricks[-1].plays]
    async with continuing(game, hand_scores=False) as player:
        assert "+" not in player.text
        await player.press("l")
        assert all(name in player.text for name in names)
        await player.press("escape", "h")
        await player.sees("Expert would play")
        assert not any(name in player.text for name in names)
        notes = player.text.splitlines()[player.find("pick")[1]].split()
        assert len(notes) == len(game.table.legal)


async def test_the_screen_answers_while_a_bot_thinks(monkeypatch):
    thinking, release, choose = threading.Event(), threading.Event(), SeatedBots.choose

    def slow(self, table):
        thinking.set()
        release.wait(60)
        return choose(self, table)

    game = play_on(new_game(), lambda game: game.table.plays and not game.state(0).your_turn)
    monkeypatch.setattr(SeatedBots, "choose", slow)
    async with continuing(game, speed="fast") as player:
        await player.until(thinking.is_set)
        await player.press("s")
        await player.sees("Opponents")
        release.set()
        await player.until(lambda: not player.app.has_running_jobs)
        assert player.app.lobby.game.table.actions == game.table.actions  # the bots wait for the player
        await player.press("escape")
        await player.sees("Your")
        assert player.app.lobby.game.state(0).your_turn


async def test_a_failing_bot_stops_the_game_and_keeps_the_save(monkeypatch, hearts_home):
    def fail(self, table):
        raise BotError("the bot '[bold]\x1b[2J' broke")

    game = play_on(new_game(), lambda game: not game.state(0).your_turn)
    monkeypatch.setattr(SeatedBots, "choose", fail)
    put_in_save(game)
    async with playing() as player:
        await player.press("enter")
        await player.sees(r"The bot '[bold]\x1b[2J' broke")
        await player.press("enter")
        await player.reaches("HomeScreen")
    assert last_save() == game.to_save()


async def test_ascii_cards_make_every_screen_ascii():
    async with continuing(play_on(new_game(), mid_trick), card_style="ascii", size=(120, 40)) as player:
        for key in ("right", "s", "tab", "tab", "escape", "question_mark", "escape", "escape", "n"):
            await player.press(key)
            assert player.text.isascii(), player.text


async def test_no_color_leaves_no_colour_and_marks_cards_by_shape(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with continuing(play_on(new_game("standard"), mid_trick)) as player:
        await player.press("right")
        styles = {segment.style for strip in player.strips for segment in strip}
        assert all(style.color.is_default and style.bgcolor.is_default for style in styles)
        assert all(corner in player.text for corner in ("┏━", "╭┄", "╭─"))


async def test_a_hand_is_reviewed_and_replayed_without_touching_the_game(hearts_home, monkeypatch):
    monkeypatch.setattr("hearts_game.coach.advice.is_clear", lambda cost: True)
    game = play_on(new_game(), hand_over)
    async with continuing(game) as player:
        await player.press("v")
        await player.sees("mistake")
        review = player.app.screen
        await player.press("m")
        assert review.step == max(review.verdicts, key=lambda verdict: verdict.loss).step
        await player.press("home", "down", "right")
        assert f"{card_name(game.table.plays[4].card)}." in player.text
        await player.press("r")
        await player.sees("Replay of hand 1")
        replay = player.app.screen.loop._session
        await player.press(*["right", "space"] * 3, "enter")
        await player.until(lambda: replay.state(0).your_turn and not replay.table.passing)
        await player.press("u")
        assert replay.state(0).choosing_pass
        await player.press("enter")
        while not replay.table.hand_over:
            await player.press("enter")
        await player.sees(words.replay_outcome(replay.table, game.table, 0))
        await player.press("escape")
        await player.reaches("ReviewScreen")
        assert not player.app.store.statistics().results
    assert last_save() == game.to_save()


async def test_the_review_command_moves_between_hands_and_writes_nothing(hearts_home):
    history = History.of(play_on(new_game()), 0)
    with window(read_only=True) as lobby:
        async with ReviewApp(lobby.store, history).run_test() as pilot:
            player = Player(pilot)
            await player.press("end")
            await player.sees("The seed was 1")
            await player.press("p")
            await player.sees(f"Hand {len(history.hands) - 1} of {len(history.hands)}")
            await player.press("escape")
    assert pilot.app.return_code == 0
    assert not hearts_home.exists()
