"""The script that makes the terminal's pictures for the docs."""

import re
import runpy
from pathlib import Path

from PIL import Image

from hearts_env import Rules

ROOT = Path(__file__).parents[2]


async def test_it_makes_every_picture_at_the_size_that_its_caption_gives(tmp_path, monkeypatch):
    monkeypatch.setattr("hearts_game.coach.advice.is_clear", lambda cost: cost.loss > 0)
    script = runpy.run_path(str(ROOT / "scripts" / "screenshots.py"))
    await script["take_all"](tmp_path, Rules(deck="small", target=14))
    pages = "".join(page.read_text("utf-8") for page in (ROOT / "docs" / "play").glob("*.md"))
    captions = re.findall(r"!\[.* at (\d+)x(\d+).*\]\(../images/(.+)\)", pages)
    assert {name for *_, name in captions} == {path.name for path in tmp_path.glob("*.png")}
    for columns, rows, name in captions:
        with Image.open(tmp_path / name) as picture:
            assert picture.width * 2 * int(rows) == picture.height * int(columns)
            assert len(picture.getcolors()) > 8
