"""Compiles the bots' kernels, each of which sits beside its subject."""

from pathlib import Path

from hearts_env import engine

kernel = engine.kernel.extended(Path(__file__).parent)
