"""Whole games on the full screen, by keyboard and by mouse."""

import pytest

from hearts_env import Rules, card_name
from hearts_game.table.launch_options import LaunchOptions
from hearts_game.text import words
from hearts_game.text.words import Names
from sessions import playing

CUSTOM = Rules(
    passing="left",
    first_lead="left_of_dealer",
    breaking="none",
    moon="subtract",
    jack_of_diamonds=True,
    no_trick_bonus=True,
    target=20,
)


class Keyboard:
    def __init__(self, player):
        self.player = player

    async def go_on(self, label):
        await self.player.sees(label)
        await self.player.press("enter")

    async def pass_cards(self, cards):
        await self.player.press(*["right", "space"] * 3, "enter")

    async def play(self, card):
        while self.player.app.screen.cursor != card:
            await self.player.press(card_name(card)[0].lower())
        await self.player.press("enter")

    async def finish(self):
        await self.player.press("f")


class Mouse(Keyboard):
    async def go_on(self, label):
        await self.player.click(label)

    async def pass_cards(self, cards):
        for card in cards:
            await self.player.click(card_name(card))
        await self.player.click(words.PASSES[self.player.app.lobby.game.table.pass_offset])

    async def play(self, card):
        if not self.player.app.settings.one_click and self.player.app.screen.cursor != card:
            await self.player.click(card_name(card))
            assert card in self.player.app.lobby.game.table.hands[0]
        await self.player.click(card_name(card))

    async def finish(self):
        await self.player.click("F Finish")


@pytest.mark.parametrize("device", [Keyboard, Mouse])
@pytest.mark.parametrize(
    ("rules", "size", "one_click"),
    [
        (Rules(), (80, 24), True),
        (Rules.of({"preset": "small", "target": 40}), (44, 40), True),
        (CUSTOM, (120, 40), False),
    ],
    ids=["standard", "small", "custom"],
)
async def test_a_whole_game(device, rules, size, one_click):
    async with playing(LaunchOptions("heuristic", rules, 987654), size, one_click=one_click) as player:
        hands = device(player)
        await hands.go_on("New game")
        await player.reaches("TableScreen")
        game = player.app.lobby.game
        while not game.table.game_over:
            if game.table.hand_over:
                await player.reaches("SheetScreen")
                assert "987654" not in player.text
                await hands.go_on("Next hand")
                await player.reaches("TableScreen")
            elif game.state(0).choosing_pass:
                await hands.pass_cards(cards := game.table.legal[:3])
                assert game.table.passes[0] == cards
            elif game.state(0).can_finish:
                await hands.finish()
            else:
                await hands.play(card := game.table.legal[-1])
                assert (0, card) in game.table.plays
            await player.until(lambda: game.state(0).your_turn or game.table.hand_over)
        await player.reaches("SheetScreen")
        assert words.outcome(game.table, Names()) in player.text
        assert "987654" in player.text
        assert player.text.split("Total")[1].split()[:4] == list(map(str, game.table.scores))
        assert [result.total for result in player.app.store.statistics().results] == [game.table.scores[0]]
        await hands.go_on("New game")
        await player.until(lambda: player.app.lobby.game is not game)
        assert player.app.lobby.game.table.seed != game.table.seed
