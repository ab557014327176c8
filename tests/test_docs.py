import doctest
import importlib
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PACKAGES = ["hearts_env", "agents/hearts_agents", "training/hearts_training", "hearts_game", "hearts_cli"]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
MODULES_WITH_EXAMPLES = [
    ".".join(path.relative_to((ROOT / package).parent).with_suffix("").parts).removesuffix(".__init__")
    for package in PACKAGES
    for path in sorted((ROOT / package).rglob("*.py"))
    if ">>>" in path.read_text(encoding="utf-8")
]


def blocks(page):
    """Return the page's fenced blocks as (language, text)."""
    return FENCED.findall(page.read_text(encoding="utf-8"))


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    """Return the anchors that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """Return the page's links within the repository as (file, anchor)."""
    found = re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def scripts(page):
    return [text for language, text in blocks(page) if language == "python" and ">>>" not in text]


@pytest.mark.parametrize("page", [page for page in PAGES if ">>>" in str(blocks(page))], ids=lambda p: p.name)
def test_a_pages_sessions_give_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("page", list(filter(scripts, PAGES)), ids=lambda page: page.name)
def test_a_pages_scripts_run_in_order(page, tmp_path):
    """A block that opens with a file's name is saved as that file, and `hearts eval` lines are run too."""

    def python(*arguments):
        done = subprocess.run([sys.executable, *arguments], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    program = []
    for language, text in blocks(page):
        if named := re.match(r"# (\S+\.(?:py|toml))\n", text):
            (tmp_path / named[1]).write_text(text, encoding="utf-8")
        elif text in scripts(page):
            program.append(text)
        elif not language and re.fullmatch(r"hearts eval .*\n", text):
            python("-m", "hearts_cli", *shlex.split(text)[1:])
    (tmp_path / "page.py").write_text("\n".join(program), encoding="utf-8")
    python("page.py")


@pytest.mark.parametrize("module", MODULES_WITH_EXAMPLES)
def test_docstrings_give_what_they_show(module):
    failed, attempted = doctest.testmod(importlib.import_module(module))
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    assert [file for file, _ in links(page) if not file.exists()] == []
    assert [(file, anchor) for file, anchor in links(page) if anchor and anchor not in anchors(file)] == []


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    assert set(PAGES) - {file for file, _ in links(index)} == {ROOT / "README.md", index}
