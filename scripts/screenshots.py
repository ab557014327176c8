"""Remakes the terminal's pictures in docs/images, from one seeded game. Run it with the project's Python."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

import matplotlib as mpl
from PIL import Image, ImageDraw, ImageFont

from hearts_agents import load
from hearts_env import Rules
from hearts_game.coach.progress import background
from hearts_game.coach.progress.journal import Journal
from hearts_game.coach.search import Coach
from hearts_game.positions.hands import PASS_SIZE, step_of
from hearts_game.storage.saves import Save
from hearts_game.table.bots import SeatedBots
from hearts_game.table.game import Game
from hearts_game.table.history import History

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests"))

from sessions import continuing, playing, put_in_save, window  # noqa: E402

SEED = 4
FONTS = Path(mpl.get_data_path()) / "fonts" / "ttf"
WIDTH, HEIGHT, TYPE_SIZE, BASELINE = 9, 18, 15, 14  # of a cell, in pixels

# A terminal fills these to the cell's edges, which a font does not. They are boxes in eighths of a cell.
_QUARTERS = {"a": (0, 0, 4, 4), "b": (4, 0, 8, 4), "c": (0, 4, 4, 8), "d": (4, 4, 8, 8)}
_FILLED = zip(
    "▀▐▖▗▘▙▚▛▜▝▞▟", ("ab", "bd", "c", "d", "a", "acd", "ad", "abc", "abd", "b", "bc", "bcd"), strict=True
)
BLOCKS = (
    {block: [_QUARTERS[part] for part in parts] for block, parts in _FILLED}
    | {block: [(0, 7 - n, 8, 8)] for n, block in enumerate("▁▂▃▄▅▆▇█")}
    | {block: [(0, 0, 1 + n, 8)] for n, block in enumerate("▏▎▍▌▋▊▉")}
    | {"▔": [(0, 0, 8, 1)], "▕": [(7, 0, 8, 8)]}
)


def photograph(player, path, scale=1):
    width, height, strips = WIDTH * scale, HEIGHT * scale, player.strips
    fonts = [
        ImageFont.truetype(FONTS / f"DejaVuSansMono{bold}.ttf", TYPE_SIZE * scale) for bold in ("", "-Bold")
    ]
    image = Image.new("RGB", (strips[0].cell_length * width, len(strips) * height))
    draw = ImageDraw.Draw(image)

    def fill(x, y, box, colour):
        left, top, right, bottom = box
        corners = (
            x + left * width // 8,
            y + top * height // 8,
            x + right * width // 8,
            y + bottom * height // 8,
        )
        draw.rectangle((*corners[:2], corners[2] - 1, corners[3] - 1), tuple(colour.get_truecolor()))

    for row, strip in enumerate(strips):
        cells = [(sign, segment.style) for segment in strip for sign in segment.text]
        for column, (_, style) in enumerate(cells):
            fill(column * width, row * height, (0, 0, 8, 8), style.bgcolor)
        for column, (sign, style) in enumerate(cells):
            x, y = column * width, row * height
            for box in BLOCKS.get(sign, ()):
                fill(x, y, box, style.color)
            if sign != " " and sign not in BLOCKS:
                ink = tuple(style.color.get_truecolor())
                draw.text((x, y + BASELINE * scale), sign, ink, fonts[bool(style.bold)], "ls")
    image.quantize(dither=Image.Dither.NONE).save(path, optimize=True)


def played(rules, until, day=9, level="hard"):
    """Let Normal play the person's seat."""
    save = Save.new(rules, (level,) * 3, SEED).model_copy(update={"id": f"2027-01-{day:02}-193000-000000-0"})
    game, normal = Game(save), load("normal", 0)
    bots = SeatedBots(game)
    while not until(game.table):
        if game.table.hand_over:
            game.deal()
        elif game.table.turn:
            bots.next_move().make()
        else:
            for _ in range(PASS_SIZE if game.table.passing else 1):
                game.advance(normal.act(game.table.view()))
    return game


async def take_all(folder, rules):
    for day, level in ((5, "easy"), (7, "normal")):
        put_in_save(played(rules, lambda table: table.game_over, day, level))
    history = History.of(put_in_save(played(rules, lambda table: table.game_over)), 0)
    with window() as lobby:
        journal, hands = Journal(lobby.store), range(len(history.hands))
        notes = [(note, index) for index in hands for note in journal.judge(history, index, Coach())]
    async with playing(size=(120, 40)) as player:
        await player.press("i")
        await player.reaches("HistoryScreen")
        photograph(player, folder / "game-history.png")

    # The other pictures are of the costliest card with four or more tricks to come, before the last hand.
    last_step = len(history.tables[0].plays) - 16
    early = [(note, index) for note, index in notes if 0 < note.step <= last_step and index < hands[-1]]
    worst, number = max(early, key=lambda found: found[0].loss)

    def at_the_mistake(day):
        return played(rules, lambda table: (table.hand_number, step_of(table)) == (number, worst.step), day)

    async with continuing(at_the_mistake(10), size=(120, 40)) as player:
        await player.press("h")
        await player.until(lambda: player.app.screen.hint)
        await player.resize((120, 40))
        photograph(player, folder / "table.png", scale=2)
        await player.resize((80, 24))
        await player.press("e")
        await player.reaches("ExampleScreen")
        photograph(player, folder / "game-show-me.png")
    over = played(rules, lambda table: table.hand_number == number and table.hand_over, 11)
    async with continuing(over) as player:
        photograph(player, folder / "game-sheet.png")
        await player.press("v")
        await player.reaches("ReviewScreen")
        await player.until(lambda: not player.app.screen.judging)
        await player.press("m")
        photograph(player, folder / "game-review.png")
    async with continuing(at_the_mistake(12), size=(44, 46), table_colour="navy") as player:
        await player.press("right")
        photograph(player, folder / "game-compact.png")


if __name__ == "__main__":
    background.RECENT_HANDS = 0  # only the game that is shown is judged
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEARTS_HOME"] = home
        asyncio.run(take_all(ROOT / "docs" / "images", Rules()))
