import dataclasses
import shutil

from hearts_agents.names import parse_bot
from hearts_agents.registry import LEVELS
from hearts_env import Rules
from hearts_game.faces.tui.drawing.look import BACKS, FELTS
from hearts_game.faces.tui.pages.setting_rows import opponent_rows, rule_rows
from hearts_game.storage.settings import Settings
from sessions import (
    SAMPLES,
    continuing,
    last_save,
    mid_trick,
    new_game,
    play_on,
    playing,
    put_in_save,
    window,
)


def test_the_settings_offer_every_level_rule_and_colour():
    assert opponent_rows(Settings())[0].choices == tuple(LEVELS) == ("easy", "normal", "hard", "expert")
    assert (tuple(FELTS), tuple(BACKS)) == (Settings.choices("table_colour"), Settings.choices("card_back"))
    assert len(set(FELTS.values())) == 10
    settings = Settings()
    for index in range(1, len(rule_rows(settings))):
        row = rule_rows(settings)[index]
        settings = row.apply(settings, row.stepped(1))
    assert all(getattr(settings.rules, field.name) != field.default for field in dataclasses.fields(Rules))


async def test_settings_are_remembered_and_rules_wait_for_the_next_game():
    async with continuing(new_game("standard")) as player:
        await player.press("s", "right", "down", "left", "left", "tab", "down", "right")
        await player.click("100")
        await player.press("0", "enter")
        await player.sees("from 1 to 1,000, not 0")
        await player.press("backspace", "4", "2", "enter")
        await player.reaches("SettingsScreen")
        await player.click("Table")
        await player.click("Green")
        await player.press("escape")
        assert player.style_at(0, 3).bgcolor.name == FELTS["forest"]
        assert player.app.lobby.game.table.rules == Rules()
    async with playing() as player:
        assert player.app.settings.table_colour == "forest"
        await player.press("n", "enter")
        await player.reaches("TableScreen")
        assert player.app.lobby.game.table.rules == Rules(deck="small", target=42)
        assert player.app.lobby.game.players[1:] == ("easy", "hard", "hard")


async def test_an_exported_file_is_checked_and_seated(tmp_path):
    path = tmp_path / "[red]猫.onnx"
    path.write_text("not a model")
    async with playing() as player:
        await player.press("s", "up", "enter")
        player.app.screen.query_one("Input").value = f"'{path}' "
        await player.press("enter")
        await player.until(lambda: "ONNX" in player.text)
        shutil.copy(parse_bot("easy").policy_file(), path)
        await player.press("enter")
        await player.reaches("SettingsScreen")
        await player.press("escape", "n")
        await player.reaches("TableScreen")
        assert player.app.lobby.game.players[1:] == (str(path),) * 3
        assert "[red]猫" in player.text
        assert {strip.cell_length for strip in player.strips} == {80}
        path.unlink()
        await player.press("escape", "enter")
        await player.sees("The game cannot start")
        assert player.app.lobby.offer()


async def test_the_guide_and_the_statistics_open_from_home(hearts_home):
    put_in_save(new_game("omnibus"))
    shutil.copy(SAMPLES / "game-statistics-v1.json", hearts_home / "statistics.json")
    async with playing() as player:
        await player.click("How to play")
        await player.sees("J♦ takes 10 off")
        await player.click("Strategy")
        await player.sees("Guard your spades")
        await player.press("right")
        await player.sees("Are the deals fair?")
        await player.press("escape")
        await player.click("Statistics")
        await player.sees("Hard, small deck")


async def test_a_damaged_save_is_explained_on_the_home_screen(hearts_home):
    game = put_in_save(new_game())
    (hearts_home / "games" / f"{game.id}.json").write_text("{")
    async with playing() as player:
        await player.sees("save-damaged-1.json")
        await player.press("enter")
        await player.sees("no saved game")


async def test_a_second_window_saves_its_own_game_and_leaves_the_first_alone():
    with window() as first:
        first.begin(theirs := play_on(new_game(), mid_trick))
        async with playing() as player:
            await player.sees("no saved game")
            await player.press("i", "c")
            await player.sees("open in another window")
            await player.press("enter", "n")
            await player.reaches("TableScreen")
            assert "Not saved" not in player.text
            assert last_save().id == player.app.lobby.game.id != theirs.id


async def test_a_game_that_was_put_aside_goes_on_from_history():
    old = put_in_save(play_on(new_game(), mid_trick))
    async with playing() as player:
        await player.press("n", "enter")
        await player.reaches("TableScreen")
        await player.press("escape", "i")
        await player.sees("Game 1 of 2")
        await player.press("down")
        await player.click("C Continue")
        await player.reaches("TableScreen")
        assert player.app.lobby.game.to_save() == old.to_save()
