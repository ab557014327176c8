"""Bots for Hearts, and the means to measure them.

The names in `__all__` are the public interface. Everything else may change between releases.
"""

import os
import sys

# onnxruntime's official builds send telemetry unless this is set before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
if onnxruntime := sys.modules.get("onnxruntime"):
    onnxruntime.disable_telemetry_events()

import gymnasium

from hearts_agents.arena.evaluation import evaluate
from hearts_agents.arena.results import Result
from hearts_agents.bots.protocol import Bot, BotError
from hearts_agents.bots.text_bot import TextBot
from hearts_agents.loading import load
from hearts_agents.search.advice import Advice, CardAdvice, OptionAdvice
from hearts_agents.search.sampling import sample_hands, sample_tables

__all__ = [
    "Advice",
    "Bot",
    "BotError",
    "CardAdvice",
    "OptionAdvice",
    "Result",
    "TextBot",
    "evaluate",
    "load",
    "sample_hands",
    "sample_tables",
]

# The environment checks the order of calls itself, and Gymnasium's wrappers would hide `action_masks`.
gymnasium.register(
    "Hearts-v0",
    entry_point="hearts_agents.gym.single:HeartsGymEnv",
    vector_entry_point="hearts_agents.gym.vector:HeartsVectorEnv",
    order_enforce=False,
    disable_env_checker=True,
)
