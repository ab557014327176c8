"""Compiled code of the bots. Private: kernels trust their arguments, so callers check them first."""

from pathlib import Path

from hearts_env.kernels import compiler

kernel = compiler.Compiler(Path(__file__).parent, builds_on=compiler.kernel)
