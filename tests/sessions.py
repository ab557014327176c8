"""Helpers for the tests of the terminal game."""

import asyncio
import contextlib
import time
from pathlib import Path

from hearts_env import Rules
from hearts_env.home import home_folder
from hearts_game.faces.tui.app import HeartsApp
from hearts_game.storage.bot_names import PERSON
from hearts_game.storage.game_files import by_last_change, game_paths
from hearts_game.storage.saves import Save
from hearts_game.storage.store import Store
from hearts_game.table.bots import SeatedBots
from hearts_game.table.game import Game
from hearts_game.table.launch_options import LaunchOptions
from hearts_game.table.lobby import Lobby

SAMPLES = Path(__file__).parent / "samples"
SHORT = {"preset": "small", "target": 15}
PATIENCE = 240  # seconds; the first run compiles


def new_game(rules=SHORT, bot="heuristic", seed=1):
    return Game(Save.new(Rules.of(rules), (bot, bot, bot), seed))


def against(bot):
    return (PERSON, bot, bot, bot)


def play_on(session, until=lambda session: session.table.game_over, bots=None):
    """Pass low cards and play high ones, which loses quickly."""
    bots = bots or SeatedBots(session)
    while not until(session):
        if session.table.hand_over:
            session.deal()
        elif session.state(0).choosing_pass:
            session.choose(0, session.table.legal[:3])
            session.pass_chosen(0)
        elif session.state(0).your_turn:
            session.play(0, session.table.legal[-1])
        else:
            bots.next_move().make()
    return session


def hand_over(session):
    return session.table.hand_over


def mid_trick(session):
    """The player must follow to a later trick, and has a choice and a card that is not allowed."""
    table = session.table
    has_choice = 1 < len(table.legal) < len(table.hands[0])
    return session.state(0).your_turn and has_choice and len(table.trick) > 1 and len(table.plays) > 4


def window(options=None, **store_options):
    """Open the tests' folder, as one run of `hearts play` does."""
    return Lobby(Store(home_folder(), **store_options), options or LaunchOptions())


def put_in_save(game):
    with window() as lobby:
        lobby.begin(game)
    return game


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*.json")}


def last_save():
    return Save.read(by_last_change(game_paths(home_folder()))[0])


class Player:
    """Uses the full-screen game through Textual's pilot, and reads what is on the screen."""

    def __init__(self, pilot):
        self.pilot, self.app, self.press = pilot, pilot.app, pilot.press

    @property
    def screen_name(self):
        return type(self.app.screen).__name__

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert self.app.is_running
            assert time.monotonic() < deadline, self.text
            await asyncio.sleep(0.002)

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    async def reaches(self, screen_name):
        await self.until(lambda: self.screen_name == screen_name)
        await self.pilot.pause()

    async def resize(self, size):
        await self.pilot.resize_terminal(*size)
        await self.until(lambda: (self.strips[0].cell_length, len(self.strips)) == size)
        await self.pilot.pause()

    def find(self, text):
        """Return where the text is lowest on the screen."""
        lines = self.text.splitlines()
        y = max(y for y, line in enumerate(lines) if text in line)
        return lines[y].index(text), y

    def style_at(self, x, y):
        return next(iter(self.strips[y].crop(x, x + 1))).style

    async def click(self, text):
        await self.sees(text)
        await self.pilot.click(offset=self.find(text))


@contextlib.asynccontextmanager
async def playing(launch_options=None, size=(80, 24), **settings):
    with window(launch_options) as lobby:
        lobby.store.change_settings(lambda old: old.changed(**{"speed": "instant"} | settings))
        async with HeartsApp(lobby).run_test(size=size) as pilot:
            await pilot.pause()
            yield Player(pilot)


@contextlib.asynccontextmanager
async def continuing(game, **options):
    put_in_save(game)
    async with playing(**options) as player:
        await player.press("enter")
        await player.reaches("SheetScreen" if game.table.hand_over else "TableScreen")
        yield player
