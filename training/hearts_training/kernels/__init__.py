"""Compiled code of the trainer. Private: kernels trust their arguments."""

from pathlib import Path

import hearts_agents.kernels
from hearts_env.kernels import compiler

kernel = compiler.Compiler(Path(__file__).parent, builds_on=hearts_agents.kernels.kernel)
