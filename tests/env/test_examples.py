"""The examples in the engine's docstrings and manual pages."""

import doctest
from pathlib import Path

import pytest

from hearts_env import cards, rules, table, tables

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["rules.md", "environment.md", "tables.md"])
def test_manual(page):
    failed, attempted = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


@pytest.mark.parametrize("module", [cards, rules, table, tables], ids=lambda module: module.__name__)
def test_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert attempted
    assert not failed
