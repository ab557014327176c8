"""The rules of Hearts, as one table, a batch of tables and a PettingZoo environment.

The names in `__all__` are the public interface. Everything else may change between releases.
"""

import pettingzoo

from hearts_env.aec import env, raw_env
from hearts_env.cards import card_name, parse_card
from hearts_env.errors import FileError, HeartsError, IllegalMoveError, InvalidCardError, RulesError
from hearts_env.observation import OBSERVATION_LAYOUT, OBSERVATION_SIZE
from hearts_env.position.table import Table
from hearts_env.position.view import View, Views
from hearts_env.rules import PRESETS, Rules
from hearts_env.tables import Tables
from hearts_env.version import __version__

__all__ = [
    "OBSERVATION_LAYOUT",
    "OBSERVATION_SIZE",
    "PRESETS",
    "FileError",
    "HeartsError",
    "IllegalMoveError",
    "InvalidCardError",
    "Rules",
    "RulesError",
    "Table",
    "Tables",
    "View",
    "Views",
    "__version__",
    "card_name",
    "env",
    "parse_card",
    "raw_env",
]

pettingzoo.register("aec", "hearts_env/hearts-v0", "hearts_env:env")
