"""Compiles the bots' kernels, each of which sits beside its subject."""

import hashlib
from pathlib import Path

from hearts_env import engine

_PACKAGE = Path(__file__).parent

# Kernels hold these weights as constants, so the cache is named after them too.
GAME_VALUE_WEIGHTS = _PACKAGE / "weights" / "game-value-v1.json"
_BASE = engine.kernel.fingerprint + hashlib.sha256(GAME_VALUE_WEIGHTS.read_bytes()).hexdigest()

kernel = engine.Compiler([], _BASE).extended(_PACKAGE)
