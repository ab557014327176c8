"""Compiles the trainer's kernels, each of which sits beside its subject."""

from pathlib import Path

from hearts_agents import compiler

kernel = compiler.kernel.extended(Path(__file__).parent)
